#include "analysis/diff/annotations.h"

#include "model/standard_types.h"
#include "support/arrays.h"

/* In C++'s punctuation, an annotation is a type. */
static const Type *annotation_parse(const PythonType *type)
{
    g_autoptr(GString) text = g_string_new(type->annotation->str);
    g_string_replace(text, ".", "::", 0);
    g_strdelimit(g_strdelimit(text->str, "[", '<'), "]", '>');
    return type_parse(text->str);
}

static bool is_choice(const Type *type)
{
    return type_is_instance(type) &&
           (type_is(type, "typing::Union") || type_is(type, "typing::Optional"));
}

static bool includes(const Type *new, const Type *old)
{
    if (is_choice(old)) {
        FOR_EACH (const Type, choice, old->arguments)
            if (!includes(new, choice))
                return false;
        return true;
    }
    if (is_choice(new)) {
        FOR_EACH (const Type, choice, new->arguments)
            if (includes(choice, old))
                return true;
        return false;
    }
    if (!type_is_instance(old) || !type_is_instance(new))
        return type_text(new) == type_text(old) || type_is(new, "typing::Any");
    bool is_included = type_is(new, old->name) && new->arguments->len == old->arguments->len;
    for (guint i = 0; is_included && i < old->arguments->len; i++)
        is_included = includes(new->arguments->pdata[i], old->arguments->pdata[i]);
    return is_included;
}

bool annotation_includes(const PythonType *new, const PythonType *old)
{
    if (new->detail->len && !g_string_equal(old->detail, new->detail))
        return false;
    const Type *before = annotation_parse(old);
    const Type *after = annotation_parse(new);
    bool loses_none = standard_type_like(type_value(old->cpp))->kind == STD_OPTIONAL &&
                      !type_is(after, "typing::Optional");
    return !loses_none && includes(after, before);
}
