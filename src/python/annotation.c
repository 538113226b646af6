#include "python/annotation.h"

#include "support/arrays.h"

Annotation *annotation_new(AnnotationKind kind, OverloadRank rank)
{
    Annotation annotation = {.kind = kind, .rank = rank, .parts = ARRAY_OF(annotation_free)};
    return g_memdup2(&annotation, sizeof annotation);
}

Annotation *annotation_named(const char *module, const char *name, OverloadRank rank)
{
    Annotation *annotation = annotation_new(ANNOTATION_NAMED, rank);
    annotation->module = module;
    annotation->name = name;
    return annotation;
}

Annotation *annotation_copy(const Annotation *annotation)
{
    Annotation *copy = g_memdup2(annotation, sizeof *annotation);
    copy->parts = ARRAY_OF(annotation_free);
    FOR_EACH (const Annotation, part, annotation->parts)
        g_ptr_array_add(copy->parts, annotation_copy(part));
    return copy;
}

void annotation_free(Annotation *annotation)
{
    if (annotation)
        g_ptr_array_unref(annotation->parts);
    g_free(annotation);
}

Annotation *annotation_add(Annotation *whole, Annotation *part)
{
    if (whole && part) {
        g_ptr_array_add(whole->parts, part);
        return whole;
    }
    annotation_free(whole ? whole : part);
    return NULL;
}

Annotation *annotation_or_null(Annotation *annotation)
{
    Annotation *null = annotation_named(NULL, "None", RANK_EXACT);
    null->is_null_pointer = true;
    return annotation_add(annotation_add(annotation_new(ANNOTATION_CHOICE, 0), annotation), null);
}

/* Text */

static char *name_text(const PythonModule *module, const char *from, const char *name)
{
    if (!from)
        return python_module_builtin(module, name);
    g_autofree char *import = python_module_import(module, from);
    return g_strconcat(import, ".", name, NULL);
}

/* Takes `head`. */
static char *with_parts(const PythonModule *module, char *head, const GPtrArray *parts, guint count)
{
    GString *text = g_string_new(head);
    g_free(head);
    g_string_append_c(text, '[');
    for (guint i = 0; i < count; i++) {
        g_autofree char *part = annotation_text(module, parts->pdata[i]);
        g_string_append_printf(text, "%s%s", i ? ", " : "", part);
    }
    return g_string_free(g_string_append_c(text, ']'), FALSE);
}

char *annotation_text(const PythonModule *module, const Annotation *annotation)
{
    const GPtrArray *parts = annotation->parts;
    const Annotation *last = parts->len ? parts->pdata[parts->len - 1] : NULL;
    switch (annotation->kind) {
    case ANNOTATION_BOUND:
        return python_module_refer(module, annotation->scope);
    case ANNOTATION_BUFFER:
        return module->is_for_type_stubs ? g_strconcat(module->self, "." BUFFER_ALIAS, NULL)
                                         : g_strdup("Buffer");
    case ANNOTATION_LIST:
        return with_parts(module, NULL, parts, parts->len);
    case ANNOTATION_CHOICE:
        if (parts->len == 2 && g_strcmp0(last->name, "None") == 0)
            return with_parts(module, name_text(module, "typing", "Optional"), parts, 1);
        return with_parts(module, name_text(module, "typing", "Union"), parts, parts->len);
    case ANNOTATION_NAMED:
        break;
    }
    bool is_empty_tuple = !last && g_str_equal(annotation->name, "Tuple");
    char *name =
        name_text(module, annotation->module, is_empty_tuple ? "Tuple[()]" : annotation->name);
    return last ? with_parts(module, name, parts, parts->len) : name;
}

/* Comparing */

bool annotation_equals(const Annotation *a, const Annotation *b)
{
    bool are_equal = a->kind == b->kind && g_strcmp0(a->name, b->name) == 0 &&
                     g_strcmp0(a->limit, b->limit) == 0 && a->parts->len == b->parts->len &&
                     (!a->scope || g_str_equal(a->scope->path, b->scope->path));
    for (guint i = 0; are_equal && i < a->parts->len; i++)
        are_equal = annotation_equals(a->parts->pdata[i], b->parts->pdata[i]);
    return are_equal;
}

guint annotation_hash(const Annotation *annotation)
{
    guint hash = annotation->kind + (annotation->scope ? g_str_hash(annotation->scope->path) : 0);
    FOR_EACH (const Annotation, part, annotation->parts)
        hash = hash * 31 + annotation_hash(part);
    return hash;
}

/* A derived class goes before its base. */
static int depth_of(const Annotation *annotation)
{
    return annotation->scope && annotation->scope->class ? (int)annotation->scope->class->depth : 0;
}

int annotation_compare(const Annotation *a, const Annotation *b)
{
    while (a->kind == ANNOTATION_CHOICE && !a->rank)
        a = a->parts->pdata[0];
    while (b->kind == ANNOTATION_CHOICE && !b->rank)
        b = b->parts->pdata[0];
    int order = (int)a->rank - (int)b->rank;
    order = order ? order : depth_of(b) - depth_of(a);
    for (guint i = 0; !order && i < a->parts->len && i < b->parts->len; i++)
        order = annotation_compare(a->parts->pdata[i], b->parts->pdata[i]);
    return order ? order : (int)a->parts->len - (int)b->parts->len;
}
