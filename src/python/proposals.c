#include "python/proposals.h"

#include "model/naming.h"
#include "model/standard_types.h"
#include "python/extents.h"
#include "python/indexing.h"
#include "python/spelling.h"
#include "python/standard_types.h"
#include "support/arrays.h"
#include "support/text.h"

static bool is_argument(const Function *function, const Variable *pointer)
{
    return function && g_ptr_array_find(function->args, pointer, NULL);
}

/* A result goes by its function's name. */
static const char *telling_name(const Function *function, const Variable *pointer)
{
    return !function || is_argument(function, pointer) ? pointer->name : function->name;
}

/* The nearest integer field or getter whose stem the pattern matches, or NULL. */
static const char *find_member(const Binding *binding, const char *pattern)
{
    for (const PythonClass *class = binding->class; class; class = class_sole_base(class)) {
        FOR_EACH (const Variable, field, class->cpp->fields) {
            g_autofree char *stem = name_stem(field->name);
            if (type_is_integer(field->canonical_type) &&
                g_regex_match_simple(pattern, stem, G_REGEX_RAW, 0))
                return field->name;
        }
        FOR_EACH (const Function, method, class->cpp->methods) {
            g_autofree char *stem = method->args->len ? NULL : name_stem(method->name);
            if (stem && g_regex_match_simple(pattern, stem, G_REGEX_RAW, 0) &&
                binding_find_count(binding, method->name))
                return method->name;
        }
    }
    return NULL;
}

/* As `DigestSize()` is for a `digest`, and `BlockSize()` for an `inBlock`. */
static const char *member_named_after(const Binding *binding, const char *name)
{
    g_autofree char *whole = name_stem(name);
    g_autofree char *last = text_find("([A-Z]?[a-z]+)_*$", name);
    g_autofree char *word = name_stem(last ? last : name);
    g_autofree char *pattern =
        g_strdup_printf("^(\\Q%s\\E|\\Q%s\\E)(size|length|len|count)$", whole, word);
    return *whole ? find_member(binding, pattern) : NULL;
}

const Variable *out_count_of(const Function *function)
{
    FOR_EACH (const Variable, argument, function->args) {
        const Type *target = argument->canonical_type->inner;
        if (target && !target->is_const && type_is_integer(target) &&
            standard_type(target)->digits > 8 &&
            (type_is(target, "unsigned long") ||
             argument_is_named(argument, "n|num|count|size|len|length|.+(len|size)")))
            return argument;
    }
    return NULL;
}

/* Of an image, as its arguments give it. NULL if they don't. */
static char *area_length(const Function *function)
{
    static const char *const sides[] = {"width", "height", "channels|bytes_?per_?pixel"};
    const char *names[G_N_ELEMENTS(sides)] = {0};
    FOR_EACH (const Variable, argument, function->args)
        for (size_t i = 0; i < G_N_ELEMENTS(sides); i++)
            if (!names[i] && argument_is_integer(argument) && argument_is_named(argument, sides[i]))
                names[i] = argument_effective_name(argument);
    return names[0] && names[1] ? g_strjoin(" * ", names[0], names[1], names[2], NULL) : NULL;
}

/* Of all that the object holds. */
static char *whole_length(const Binding *binding)
{
    const char *width = find_member(binding, "^width$"), *height = find_member(binding, "^height$"),
               *channels = find_member(binding, "^(num|n)?channels$");
    if (width && height)
        return g_strjoin(" * ", width, height, channels, NULL);
    return g_strdup(find_member(binding, "^(size|length|numbytes|numel(ements)?)$"));
}

char *propose_length(const Binding *binding, const Function *function, const Variable *pointer)
{
    bool is_given = !is_argument(function, pointer);
    const Variable *own = !function  ? NULL
                          : is_given ? out_count_of(function)
                                     : likely_own_count(function, pointer);
    if (own)
        return g_strdup(argument_effective_name(own));
    char *area = is_given ? NULL : area_length(function);
    if (area)
        return area;
    bool has_object =
        !function || (function->name && function->role != ROLE_FREE && !function->is_static);
    const Binding *object =
        has_object && !pointer->is_static ? binding : &(Binding){.module = binding->module};
    const char *member = member_named_after(object, telling_name(function, pointer));
    if (member)
        return g_strdup(member);
    g_autofree char *count = function ? likely_count(binding->module, function, pointer) : NULL;
    if (!count)
        return is_given ? whole_length(object) : NULL;
    /* In an index of vectors, `add(n, x)` takes n of them. */
    const char *dimension =
        standard_type(pointee_of(pointer))->kind == STD_REAL && !g_ascii_isdigit(*count)
            ? find_member(object, "^(d|dim|dimension)$")
            : NULL;
    return g_strjoin(" * ", count, dimension, NULL);
}

bool seems_to_be_text(const Function *function, const Variable *pointer)
{
    const char *name = telling_name(function, pointer);
    const Type *item = pointee_of(pointer);
    if (!points_at_bytes(pointer))
        return false;
    if (is_argument(function, pointer)) /* which may as well be room for a name */
        return !likely_own_count(function, pointer) &&
               (item->is_const || !name_has_word(function->name, "get")) &&
               name_has_word(name, item->is_const
                                       ? "name|path|file|filename|text|str|string|pat|pattern"
                                       : "name|path|file|filename");
    if (function && out_count_of(function))
        return false;
    return type_is(item, "char")
               ? !name_has_word(name,
                                "data|buf|buffer|bytes|bits|pixels|begin|end|ptr|alloc.*|m?map")
               : name_has_word(name, "name|text|str|string");
}
