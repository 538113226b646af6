#include "clang/read/function_templates.h"

#include "model/names.h"
#include "model/patterns.h"
#include "support/arrays.h"
#include "clang/cursor.h"
#include "clang/phrases.h"
#include "clang/query/driver.h"
#include "clang/query/queries.h"
#include "clang/spell/types.h"

static bool is_in_scope(Unit *unit, const char *written, CXCursor template, CXCursor class)
{
    if (!clang_Cursor_isNull(class)) {
        g_autofree char *scope = name_scope(written);
        return *scope && clang_equalTypes(ask_meaning(unit, scope), cursor_canonical_type(class));
    }
    g_autofree char *name = qualified_name_of(template);
    g_autoptr(GPtrArray) inline_namespaces = inline_namespaces_of(template);
    return pattern_matches(written, name, inline_namespaces);
}

/* A parameter that the compiler can deduce from the instance's. It keeps what tells overloads
 * apart. */
static char *shape_of(CXType type, guint index, GString *parameters)
{
    static const char *const signs[] = {
        [CXType_Pointer] = " *", [CXType_LValueReference] = " &", [CXType_RValueReference] = ""};
    g_autofree char *spelling = type_spell_canonical(type);
    if (!has_phrase(spelling, PHRASE_TEMPLATE_PARAMETER))
        return g_steal_pointer(&spelling);
    bool is_pack = g_str_has_suffix(spelling, "...");
    g_string_append_printf(parameters, ", class%s opextract_A%u", is_pack ? "..." : "", index);
    bool has_sign = type.kind == CXType_Pointer || type.kind == CXType_LValueReference;
    bool is_const = has_sign && clang_isConstQualifiedType(clang_getPointeeType(type));
    return g_strdup_printf("%sopextract_A%u%s%s", is_const ? "const " : "", index,
                           has_sign ? signs[type.kind] : "", is_pack ? "..." : "");
}

/* A name may stand for several templates. Its address is passed to a function that takes only this
 * one's form, so that the compiler picks and instantiates it. */
static const QueryResult *ask_for_instance(Unit *unit, CXCursor template, const char *scope,
                                           const char *name)
{
    static const char *const references[] = {[CXRefQualifier_None] = "", " &", " &&"};
    CXType type = cursor_canonical_type(template);
    bool has_object =
        cursor_is_class(cursor_scope(template)) && !clang_CXXMethod_isStatic(template);
    g_autoptr(GString) parameters =
        g_string_new(has_object ? "class opextract_R, class opextract_C" : "class opextract_R");
    g_autoptr(GPtrArray) shapes = strings_new();
    for (int i = 0; i < clang_getNumArgTypes(type); i++)
        g_ptr_array_add(shapes,
                        shape_of(clang_getArgType(type, (unsigned)i), (guint)i, parameters));
    g_autofree char *list = strings_join(shapes, ", ");
    return ask_line(unit,
                    "template <%s> void " ASKED_NAME
                    "_pick(opextract_R (%s*)(%s)%s%s); typedef decltype(" ASKED_NAME
                    "_pick(&%s::%s)) " ASKED_NAME ";",
                    parameters->str, has_object ? "opextract_C::" : "", list,
                    clang_CXXMethod_isConst(template) ? " const" : "",
                    references[clang_Type_getCXXRefQualifier(type)], scope, name);
}

static bool is_instance_of(CXCursor function, CXCursor template)
{
    CXCursor origin = cursor_is_function(function) ? clang_getSpecializedCursorTemplate(function)
                                                   : clang_getNullCursor();
    /* By place, as an instance of a class has its own copy of each member template. */
    return clang_equalLocations(clang_getCursorLocation(clang_getCanonicalCursor(origin)),
                                clang_getCursorLocation(clang_getCanonicalCursor(template)));
}

static void function_instance_clear(FunctionInstance *instance)
{
    g_free(instance->name);
    g_array_unref(instance->named);
}

static void add_instance(Unit *unit, GArray *instances, CXCursor template, CXCursor class,
                         const char *option)
{
    g_autofree char *bare = cursor_name(template);
    g_autofree char *name = g_strconcat(bare, g_str_has_suffix(bare, "<") ? " " : "",
                                        name_function_arguments(option), NULL);
    g_autofree char *scope =
        qualified_name_of(clang_Cursor_isNull(class) ? cursor_scope(template) : class);
    const QueryResult *result = ask_for_instance(unit, template, scope, name);
    g_autoptr(GArray) parts =
        cursor_descendants(result->compiles ? result->declaration : clang_getNullCursor());
    FOR_EACH_VALUE (const CXCursor, part, parts) {
        CXCursor function = clang_getCursorReferenced(*part);
        if (part->kind != CXCursor_DeclRefExpr || !is_instance_of(function, template))
            continue;
        FunctionInstance instance = {function, g_steal_pointer(&name), option,
                                     cursor_descendants(*part)};
        FOR_EACH_VALUE (CXCursor, named, instance.named)
            *named =
                named->kind == CXCursor_NamespaceRef ? function : clang_getCursorReferenced(*named);
        g_array_append_val(instances, instance);
        return;
    }
}

GArray *function_instances_of(const Reader *reader, CXCursor template, CXCursor class)
{
    GArray *instances = g_array_new(FALSE, FALSE, sizeof(FunctionInstance));
    g_array_set_clear_func(instances, (GDestroyNotify)function_instance_clear);
    FOR_EACH (const char, option, reader->options->templates) {
        g_autofree char *name = cursor_name(template);
        g_autofree char *written =
            g_strchomp(g_strndup(option, (size_t)(name_function_arguments(option) - option)));
        if (template.kind == CXCursor_FunctionTemplate &&
            g_str_equal(name_last_part(written), name) &&
            is_in_scope(reader->unit, written, template, class)) {
            g_array_append_val(reader->consulted, template);
            add_instance(reader->unit, instances, template, class, option);
        }
    }
    FOR_EACH_VALUE (const FunctionInstance, instance, instances)
        g_array_append_val(reader->consulted, instance->function);
    return instances;
}

bool function_instance_is_seen(Unit *unit, const FunctionInstance *instance)
{
    FOR_EACH_VALUE (const CXCursor, named, instance->named)
        if (!unit_sees(unit, *named))
            return false;
    return true;
}
