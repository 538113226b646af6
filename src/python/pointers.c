#include "python/pointers.h"

#include "model/standard_types.h"
#include "python/extents.h"
#include "support/arrays.h"

static Annotation *nullable(TypeWalk walk, Annotation *annotation)
{
    return walk.is_never_none ? annotation : annotation_or_null(annotation);
}

static const Holder *holder_of(const PythonModule *module, const Type *type)
{
    bool may_be = type_is_instance(type) && type->arguments->len == 1;
    return may_be ? bound_types_find_holder(module->bound_types, type->name) : NULL;
}

bool type_is_handle(const PythonModule *module, const Type *type)
{
    return holder_of(module, type) ||
           (standard_type(type)->kind == STD_HANDLE && type_first_argument(type));
}

bool type_is_copied_class(const Type *type)
{
    const StandardType *standard = standard_type(type);
    return standard->kind == STD_STRING || standard->traits & STD_CONTAINER;
}

bool type_is_owner(const PythonModule *module, const Type *type)
{
    return holder_of(module, type) || type_is(type, "std::shared_ptr") ||
           (type_is(type, "std::unique_ptr") && type->arguments->len == 1);
}

bool type_is_temporary(const PythonModule *module, const Type *type)
{
    return type_is_copied(module, type) || type_is_handle(module, type) ||
           type->kind == TYPE_POINTER;
}

static Annotation *walk_pointee(TypeWalk walk, const Type *pointee)
{
    if (type_is_temporary(walk.module, pointee))
        return refuse(walk, "nothing says what is behind the pointer");
    walk.may_convert = false;
    return walk_class(walk, pointee, false);
}

/* What FILE is in the C libraries of Linux, the BSDs and Windows. */
static bool type_is_c_file(const Type *type)
{
    return !type->is_const &&
           (type_is(type, "_IO_FILE") || type_is(type, "__sFILE") || type_is(type, "_iobuf"));
}

Annotation *capsule_for(const Type *pointee)
{
    Annotation *capsule = typing("Any", RANK_ANYTHING);
    capsule->limit = type_text(pointee);
    return capsule;
}

Annotation *walk_pointer(TypeWalk walk, const Type *pointee)
{
    walk.type->has_address = true;
    /* The UTF-16 or UTF-32 that a function gives seldom ends with a null character. */
    bool is_wide = type_is_wide_text(pointee) && (type_is(pointee, "wchar_t") || !walk.to_python);
    if (is_wide || (type_is(pointee, "char") && pointee->is_const && !pointee->is_volatile)) {
        const Type *text = type_take(g_strdup_printf("std::basic_string<%s>", pointee->name));
        Annotation *annotation = walk_scalar(walk, text, scalar_find(text));
        if (is_wide && !type_is(pointee, "wchar_t"))
            annotation->rank = RANK_UNICODE_POINTER;
        return nullable(walk, annotation);
    }
    if (pointee->is_const && !walk.is_element && type_is_copied_class(pointee))
        return nullable(walk, walk_type(walk, pointee));
    if (type_is_c_file(pointee) && !walk.to_python && !walk.is_element)
        return nullable(walk, file_for("FILE"));
    walk.type->has_object_address = true;
    if (!pointee->is_volatile &&
        g_hash_table_contains(walk.module->bound_types->opaque, type_value_text(pointee))) {
        g_ptr_array_add(walk.type->opaque, (char *)type_value_text(pointee));
        return capsule_for(pointee);
    }
    if (walk.is_element || walk.to_python || !type_is(pointee, "void") || pointee->is_volatile)
        return nullable(walk, walk_pointee(walk, pointee));
    walk.type->is_untyped = true;
    return typing("Any", RANK_ANYTHING); /* a capsule, or any bound object */
}

/* A unique_ptr with a deleter of its own must be one that some function has given. */
static bool can_be_handed_back(TypeWalk walk, const Type *type)
{
    return !walk.is_element && g_hash_table_contains(walk.module->bound_types->results,
                                                     type_parse(type_value_text(type)));
}

Annotation *walk_handle(TypeWalk walk, const Type *type)
{
    const Type *first = type->arguments->pdata[0];
    if (type_is(type, "std::function"))
        return walk_function(walk, first);
    if (type_is(type, "std::reference_wrapper")) {
        walk.type->has_address = walk.type->has_object_address = true;
        return walk_pointee(walk, first);
    }
    if (type_is(type, "std::auto_ptr") && walk.is_element)
        return refuse(walk, NO_CONVERSION);
    if (standard_type(type)->traits & STD_UNCOPYABLE) {
        walk.type->has_unique_pointer = true;
        if (!walk.to_python && type->arguments->len > 1 && !can_be_handed_back(walk, type))
            return refuse(walk, "Python's objects are not made for that deleter");
        if (!walk.to_python && walk.is_borrowed)
            return refuse(walk, "it would take an object from Python, only to look at it");
    }
    if (holder_of(walk.module, type))
        g_ptr_array_add(walk.type->holders, (gpointer)holder_of(walk.module, type));
    return nullable(walk, walk_pointee(walk, first));
}

/* Buffers */

bool type_is_buffer_item(const Type *type)
{
    const StandardType *standard = standard_type(type);
    return !type->is_volatile && !(standard->traits & STD_EXTENSION) &&
           (standard->kind == STD_BOOL || standard->kind == STD_INTEGER ||
            standard->kind == STD_REAL || type_is(type, "char") || type_is(type, "void"));
}

/* Python's objects are not side by side, so C++ can have only copies. */
static PythonType *array_of_objects(const PythonModule *module, const Type *pointer, Role role)
{
    PythonType *type = python_type_of_elements(module, pointer->inner, NULL, role);
    type->cpp = pointer;
    type->has_address = type->is_buffer = true;
    return type;
}

static PythonType *array_of_characters(const PythonModule *module, const Type *pointer, Role role)
{
    PythonType *type = python_type_new(
        module, type_take(g_strdup_printf("%s *", type_text(pointer->inner))), NULL, role);
    type->cpp = pointer;
    type->is_buffer = true;
    return type;
}

/* A sequence of texts, or of buffers. */
static PythonType *array_of_pointers(const PythonModule *module, const Type *pointer, Role role)
{
    const Type *row = pointer->inner;
    PythonType *type =
        type_is(row->inner, "char")
            ? python_type_new(module, type_parse("std::vector<std::basic_string<char>>"), NULL,
                              role)
            : python_type_of_buffer(module, row, role);
    if (type->is_buffer)
        type->annotation = annotation_add(typing("Sequence", RANK_COMPOUND), type->annotation);
    type->cpp = pointer;
    type->has_address = type->is_buffer = true;
    return type;
}

PythonType *python_type_of_buffer(const PythonModule *module, const Type *pointer, Role role)
{
    const Type *item = pointer->inner;
    if (item->kind == TYPE_POINTER)
        return array_of_pointers(module, pointer, role);
    if (type_is_wide_text(item))
        return array_of_characters(module, pointer, role);
    if (!type_is_buffer_item(item))
        return array_of_objects(module, pointer, role);
    const Scalar *number = type_is(item, "char") ? NULL : scalar_find(item);
    PythonType *type = python_type_blank(pointer);
    type->has_address = type->is_buffer = true;
    type->annotation =
        annotation_new(ANNOTATION_BUFFER, number                  ? RANK_BUFFER
                                          : type_is(item, "void") ? RANK_UNTYPED_BUFFER
                                                                  : RANK_TEXT_BUFFER);
    type->annotation->limit = number ? item->name : NULL;
    if (number) /* which ranks it among buffers, for a list that would suit several */
        annotation_add(type->annotation, built_in(number->python, scalar_rank(item)));
    if (!item->is_const)
        return type;
    Annotation *other = number ? annotation_add(typing("Sequence", RANK_COMPOUND),
                                                built_in(number->python, scalar_rank(item)))
                               : built_in("str", RANK_STRING);
    type->annotation = either(type->annotation, other);
    return type;
}

/* Capsules */

bool type_is_void_pointer(const Type *type)
{
    return type->kind == TYPE_POINTER && type_is(type->inner, "void") && !type->inner->is_volatile;
}

bool is_nameable_function_pointer(const Type *type, const GPtrArray *traits)
{
    return type->kind == TYPE_POINTER && type->inner->kind == TYPE_FUNCTION && !type->is_volatile &&
           !(traits && strings_contain(traits, TRAIT_INACCESSIBLE));
}

bool type_is_function_capsule(const PythonType *type)
{
    return type->is_capsule && type->cpp->inner->kind == TYPE_FUNCTION;
}

PythonType *python_type_of_capsule(const Type *pointer)
{
    PythonType *type = python_type_blank(pointer);
    type->is_capsule = type->is_scalar = type->has_address = true;
    type->has_object_address = !type_is_function_capsule(type);
    type->annotation = capsule_for(pointer->inner);
    return type;
}
