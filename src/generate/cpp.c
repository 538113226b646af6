/* op_table.hpp: an enum of the ops, and constant tables of the ways to build them. It includes
 * none of the user's headers, and needs only C++11. */
#include "analysis/lint/names.h"
#include "analysis/outline.h"
#include "generate/generator.h"
#include "model/names.h"
#include "model/naming.h"
#include "python/spelling.h"
#include "support/arrays.h"
#include "support/embed.h"
#include "support/failure.h"

EMBED(op_table_types, "src/generate/op_table_types.hpp");

enum {
    INDENT = 8 /* of a string's further lines */
};

typedef struct {
    const Op *op;
    guint id;
} Row;

static int compare_ids(gconstpointer a, gconstpointer b)
{
    guint first = ((const Row *)a)->id;
    guint second = ((const Row *)b)->id;
    return (first > second) - (first < second);
}

/* Fills `rows`, by ascending id. */
static bool number_ops(const Catalog *catalog, const Registry *registry, GArray *rows,
                       GError **error)
{
    g_autoptr(GHashTable) histories =
        registry ? registry_match_names(registry, catalog->inventory) : NULL;
    FOR_EACH (const Op, op, catalog->ops) {
        const History *history =
            registry ? g_hash_table_lookup(histories, op->qualified_name) : NULL;
        if (registry && !history)
            return fail(error, FAILURE_INPUT,
                        "%s: %s has no id in the registry; 'opextract lint --update' gives it one",
                        op->header, op->qualified_name);
        Row row = {op, history ? history->id : rows->len};
        g_array_append_val(rows, row);
    }
    g_array_sort(rows, compare_ids);
    return true;
}

/* Two operators differ only in their signs, and "operator" alone is a keyword. */
static char *enumerator_for(const Catalog *catalog, const Op *op)
{
    static const char *const words[] = {
        ['+'] = "plus",  ['-'] = "minus", ['*'] = "star",    ['/'] = "slash", ['%'] = "percent",
        ['^'] = "caret", ['&'] = "and",   ['|'] = "or",      ['~'] = "tilde", ['!'] = "not",
        ['='] = "equal", ['<'] = "less",  ['>'] = "greater", [','] = "comma",
    };
    const char *name = catalog_short_name(catalog, op);
    const char *own = op->class ? "" : name + strlen(name) - MIN(strlen(name), strlen(op->name));
    const char *arguments = name_function_arguments(own);
    g_autoptr(GString) text = g_string_new(NULL);
    for (const char *at = name; *at; at++) {
        guchar sign = (guchar)*at;
        if (*own && at >= own && at < arguments && sign < G_N_ELEMENTS(words) && words[sign])
            g_string_append_printf(text, " %s ", words[sign]);
        else
            g_string_append_c(text, *at);
    }
    return spelling_identifier(text->str);
}

static GPtrArray *name_enumerators(const Catalog *catalog, const GArray *rows)
{
    GPtrArray *names = strings_new();
    g_autoptr(GHashTable) taken = string_set_new();
    FOR_EACH_VALUE (const Row, row, rows) {
        g_autofree char *name = enumerator_for(catalog, row->op);
        g_ptr_array_add(names, string_set_claim(taken, name));
    }
    return names;
}

static void print_field(GString *out, const char *text, const char *after)
{
    if (text)
        spelling_cpp_string(out, text, INDENT);
    else
        g_string_append(out, "nullptr");
    g_string_append(out, after);
}

/* C++ has no empty arrays, so an empty List points at none. */
static void print_list(GString *out, const char *array, guint count)
{
    g_string_append_printf(out, "{%s, %u}", count ? array : "nullptr", count);
}

static void print_arguments(GString *out, const char *array, const Function *constructor)
{
    if (!constructor->args->len)
        return;
    g_string_append_printf(out, "constexpr ArgumentInfo %s[] = {\n", array);
    FOR_EACH (const Variable, argument, constructor->args) {
        g_string_append(out, "    {");
        print_field(out, argument_effective_name(argument), ", ");
        print_field(out, argument->type->spelling, ", ");
        print_field(out, argument->has_default ? argument->default_text : NULL, "},\n");
    }
    g_string_append(out, "};\n");
}

static void print_constructor(GString *out, const char *arguments, const Function *constructor)
{
    static const char *const kinds[] = {[ROLE_CONSTRUCTOR] = "Constructor",
                                        [ROLE_FIELDS] = "Fields",
                                        [ROLE_BUILDER] = "Builder",
                                        [ROLE_FREE] = "Function"};
    g_string_append(out, "    {");
    print_list(out, arguments, constructor->args->len);
    g_string_append_printf(out, ", ConstructorInfo::Kind::%s, ", kinds[constructor->role]);
    print_field(out, constructor->name, ", ");
    print_field(out, constructor->return_type ? constructor->return_type->spelling : NULL, ", ");
    print_field(out, constructor->scope ? constructor->scope->file : constructor->file, "},\n");
}

static void print_constructors(GString *out, const char *name, const Op *op)
{
    g_autoptr(GPtrArray) constructors = outline_constructors(op->makers);
    g_autoptr(GString) lists = g_string_new(NULL);
    for (guint i = 0; i < constructors->len; i++) {
        g_autofree char *array = g_strdup_printf("arguments_%u_of_%s", i, name);
        print_arguments(out, array, constructors->pdata[i]);
        print_constructor(lists, array, constructors->pdata[i]);
    }
    if (lists->len)
        g_string_append_printf(out, "constexpr ConstructorInfo constructors_of_%s[] = {\n%s};\n\n",
                               name, lists->str);
}

static void print_op(GString *out, const char *name, const Op *op)
{
    g_autofree char *array = g_strconcat("constructors_of_", name, NULL);
    g_string_append_printf(out, "    {OpId::%s, ", name);
    print_field(out, op->name, ", ");
    print_field(out, op->qualified_name, ", ");
    print_field(out, op->header, ", ");
    g_autoptr(GPtrArray) constructors = outline_constructors(op->makers);
    print_list(out, array, constructors->len);
    g_string_append(out, "},\n");
}

static void print_tables(GString *out, const GArray *rows, const GPtrArray *names)
{
    if (!rows->len)
        return;
    g_string_append(out, "\nnamespace detail {\n\n");
    for (guint i = 0; i < rows->len; i++)
        print_constructors(out, names->pdata[i], g_array_index(rows, Row, i).op);
    g_string_append(out, "constexpr OpInfo ops[] = {\n");
    for (guint i = 0; i < rows->len; i++)
        print_op(out, names->pdata[i], g_array_index(rows, Row, i).op);
    g_string_append(out, "};\n\n} // namespace detail\n");
}

static const char lookup[] =
    "\n"
    "// The op with this id, or null. It searches ops[first] to ops[last - 1] by halves.\n"
    "static constexpr const OpInfo *find(OpId id, std::size_t first = 0,\n"
    "                                    std::size_t last = ops.size())\n"
    "{\n"
    "    return first == last                     ? nullptr\n"
    "           : id < ops[(first + last) / 2].id ? find(id, first, (first + last) / 2)\n"
    "           : id > ops[(first + last) / 2].id ? find(id, (first + last) / 2 + 1, last)\n"
    "                                             : &ops[(first + last) / 2];\n"
    "}\n";

static bool generate_cpp(const Catalog *catalog, const GeneratorOptions *options, Folder *folder,
                         G_GNUC_UNUSED GPtrArray *warnings, GError **error)
{
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(Row));
    if (!number_ops(catalog, options->registry, rows, error))
        return false;
    g_autoptr(GPtrArray) names = name_enumerators(catalog, rows);
    g_auto(GStrv) namespaces =
        g_strsplit(options->cpp_namespace ? options->cpp_namespace : "op_table", "::", -1);
    g_autofree char *guard = g_strjoinv("_", namespaces);

    GString *out = folder_add(folder, "op_table.hpp");
    g_string_append_printf(out, "#ifndef OPEXTRACT_%s_HPP\n#define OPEXTRACT_%s_HPP\n\n", guard,
                           guard);
    g_string_append(out, "#include <cstddef>\n#include <cstdint>\n\n");
    for (char **part = namespaces; *part; part++)
        g_string_append_printf(out, "namespace %s {\n", *part);
    g_string_append_printf(out, "\n// %s\nenum class OpId : std::uint32_t {\n",
                           options->registry
                               ? "The values are the registry's ids, which never change."
                               : "The values change as ops come and go.");
    for (guint i = 0; i < rows->len; i++)
        g_string_append_printf(out, "    %s = %u,\n", (char *)names->pdata[i],
                               g_array_index(rows, Row, i).id);
    g_string_append_printf(out, "};\n\n%s", op_table_types);
    print_tables(out, rows, names);
    g_string_append(out, "\n// Every op, by ascending id.\nconstexpr List<OpInfo> ops = ");
    print_list(out, "detail::ops", rows->len);
    g_string_append_printf(out, ";\n%s\n", lookup);
    for (guint i = g_strv_length(namespaces); i-- > 0;)
        g_string_append_printf(out, "} // namespace %s\n", namespaces[i]);
    g_string_append(out, "\n#endif\n");
    return true;
}

const Generator cpp_generator = {
    .name = "cpp",
    .summary = "op_table.hpp: an enum of the ops, and tables of their arguments",
    .comment_open = "//",
    .comment_close = "",
    .generate = generate_cpp,
};
