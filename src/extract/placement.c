#include "extract/placement.h"

#include "support/arrays.h"
#include "support/paths.h"
#include "support/text.h"

static bool is_above(const char *folder, const char *root)
{
    return path_is_within(root, folder) && !g_str_equal(root, folder);
}

static char *find_ops_dir(const char *header_folder, const char *root)
{
    g_autofree char *folder = g_strdup(header_folder);
    while (!g_str_equal(folder, "/") && !is_above(folder, root)) {
        if (g_str_has_suffix(folder, "/op") || g_str_has_suffix(folder, "/ops"))
            return g_steal_pointer(&folder);
        path_go_up(&folder);
    }
    return g_strdup(header_folder);
}

static void set_namespaces(Record *record, const char *root, const char *ops_dir)
{
    g_autofree char *folder = g_path_get_dirname(record->filename);
    g_autofree char *top =
        ops_dir && path_is_within(folder, ops_dir) ? g_strdup(ops_dir) : find_ops_dir(folder, root);
    g_autofree char *above = g_path_get_dirname(top);
    g_autofree char *relative = path_relative(folder, above);
    g_auto(GStrv) names = g_strsplit(relative, "/", -1);
    for (char **name = names; *name; name++)
        strings_add(record->namespaces, *name);
}

/* A file far from the project, such as a system header, stays absolute: the way to it would
 * change with the depth of the checkout. */
static void relocate(Location *location, const Record *record, const char *root)
{
    if (location->file && *location->file &&
        (path_is_within(location->file, root) ||
         path_shared_depth(location->file, record->filename) > 0))
        text_replace(&location->file, path_relative(location->file, root));
}

static void relocate_functions(const GPtrArray *functions, const Record *record, const char *root)
{
    FOR_EACH (Function, function, functions) {
        relocate(&function->location, record, root);
        FOR_EACH (Variable, argument, function->args)
            relocate(&argument->location, record, root);
    }
}

static void relocate_class(Class *class, const Record *record, const char *root)
{
    relocate(&class->location, record, root);
    relocate_functions(class->constructors, record, root);
    relocate_functions(class->methods, record, root);
    relocate_functions(class->non_public_virtuals, record, root);
    relocate_functions(class->subclass_constructors, record, root);
    relocate_functions(class->protected_methods, record, root);
    FOR_EACH (Variable, field, class->protected_fields)
        relocate(&field->location, record, root);
    FOR_EACH (Variable, field, class->fields)
        relocate(&field->location, record, root);
}

void placement_apply(Record *record, const char *root, const char *ops_dir)
{
    set_namespaces(record, root, ops_dir);
    FOR_EACH (Class, op, record->ops) {
        text_replace(&op->file, path_relative(record->filename, root));
        relocate_class(op, record, root);
    }
    FOR_EACH (Class, class, record->classes)
        relocate_class(class, record, root);
    FOR_EACH (Function, function, record->functions)
        if (function->is_op)
            text_replace(&function->file, path_relative(record->filename, root));
    relocate_functions(record->functions, record, root);
    FOR_EACH (Variable, constant, record->constants)
        relocate(&constant->location, record, root);
    FOR_EACH (Alias, alias, record->aliases)
        relocate(&alias->location, record, root);
    FOR_EACH (Alias, alias, record->typedefs)
        relocate(&alias->location, record, root);
    FOR_EACH (Skipped, skipped, record->skipped) {
        relocate(&skipped->location, record, root);
        relocate_functions(skipped->declarations, record, root);
        FOR_EACH (Variable, variable, skipped->variables)
            relocate(&variable->location, record, root);
    }
    FOR_EACH (HeaderError, error, record->errors)
        relocate(&error->location, record, root);
}
