#include "python/extents.h"

#include <string.h>

#include "model/naming.h"
#include "model/standard_types.h"
#include "python/pointers.h"
#include "python/spelling.h"
#include "support/arrays.h"
#include "support/text.h"

const Type *pointee_of(const Variable *argument)
{
    const Type *type = argument->canonical_type;
    return type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY ? type->inner : NULL;
}

bool pointer_behind(const Variable *argument, Variable *pointer)
{
    const Type *type = argument->canonical_type, *target = type->inner;
    if ((type->kind != TYPE_POINTER && type->kind != TYPE_REFERENCE) ||
        argument->type->kind == TYPE_ARRAY || target->kind != TYPE_POINTER || target->is_const ||
        target->is_volatile)
        return false;
    *pointer = *argument;
    pointer->type = argument->type->inner ? argument->type->inner : target;
    pointer->canonical_type = target;
    return true;
}

const Type *referred_array(const Variable *argument)
{
    const Type *type = argument->canonical_type, *array = type->inner;
    bool is_one = type->kind == TYPE_REFERENCE && array->kind == TYPE_ARRAY &&
                  g_ascii_isdigit(*array->name) && type_is_buffer_item(array->inner);
    return is_one ? array : NULL;
}

bool points_at_items(const Variable *argument)
{
    return pointee_of(argument) && type_is_buffer_item(pointee_of(argument));
}

bool points_at_bytes(const Variable *argument)
{
    const Type *item = pointee_of(argument);
    return points_at_items(argument) && (type_is(item, "char") || type_is(item, "unsigned char") ||
                                         type_is(item, "signed char"));
}

bool type_is_wide_text(const Type *pointee)
{
    return pointee && pointee->is_const && !pointee->is_volatile &&
           standard_type(pointee)->kind == STD_CHARACTER && standard_type(pointee)->digits > 8;
}

static bool points_at_items_or_wide_text(const Variable *argument)
{
    return points_at_items(argument) || type_is_wide_text(pointee_of(argument));
}

/* What the pointers that it points at lead to, or NULL. */
static const Type *inner_pointee(const Variable *argument)
{
    const Type *pointee = pointee_of(argument);
    return pointee && pointee->kind == TYPE_POINTER && !pointee->is_volatile &&
                   type_is_buffer_item(pointee->inner)
               ? pointee->inner
               : NULL;
}

bool points_at_texts(const Variable *argument)
{
    return inner_pointee(argument) && type_is(inner_pointee(argument), "char");
}

bool points_at_rows(const Variable *argument)
{
    return inner_pointee(argument) && !points_at_texts(argument) &&
           !type_is(inner_pointee(argument), "void");
}

bool argument_is_integer(const Variable *argument)
{
    return type_takes_any_value(argument->canonical_type) &&
           type_is_integer(type_value(argument->canonical_type));
}

bool argument_is_named(const Variable *argument, const char *words)
{
    return name_has_word(argument->name, words);
}

bool name_suggests_many(const char *name)
{
    return name_has_word(name, "[a-z]+[^sui_]s(?<!(?-i:As))" /* not OpenAs */
                               "|children|all|array|list|buf|buffer|vec|vector|matrix"
                               "|(int|float|double)[234](?![0-9])");
}

/* A class that could be the element of an array. */
static bool points_at_objects(const PythonModule *module, const Variable *argument)
{
    const Type *pointee = pointee_of(argument);
    const PythonClass *class =
        pointee ? bound_types_find(module->bound_types, type_value_text(pointee)) : NULL;
    return class ? class->is_copyable && !class->is_polymorphic
                 : pointee && pointee->is_const && type_is_copied_class(pointee);
}

static bool is_count_name(const Variable *argument)
{
    return !argument_is_named(argument, "index|idx|pos|position|offset|per") &&
           argument_is_named(
               argument, "n|num|count|cnt|capacity|size|sz|len|length|bytes|nbytes|nelem|numel|argc"
                         "|.+(len|size)|[rwn]count|n?samples|n?frames|n?items");
}

static bool is_count(const Variable *argument)
{
    bool is_unnamed_size =
        argument->name && !*argument->name && type_is(argument->canonical_type, "unsigned long");
    return argument_is_integer(argument) && (is_count_name(argument) || is_unnamed_size);
}

/* As in `open(const char *path, int size)`. */
static bool counts_something_else(const Variable *pointer, const Variable *count)
{
    if (standard_type(pointee_of(pointer))->kind == STD_CHARACTER &&
        argument_is_named(pointer, "name|path|file|filename|label|title|format|fmt"))
        return !argument_is_named(count, "len|length") && !strstr(count->name, pointer->name);
    return argument_is_named(count, "bytes|nbytes") &&
           standard_type(pointee_of(pointer))->digits > 8;
}

/* As in `match(Piece *group, int ngroup)`. */
static bool is_named_as_count_of(const Variable *count, const Variable *pointer)
{
    if (!argument_is_integer(count) || !count->name || !pointer->name || strlen(pointer->name) < 3)
        return false;
    g_autofree char *pattern =
        g_strdup_printf("^(n|num)_?%s$|^%s_?count$", pointer->name, pointer->name);
    return g_regex_match_simple(pattern, count->name, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

/* As in `(labels, nlabels)` and `(shape, rank)`. But each of `boxes` may be several numbers. */
static bool counts_just_these(const Variable *pointer, const Variable *count)
{
    if (argument_is_named(pointer, "shape|dims|dimensions"))
        return argument_is_integer(count) && argument_is_named(count, "rank|ndims?");
    return is_named_as_count_of(count, pointer) &&
           argument_is_named(pointer, "values|labels|indices|ids|tokens|weights");
}

/* Unlike `grow(Stack *stack, int count)`. */
static bool counts_objects(const Variable *pointer, const Variable *count)
{
    bool is_many = name_suggests_many(pointer->name) || argument_is_named(pointer, "data");
    return argument_is_named(count, "n|num|count|cnt") ? is_many || pointee_of(pointer)->is_const
                                                       : is_many && pointee_of(pointer)->is_const;
}

bool may_free_buffers(const Function *function)
{
    return name_has_word(function->name, "own|adopt|take|steal|free|deallocate|release");
}

bool arguments_are_buffer(const PythonModule *module, const Function *function, guint index)
{
    const GPtrArray *arguments = function->args;
    if (index + 1 >= arguments->len)
        return false;
    const Variable *pointer = arguments->pdata[index], *count = arguments->pdata[index + 1];
    if (points_at_objects(module, pointer))
        return is_named_as_count_of(count, pointer) ||
               (is_count(count) && counts_objects(pointer, count));
    if (points_at_texts(pointer)) /* but not `next_word(const char **cursor, size_t length)` */
        return inner_pointee(pointer)->is_const && is_count(count) &&
               name_suggests_many(pointer->name);
    const Type *item = pointee_of(pointer);
    if (!points_at_items_or_wide_text(pointer) ||
        !(is_count(count) || counts_just_these(pointer, count)) ||
        counts_something_else(pointer, count))
        return false;
    if (standard_type(item)->kind == STD_CHARACTER && item->is_const)
        return true;
    const Variable *next = index + 2 < arguments->len ? arguments->pdata[index + 2] : NULL;
    bool has_other_extent = next && is_count(next);
    FOR_EACH (const Variable, argument, arguments)
        has_other_extent |=
            argument_is_integer(argument) &&
            argument_is_named(argument, "stride|step|pitch|inc.?|ld.?|channels|offset");
    return !has_other_extent && !may_free_buffers(function);
}

bool arguments_are_command_line(const Function *function, guint index)
{
    const Variable *count = function->args->pdata[index], *words = function->args->pdata[index + 1];
    return argument_is_integer(count) && argument_is_named(count, "argc") && points_at_texts(words);
}

static bool has_channels(const Class *class)
{
    const GPtrArray *methods = class ? class->methods : NULL,
                    *constructors = class ? class->constructors : NULL;
    FOR_EACH (const Function, method, methods)
        if (name_has_word(method->name, "channels?"))
            return true;
    FOR_EACH (const Function, constructor, constructors)
        FOR_EACH (const Variable, argument, constructor->args)
            if (argument_is_named(argument, "channels?"))
                return true;
    return false;
}

bool counts_groups(const Class *class, const Variable *pointer, const Variable *count)
{
    static const char records[] = "(row|column|block|record|vector|pair|edge|face|page)s?";
    if (!points_at_items(pointer) || argument_is_named(count, "len|length|size|bytes"))
        return false;
    return argument_is_named(count, "n?(frame|pixel|point|triangle|quad)s?|vertex|n?vertices") ||
           (argument_is_named(count, records) && !argument_is_named(pointer, records)) ||
           (argument_is_named(count, "n?samples?") && has_channels(class));
}

/* A callback's text most often ends with a null character, whatever number follows it, as in
 * `on_progress(const char *url, size_t bytes)`. */
static bool measures_text(const Variable *text, const Variable *count)
{
    return argument_is_named(count, "len|length") ||
           ((!*text->name ||
             argument_is_named(text, "data|buf|buffer|bytes|chars|chunk|ptr|s|str|text")) &&
            g_regex_match_simple("^(|n|sz|count|size|n?bytes)$", count->name,
                                 G_REGEX_RAW | G_REGEX_CASELESS, 0));
}

bool callback_arguments_are_buffer(const PythonModule *module, const Function *callee, guint index)
{
    const Variable *pointer = callee->args->pdata[index];
    const Type *item = pointee_of(pointer);
    if (!points_at_items_or_wide_text(pointer) || !item->is_const ||
        !arguments_are_buffer(module, callee, index))
        return false;
    const Variable *count = callee->args->pdata[index + 1];
    return !counts_groups(NULL, pointer, count) && !type_is(item, "long double") &&
           (standard_type(item)->kind != STD_CHARACTER || measures_text(pointer, count));
}

bool callback_argument_is_opaque(const Function *callee, guint index)
{
    const Variable *pointer = callee->args->pdata[index];
    bool is_counted = index + 1 < callee->args->len && is_count(callee->args->pdata[index + 1]);
    return type_is_void_pointer(pointer->canonical_type) &&
           (argument_is_named(pointer,
                              "user|userdata|context|ctx|opaque|cookie|closure|self|this") ||
            !(is_counted || argument_is_named(pointer, "buf|buffer|bytes|dst|dest|src")));
}

bool may_end_range(const Function *function, guint index)
{
    const Variable *end = function->args->pdata[index];
    const Variable *start = index ? function->args->pdata[index - 1] : NULL;
    return start && points_at_items_or_wide_text(end) &&
           start->canonical_type == end->canonical_type && argument_is_named(end, "end|last") &&
           !argument_is_named(end, "name");
}

static const Variable *first_count(const Function *function)
{
    FOR_EACH (const Variable, argument, function->args)
        if (is_count(argument))
            return argument;
    return NULL;
}

bool may_point_at_several(const Function *function, const Variable *pointer)
{
    const GPtrArray *arguments = function->args;
    guint index = 0;
    g_ptr_array_find(function->args, pointer, &index);
    const Variable *before = index ? arguments->pdata[index - 1] : NULL;
    bool is_counted = (index + 1 < arguments->len && is_count(arguments->pdata[index + 1])) ||
                      (before && is_count(before) && argument_is_named(before, "n|num|count|cnt"));
    bool holds_several = standard_type(pointee_of(pointer))->traits & STD_CONTAINER;
    return is_counted || argument_is_named(pointer, "first|last|begin|end") ||
           (!holds_several && name_suggests_many(pointer->name));
}

bool points_at_one(const Function *function, const Variable *argument)
{
    const Type *value = pointee_of(argument);
    const char *name = function->name;
    if (name_suggests_many(argument->name) || name_suggests_many(name))
        return false;
    if (value->kind == TYPE_POINTER && !type_is_buffer_item(value->inner))
        return name_has_word(name, "open|new|create|make") ||
               (!first_count(function) && name_has_word(name, "get|query|find|lookup|load|lock"));
    if (first_count(function) || !name_has_word(name, "get|query|to|parse|read"))
        return false;
    if (value->kind == TYPE_POINTER)
        return name_has_word(name, "string") && argument_is_named(argument, "value|result|out");
    if (type_is(value, "bool"))
        return name_has_word(name, "bool|boolean");
    return standard_type(value)->kind == STD_REAL
               ? name_has_word(name, "float|double")
               : standard_type(value)->digits > 8 && name_has_word(name, "u?int|unsigned|long");
}

bool can_be_buffer(const PythonModule *module, const Variable *argument)
{
    return points_at_items_or_wide_text(argument) || points_at_texts(argument) ||
           points_at_rows(argument) || points_at_objects(module, argument);
}

/* Guesses, which only a user may act on */

static bool may_be_count(const Variable *argument)
{
    return is_count(argument) || (argument_is_integer(argument) &&
                                  argument_is_named(argument, "number|dims?|dimensions?|rank"));
}

/* The first count that no buffer has. */
static const Variable *free_count(const PythonModule *module, const Function *function)
{
    for (guint i = 0; i < function->args->len; i++)
        if (may_be_count(function->args->pdata[i]) &&
            !(i && arguments_are_buffer(module, function, i - 1)))
            return function->args->pdata[i];
    return NULL;
}

bool seems_to_be_array(const PythonModule *module, const Function *function,
                       const Variable *pointer)
{
    const Type *item = pointee_of(pointer);
    bool is_one_count = item && !item->is_const && is_count_name(pointer) &&
                        type_is_integer(item) && standard_type(item)->digits > 8;
    if (!item || is_one_count || name_suggests_many(pointer->name))
        return item && !is_one_count;
    if (item->kind == TYPE_POINTER || type_is_copied_class(item))
        return item->is_const;
    if (type_is(item, "void"))
        return first_count(function) || argument_is_named(pointer, "bytes|memory|dst|dest|src");
    return points_at_items(pointer) && !is_count_name(pointer) &&
           (pointer->type->kind == TYPE_ARRAY || item->is_const || type_is(item, "char") ||
            argument_is_named(pointer, "data") || name_suggests_many(function->name) ||
            free_count(module, function));
}

/* As in `get_float3`, `vec4` and `matrix3x3`; 0 if the name has none. */
static guint length_in(const char *name)
{
    g_autofree char *digits =
        name ? text_find("(?i)(?:int|float|double|vec|vector|mat|matrix)_?([2-4](x[2-4])?)(?!\\d)",
                         name)
             : NULL;
    return !digits ? 0 : (guint)((digits[0] - '0') * (digits[1] ? digits[2] - '0' : 1));
}

const Variable *likely_own_count(const Function *function, const Variable *pointer)
{
    bool is_next = false;
    FOR_EACH (const Variable, argument, function->args) {
        if (is_named_as_count_of(argument, pointer) || (is_next && may_be_count(argument)))
            return argument;
        is_next = argument == pointer;
    }
    return NULL;
}

char *likely_count(const PythonModule *module, const Function *function, const Variable *pointer)
{
    const Variable *count = free_count(module, function);
    guint length = MAX(length_in(pointer->name), length_in(function->name));
    if (!count && length)
        return g_strdup_printf("%u", length);
    count = count ? count : first_count(function);
    return count ? g_strdup(argument_effective_name(count)) : NULL;
}
