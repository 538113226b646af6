#include "analysis/diff/annotations.h"

#include "support/arrays.h"

static bool includes(const Annotation *new, const Annotation *old)
{
    if (old->is_null_pointer)
        return true;
    if (old->kind == ANNOTATION_CHOICE) {
        FOR_EACH (const Annotation, choice, old->parts)
            if (!includes(new, choice))
                return false;
        return true;
    }
    if (new->kind == ANNOTATION_CHOICE) {
        FOR_EACH (const Annotation, choice, new->parts)
            if (includes(choice, old))
                return true;
        return false;
    }
    if (new->limit && g_strcmp0(new->limit, old->limit) != 0)
        return false;
    if (g_strcmp0(new->name, "Any") == 0)
        return true;
    bool is_included = new->kind == old->kind &&g_strcmp0(new->name, old->name) == 0 &&
                       new->parts->len == old->parts->len &&
                       (!new->scope || g_str_equal(new->scope->path, old->scope->path));
    for (guint i = 0; is_included && i < old->parts->len; i++)
        is_included = includes(new->parts->pdata[i], old->parts->pdata[i]);
    return is_included;
}

bool annotation_includes(const PythonType *new, const PythonType *old)
{
    return includes(new->annotation, old->annotation);
}
