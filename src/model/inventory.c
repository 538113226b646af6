#include "model/inventory.h"

#include <string.h>

#include "model/names.h"
#include "model/naming.h"
#include "model/type.h"
#include "support/arrays.h"
#include "support/failure.h"
#include "support/text.h"

static int compare_names(gconstpointer a, gconstpointer b, gpointer offset)
{
    return strcmp(G_STRUCT_MEMBER(char *, *(void *const *)a, GPOINTER_TO_SIZE(offset)),
                  G_STRUCT_MEMBER(char *, *(void *const *)b, GPOINTER_TO_SIZE(offset)));
}

#define SORT_BY_NAME(Entity, array)                                                                \
    g_ptr_array_sort_with_data(array, compare_names,                                               \
                               GSIZE_TO_POINTER(offsetof(Entity, qualified_name)))

/* Returns whether the name is new. The first item of a name stays. */
static bool add_named(GHashTable *named, const char *name, void *item)
{
    return !g_hash_table_contains(named, name) && g_hash_table_insert(named, (char *)name, item);
}

static void op_free(Op *op)
{
    g_ptr_array_unref(op->makers);
    g_free(op);
}

static void add_op(Inventory *inventory, Op op)
{
    Op *added = g_memdup2(&op, sizeof op);
    g_ptr_array_add(inventory->ops, added);
    add_named(inventory->op_named, op.qualified_name, added);
}

static void add_op_class(Inventory *inventory, const Record *record, Class *class,
                         OpEquality *are_one)
{
    FOR_EACH (const Ancestor, ancestor, class->ancestors)
        g_hash_table_add(inventory->op_ancestors, ancestor->name);
    const Class *namesake = g_hash_table_lookup(inventory->op_class_named, class->qualified_name);
    /* Without their scopes, v1::Add and v2::Add are namesakes too, and both count. */
    if (namesake && record->format_version && (!are_one || are_one(namesake, class)))
        return;
    add_named(inventory->op_class_named, class->qualified_name, class);
    add_named(inventory->class_named, class->qualified_name, class);
    g_hash_table_insert(inventory->record_of, class, (Record *)record);
    g_ptr_array_add(inventory->op_classes, class);
    add_op(inventory, (Op){class->name, class->qualified_name, class->inline_namespaces, class,
                           class_makers(class), record, class->file, class->location, class->doc});
}

const char *overloads_doc(const GPtrArray *overloads)
{
    FOR_EACH (const Function, overload, overloads)
        if (*overload->doc)
            return overload->doc;
    return "";
}

bool overloads_are_deprecated(const GPtrArray *overloads)
{
    FOR_EACH (const Function, overload, overloads)
        if (!overload->deprecated)
            return false;
    return true;
}

static void add_function_op(Inventory *inventory, const Function *first)
{
    const GPtrArray *all = g_hash_table_lookup(inventory->overloads_named, first->qualified_name);
    GPtrArray *overloads = g_ptr_array_new();
    FOR_EACH (Function, overload, all)
        if (overload->is_op)
            g_ptr_array_add(overloads, overload);
    const Record *record = g_hash_table_lookup(inventory->record_of, first);
    add_op(inventory, (Op){first->name, first->qualified_name, first->inline_namespaces, NULL,
                           overloads, record, first->file ? first->file : record->filename,
                           first->location, overloads_doc(overloads)});
}

static void group_overloads(Inventory *inventory)
{
    GPtrArray *set = NULL;
    FOR_EACH (Function, function, inventory->functions) {
        const Function *first = set ? set->pdata[0] : NULL;
        if (!first || !g_str_equal(first->qualified_name, function->qualified_name))
            g_ptr_array_add(inventory->overload_sets, set = g_ptr_array_new());
        g_ptr_array_add(set, function);
    }
}

/* Ops go first, as a header that was not requested may declare one again, but not as an op. */
static void add_functions(Inventory *inventory)
{
    g_autoptr(GHashTable) seen = string_set_new();
    g_autoptr(GPtrArray) first_overloads = g_ptr_array_new();
    for (int are_ops = true; are_ops >= false; are_ops--) {
        FOR_EACH (Record, record, inventory->document->records) {
            FOR_EACH (Function, function, record->functions) {
                if (function->is_op != are_ops ||
                    !g_hash_table_add(seen, function_identity(function)))
                    continue;
                g_hash_table_insert(inventory->record_of, function, record);
                const GPtrArray *overloads =
                    groups_add(inventory->overloads_named, function->qualified_name, function);
                if (!are_ops)
                    g_ptr_array_add(inventory->functions, function);
                else if (overloads->len == 1)
                    g_ptr_array_add(first_overloads, function);
            }
        }
    }
    FOR_EACH (const Function, first, first_overloads)
        add_function_op(inventory, first);
}

/* An operator's name may hold anything, as "operator<" and "operator a::B" do. */
static char *class_of_member(const char *qualified_name)
{
    g_autofree char *name = g_strdup(qualified_name);
    for (char *at = name; (at = strstr(at, "::operator"));) {
        at += strlen("::operator");
        if (!g_ascii_isalnum(*at) && *at != '_' && *at != ':')
            *at = '\0';
    }
    return name_scope(name);
}

static void add_skipped_member(Inventory *inventory, GPtrArray *list, Skipped *skipped)
{
    g_ptr_array_add(list, skipped);
    g_autofree char *class = class_of_member(skipped->qualified_name);
    groups_add(inventory->skipped_in, class, skipped);
}

static void add_skipped(Inventory *inventory, Skipped *skipped)
{
    switch (skipped->kind) {
    case SKIPPED_CLASS:
        g_ptr_array_add(inventory->skipped_classes, skipped);
        g_hash_table_insert(inventory->skipped_class_named, skipped->qualified_name, skipped);
        break;
    case SKIPPED_CONSTRUCTOR:
        add_skipped_member(inventory, inventory->skipped_constructors, skipped);
        break;
    case SKIPPED_METHOD:
    case SKIPPED_FIELD:
        add_skipped_member(inventory, inventory->skipped_members, skipped);
        break;
    case SKIPPED_FUNCTION:
        groups_add(inventory->skipped_overloads, skipped->qualified_name, skipped);
        g_ptr_array_add(inventory->skipped_others, skipped);
        break;
    case SKIPPED_VARIABLE:
    case SKIPPED_ENUM:
        g_ptr_array_add(inventory->skipped_others, skipped);
        break;
    }
}

static void note_inline_namespaces(Inventory *inventory, const GPtrArray *names)
{
    FOR_EACH (char, name, names)
        g_hash_table_add(inventory->inline_namespaces, name);
}

static void note_variables(Inventory *inventory, const GPtrArray *variables)
{
    FOR_EACH (const Variable, variable, variables)
        note_inline_namespaces(inventory, variable->inline_namespaces);
}

static void note_functions(Inventory *inventory, const GPtrArray *functions)
{
    FOR_EACH (const Function, function, functions) {
        note_inline_namespaces(inventory, function->inline_namespaces);
        note_inline_namespaces(inventory, function->return_inline_namespaces);
        note_variables(inventory, function->args);
    }
}

static void note_classes(Inventory *inventory, const GPtrArray *classes)
{
    FOR_EACH (const Class, class, classes) {
        note_inline_namespaces(inventory, class->inline_namespaces);
        note_functions(inventory, class->constructors);
        note_functions(inventory, class->methods);
        note_variables(inventory, class->fields);
    }
}

static void add_record(Inventory *inventory, const Record *record, OpEquality *are_one)
{
    inventory->minimal |= record->format_version == 0;
    inventory->has_members |= record->classes != NULL;
    note_classes(inventory, record->ops);
    note_classes(inventory, record->classes);
    note_functions(inventory, record->functions);
    note_variables(inventory, record->constants);
    FOR_EACH (Class, op, record->ops)
        add_op_class(inventory, record, op, are_one);
    FOR_EACH (Variable, constant, record->constants)
        if (add_named(inventory->constant_named, constant->qualified_name, constant)) {
            g_ptr_array_add(inventory->constants, constant);
            g_hash_table_insert(inventory->record_of, constant, (Record *)record);
        }
    FOR_EACH (Skipped, skipped, record->skipped) {
        add_skipped(inventory, skipped);
        note_inline_namespaces(inventory, skipped->inline_namespaces);
        note_variables(inventory, skipped->variables);
        FOR_EACH (Variable, variable, skipped->variables)
            if (add_named(inventory->variable_named, variable->qualified_name, variable)) {
                g_ptr_array_add(inventory->variables, variable);
                g_hash_table_insert(inventory->record_of, variable, (Record *)record);
            }
    }
    FOR_EACH (Alias, alias, record->typedefs)
        add_named(inventory->typedef_named, alias->qualified_name, alias);
    FOR_EACH (Alias, alias, record->aliases)
        if (add_named(inventory->alias_named, alias->qualified_name, alias))
            g_ptr_array_add(inventory->aliases, alias);
    FOR_EACH (Enum, enumeration, record->enums) {
        /* A header that sees only `enum class E : int;` lists no values. */
        const Enum *known = g_hash_table_lookup(inventory->enum_named, enumeration->qualified_name);
        if (!known || known->values->len < enumeration->values->len)
            g_hash_table_insert(inventory->enum_named, enumeration->qualified_name, enumeration);
    }
}

Inventory *inventory_new(const Document *document, OpEquality *are_one)
{
    Inventory *inventory = g_new(Inventory, 1);
    *inventory = (Inventory){
        .document = document,
        .ops = ARRAY_OF(op_free),
        .op_classes = g_ptr_array_new(),
        .functions = g_ptr_array_new(),
        .overload_sets = ARRAY_OF(g_ptr_array_unref),
        .constants = g_ptr_array_new(),
        .variables = g_ptr_array_new(),
        .classes = g_ptr_array_new(),
        .aliases = g_ptr_array_new(),
        .enums = g_ptr_array_new(),
        .skipped_classes = g_ptr_array_new(),
        .skipped_constructors = g_ptr_array_new(),
        .skipped_members = g_ptr_array_new(),
        .skipped_others = g_ptr_array_new(),
        .op_class_named = g_hash_table_new(g_str_hash, g_str_equal),
        .overloads_named = groups_new(),
        .constant_named = g_hash_table_new(g_str_hash, g_str_equal),
        .variable_named = g_hash_table_new(g_str_hash, g_str_equal),
        .skipped_overloads = groups_new(),
        .op_named = g_hash_table_new(g_str_hash, g_str_equal),
        .class_named = g_hash_table_new(g_str_hash, g_str_equal),
        .alias_named = g_hash_table_new(g_str_hash, g_str_equal),
        .typedef_named = g_hash_table_new(g_str_hash, g_str_equal),
        .enum_named = g_hash_table_new(g_str_hash, g_str_equal),
        .skipped_class_named = g_hash_table_new(g_str_hash, g_str_equal),
        .aliases_of = groups_new(),
        .skipped_in = groups_new(),
        .record_of = g_hash_table_new(NULL, NULL),
        .inline_namespaces = g_hash_table_new(g_str_hash, g_str_equal),
        .op_ancestors = g_hash_table_new(g_str_hash, g_str_equal),
    };
    FOR_EACH (const Record, record, document->records)
        add_record(inventory, record, are_one);
    add_functions(inventory);
    FOR_EACH (Record, record, document->records) {
        FOR_EACH (Class, class, record->classes) {
            if (add_named(inventory->class_named, class->qualified_name, class)) {
                g_ptr_array_add(inventory->classes, class);
                g_hash_table_insert(inventory->record_of, class, record);
            }
        }
        FOR_EACH (Enum, enumeration, record->enums)
            if (g_hash_table_lookup(inventory->enum_named, enumeration->qualified_name) ==
                enumeration)
                g_ptr_array_add(inventory->enums, enumeration);
    }
    SORT_BY_NAME(Op, inventory->ops);
    SORT_BY_NAME(Class, inventory->op_classes);
    SORT_BY_NAME(Function, inventory->functions);
    SORT_BY_NAME(Variable, inventory->constants);
    SORT_BY_NAME(Variable, inventory->variables);
    SORT_BY_NAME(Class, inventory->classes);
    SORT_BY_NAME(Alias, inventory->aliases);
    SORT_BY_NAME(Enum, inventory->enums);
    SORT_BY_NAME(Skipped, inventory->skipped_classes);
    SORT_BY_NAME(Skipped, inventory->skipped_constructors);
    SORT_BY_NAME(Skipped, inventory->skipped_members);
    SORT_BY_NAME(Skipped, inventory->skipped_others);
    group_overloads(inventory);
    FOR_EACH (Alias, alias, inventory->aliases)
        groups_add(inventory->aliases_of, alias->target, alias);
    return inventory;
}

void inventory_free(Inventory *inventory)
{
    g_ptr_array_unref(inventory->ops);
    g_ptr_array_unref(inventory->op_classes);
    g_ptr_array_unref(inventory->functions);
    g_ptr_array_unref(inventory->overload_sets);
    g_ptr_array_unref(inventory->constants);
    g_ptr_array_unref(inventory->variables);
    g_ptr_array_unref(inventory->classes);
    g_ptr_array_unref(inventory->aliases);
    g_ptr_array_unref(inventory->enums);
    g_ptr_array_unref(inventory->skipped_classes);
    g_ptr_array_unref(inventory->skipped_constructors);
    g_ptr_array_unref(inventory->skipped_members);
    g_ptr_array_unref(inventory->skipped_others);
    g_hash_table_unref(inventory->op_named);
    g_hash_table_unref(inventory->op_class_named);
    g_hash_table_unref(inventory->overloads_named);
    g_hash_table_unref(inventory->constant_named);
    g_hash_table_unref(inventory->variable_named);
    g_hash_table_unref(inventory->skipped_overloads);
    g_hash_table_unref(inventory->class_named);
    g_hash_table_unref(inventory->alias_named);
    g_hash_table_unref(inventory->typedef_named);
    g_hash_table_unref(inventory->enum_named);
    g_hash_table_unref(inventory->skipped_class_named);
    g_hash_table_unref(inventory->aliases_of);
    g_hash_table_unref(inventory->skipped_in);
    g_hash_table_unref(inventory->record_of);
    g_hash_table_unref(inventory->op_ancestors);
    g_hash_table_unref(inventory->inline_namespaces);
    g_free(inventory);
}

static bool is_unrecorded(const void *class, void *class_named)
{
    return !g_hash_table_contains(class_named, ((const Skipped *)class)->qualified_name);
}

void inventory_unskip_api(Inventory *inventory)
{
    if (inventory->ops->len)
        return;
    array_filter(inventory->skipped_classes, is_unrecorded, inventory->class_named);
    FOR_EACH (const Class, class, inventory->classes)
        g_hash_table_remove(inventory->skipped_class_named, class->qualified_name);
}

GPtrArray *inventory_inline_namespaces(const Inventory *inventory, const char *qualified_name)
{
    GPtrArray *around = g_ptr_array_new();
    const char *last = name_last_part(qualified_name);
    for (const char *at = qualified_name; (at = strstr(at, "::")) && at < last; at++) {
        g_autofree char *scope = g_strndup(qualified_name, (size_t)(at - qualified_name));
        char *known = g_hash_table_lookup(inventory->inline_namespaces, scope);
        if (known)
            g_ptr_array_add(around, known);
    }
    return around;
}

static const char *op_main_base(const Op *op)
{
    return op->class ? class_main_base(op->class) : "";
}

bool inventory_describes(const Inventory *inventory, const char *qualified_name)
{
    return g_hash_table_contains(inventory->class_named, qualified_name) ||
           g_hash_table_contains(inventory->enum_named, qualified_name);
}

bool inventory_is_class(const Inventory *inventory, const char *qualified_name)
{
    return g_hash_table_contains(inventory->class_named, qualified_name) ||
           g_hash_table_contains(inventory->skipped_class_named, qualified_name) ||
           g_hash_table_contains(inventory->op_ancestors, qualified_name);
}

GPtrArray *inventory_other_names(const Inventory *inventory, const char *qualified_name)
{
    GPtrArray *names = g_ptr_array_new();
    const GPtrArray *aliases = g_hash_table_lookup(inventory->aliases_of, qualified_name);
    FOR_EACH (const Alias, alias, aliases)
        g_ptr_array_add(names, alias->qualified_name);
    return names;
}

GPtrArray *inventory_names_in(const Inventory *inventory, const Type *type)
{
    GPtrArray *names = g_ptr_array_new();
    g_autoptr(GPtrArray) parts = type_named_parts(type);
    FOR_EACH (const Type, part, parts) {
        Type plain = *part;
        plain.is_volatile = false;
        const char *text = type_value_text(&plain);
        void *name;
        if (g_hash_table_lookup_extended(inventory->class_named, text, &name, NULL) ||
            g_hash_table_lookup_extended(inventory->enum_named, text, &name, NULL) ||
            g_hash_table_lookup_extended(inventory->alias_named, text, &name, NULL))
            g_ptr_array_add(names, name);
    }
    return names;
}

bool inventory_check_whole(const Inventory *inventory, const char *name, GError **error)
{
    for (guint i = 0; i < inventory->document->records->len; i++) {
        const Record *record = inventory->document->records->pdata[i];
        if (record->errors->len)
            return fail(error, FAILURE_FILE,
                        "%s: $[%u].errors: %s failed to parse, so its ops would be taken for "
                        "removed; fix it and extract again",
                        name, i, record->filename);
    }
    return true;
}

static GPtrArray *main_names(const Inventory *inventory)
{
    GPtrArray *names = g_ptr_array_new();
    /* In a minimal document, only the base has its scopes. */
    FOR_EACH (const Op, op, inventory->ops)
        g_ptr_array_add(names,
                        (char *)(inventory->minimal ? op_main_base(op) : op->qualified_name));
    if (names->len)
        return names;
    FOR_EACH (const Class, class, inventory->classes)
        g_ptr_array_add(names, class->qualified_name);
    FOR_EACH (const Function, function, inventory->functions)
        g_ptr_array_add(names, function->qualified_name);
    return names;
}

char *inventory_main_namespace(const Inventory *inventory)
{
    g_autoptr(GHashTable) names_in = groups_new();
    g_autoptr(GPtrArray) names = main_names(inventory);
    char *main_namespace = NULL;
    guint most = 0;
    FOR_EACH (char, name, names) {
        g_autofree char *outermost = g_strndup(name, strcspn(name, ":<"));
        if (name[strlen(outermost)] != ':')
            continue;
        guint count = groups_add(names_in, outermost, name)->len;
        if (count > most) {
            most = count;
            text_replace(&main_namespace, g_steal_pointer(&outermost));
        }
    }
    return main_namespace;
}
