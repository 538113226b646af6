#include "generate/pybind11_includes.h"

#include <string.h>

#include "support/arrays.h"
#include "support/failure.h"

struct Needs {
    const BindingPlan *plan;
    GHashTable *records;
    GPtrArray *casters; /* char * */
    GPtrArray *facts;   /* char *: declarations for the runtime to find */
};

Needs *needs_new(const BindingPlan *plan)
{
    return g_memdup2(&(Needs){plan, g_hash_table_new(NULL, NULL), strings_new(), strings_new()},
                     sizeof(Needs));
}

void needs_free(Needs *needs)
{
    g_hash_table_unref(needs->records);
    g_ptr_array_unref(needs->casters);
    g_ptr_array_unref(needs->facts);
    g_free(needs);
}

/* Takes `text`. */
static void add_once(GPtrArray *texts, char *text)
{
    if (strings_contain(texts, text))
        g_free(text);
    else
        g_ptr_array_add(texts, text);
}

void need_record(Needs *needs, const Record *record)
{
    if (record)
        g_hash_table_add(needs->records, (Record *)record);
}

void need_holder(Needs *needs, const Holder *holder)
{
    if (holder)
        add_once(needs->facts,
                 g_strdup_printf("template <class T> void is_holder(Tag<::%s<T>>);", holder->name));
}

void need_class(Needs *needs, const PythonClass *class)
{
    if (class->is_indestructible)
        add_once(needs->facts,
                 g_strdup_printf("void is_indestructible(Tag<::%s>);", class->cpp->qualified_name));
}

void need_type(Needs *needs, const PythonType *type)
{
    if (!type)
        return;
    FOR_EACH (const Holder, holder, type->holders)
        need_holder(needs, holder);
    FOR_EACH (const char, caster, type->casters)
        add_once(needs->casters, g_strdup(caster));
    FOR_EACH (const PythonClass, class, type->uncopyable)
        add_once(needs->facts,
                 g_strdup_printf("void is_uncopyable(Tag<::%s>);", class->cpp->qualified_name));
    FOR_EACH (const PythonClass, class, type->classes)
        need_class(needs, class);
    FOR_EACH (const char, class, type->opaque)
        add_once(needs->facts, g_strdup_printf("void is_opaque(Tag<::%s *>);", class));
    if (type->is_incomplete)
        FOR_EACH (const PythonClass, class, type->classes)
            need_record(needs, class->record);
}

/* An #include has no escapes. */
static bool print_include(GString *out, const char *filename, GError **error)
{
    bool has_quote = strchr(filename, '"');
    if (strpbrk(filename, has_quote ? "\r\n>" : "\r\n"))
        return fail(error, FAILURE_INPUT, "%s: no #include can spell this name", filename);
    g_string_append_printf(out, has_quote ? "#include <%s>\n" : "#include \"%s\"\n", filename);
    return true;
}

/* A file that is meant to be included just once may have no guard, and a build may compile several
 * sources as one. */
static bool print_guarded_include(GString *out, const char *filename, GError **error)
{
    g_autofree char *guard = g_compute_checksum_for_string(G_CHECKSUM_MD5, filename, -1);
    g_string_append_printf(out, "#ifndef OPEXTRACT_HAS_%.8s\n#define OPEXTRACT_HAS_%.8s\n", guard,
                           guard);
    bool is_printed = print_include(out, filename, error);
    g_string_append(out, "#endif\n");
    return is_printed;
}

static bool redefines_op(const Catalog *catalog, const Record *record)
{
    FOR_EACH (const Class, op, record->ops)
        if (g_hash_table_lookup(catalog->inventory->op_class_named, op->qualified_name) != op)
            return true;
    return false;
}

/* A header that the user didn't ask for may not compile alone, and the document doesn't say who
 * includes it. So what is in one takes all the requested headers. */
static GPtrArray *records_to_include(const Needs *needs)
{
    const Catalog *catalog = needs->plan->bound_types->catalog;
    const GPtrArray *all = catalog->inventory->document->records;
    const GPtrArray *defining = trial_definition_headers(needs->plan->bound_types->options.trial);
    bool needs_all = false;
    FOR_EACH (const Record, record, all)
        needs_all |= record->is_unrequested && g_hash_table_contains(needs->records, record);
    GPtrArray *records = g_ptr_array_new();
    FOR_EACH (Record, record, all)
        if (!record->is_unrequested && (g_hash_table_contains(needs->records, record) ||
                                        (needs_all && !redefines_op(catalog, record)) ||
                                        (defining && strings_contain(defining, record->filename))))
            g_ptr_array_add(records, record);
    return records;
}

static bool print_library_includes(GString *out, const Needs *needs, GError **error)
{
    g_autoptr(GPtrArray) records = records_to_include(needs);
    g_autoptr(GHashTable) included = string_set_new();
    FOR_EACH (const Record, record, records)
        FOR_EACH (const char, forced, record->forced_includes)
            if (string_set_add(included, forced) && !print_guarded_include(out, forced, error))
                return false;
    FOR_EACH (const Record, record, records)
        if (string_set_add(included, record->filename) &&
            !print_include(out, record->filename, error))
            return false;
    const GPtrArray *defining = trial_definition_headers(needs->plan->bound_types->options.trial);
    FOR_EACH (const char, header, defining)
        if (string_set_add(included, header) && !print_guarded_include(out, header, error))
            return false;
    return true;
}

bool needs_print(GString *out, const Needs *needs, GError **error)
{
    FOR_EACH (const char, caster, needs->casters)
        g_string_append_printf(out, "#include <pybind11/%s>\n", caster);
    g_string_append(out, "\nOPEXTRACT_BEGIN_LIBRARY\n");
    if (!print_library_includes(out, needs, error))
        return false;
    g_string_append(out, "OPEXTRACT_END_LIBRARY\n");
    if (!needs->facts->len)
        return true;
    g_autofree char *facts = strings_join(needs->facts, "\n");
    g_string_append_printf(out, "\nnamespace OPEXTRACT_NAMESPACE\n{\n%s\n}\n", facts);
    return true;
}
