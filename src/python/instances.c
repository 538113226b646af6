#include "python/instances.h"

#include <string.h>

#include "model/names.h"
#include "python/trial.h"
#include "support/arrays.h"
#include "clang/query/driver.h"

enum {
    ARGUMENT_LIMIT = 3, /* of a template whose example leaves them to be deduced */
    TYPE_LIMIT = 12,    /* of the library's own that are tried for one template */
};

/* One template, while its instances are tried. */
typedef struct {
    const PythonModule *module;
    Trial *trial; /* or NULL */
    const Skipped *template;
    const Class *class; /* that it is a method of, or NULL */
} Search;

/* What to try */

static void add_type(const Search *search, GPtrArray *types, const Type *canonical,
                     const char *spelling)
{
    g_autoptr(PythonType) type = python_type_new(search->module, canonical, NULL, ROLE_ARGUMENT);
    python_type_require_bound(type);
    bool is_callback = canonical->kind == TYPE_POINTER && canonical->inner->kind == TYPE_FUNCTION;
    if (types->len < TYPE_LIMIT && (!type->obstacle || is_callback) &&
        !strings_contain(types, spelling))
        strings_add(types, spelling);
}

static void add_types_of(const Search *search, GPtrArray *types, const GPtrArray *functions)
{
    FOR_EACH (const Function, function, functions)
        FOR_EACH (const Variable, argument, function->args) {
            const Type *value = type_value(argument->canonical_type);
            if (strings_contain(argument->traits, TRAIT_INACCESSIBLE))
                continue;
            add_type(search, types, value, type_value_text(argument->type));
            FOR_EACH (const Type, part, value->arguments)
                if (part->kind == TYPE_NAMED)
                    add_type(search, types, part, type_value_text(part));
        }
}

/* Those that its class and its header pass around. */
static GPtrArray *neighbouring_types(const Search *search)
{
    GPtrArray *types = strings_new();
    if (search->class)
        add_types_of(search, types, search->class->methods);
    FOR_EACH (const Record, record,
              search->module->bound_types->catalog->inventory->document->records) {
        if (!g_ptr_array_find(record->skipped, search->template, NULL))
            continue;
        add_types_of(search, types, record->functions);
        FOR_EACH (const Class, class, record->classes)
            add_type(search, types, class->type, class->qualified_name);
    }
    return types;
}

static GPtrArray *common_types(G_GNUC_UNUSED const Search *search)
{
    GPtrArray *types = strings_new();
    strings_add(types, "int");
    strings_add(types, "double");
    strings_add(types, "std::string");
    return types;
}

/* An example has `int` for each type. */
static char *with_type(const char *example, size_t length, const char *type)
{
    GString *text = g_string_new_len(example, (gssize)length);
    name_replace(text, "int", type);
    return g_string_free(text, FALSE);
}

/* Where the example has the types of a call's arguments, or NULL. */
static const char *call_in(const Skipped *template)
{
    const char *example = template->kind == SKIPPED_CLASS ? NULL : template->example;
    const char *end = example && *example == '<' ? strstr(example, ">(") : NULL;
    return end ? end + 1 : example;
}

/* Such as "<int>" and "<int, int>". */
static GPtrArray *argument_lists(const Skipped *template, const char *type)
{
    GPtrArray *lists = strings_new();
    const char *example = template->example, *call = call_in(template);
    if (example && *example == '<')
        g_ptr_array_add(
            lists, with_type(example, call ? (size_t)(call - example) : strlen(example), type));
    g_autoptr(GString) list = g_string_new(type);
    for (int i = 0; i < ARGUMENT_LIMIT && !(example && template->kind == SKIPPED_CLASS); i++) {
        g_ptr_array_add(lists, g_strdup_printf("<%s>", list->str));
        g_string_append_printf(list, ", %s", type);
    }
    return lists;
}

/* Trying */

/* Takes `statement`. With no trial, the first instance is as good as any. */
static bool compiles(const Search *search, char *statement)
{
    TrialResult guess = search->trial ? TRIAL_FAILS : TRIAL_WORKS;
    TrialResult result =
        trial_ask(search->trial, NULL, search->template->qualified_name, guess, "%s", statement);
    g_free(statement);
    return result == TRIAL_WORKS;
}

static bool is_recorded(const Search *search, const char *instance)
{
    const Inventory *inventory = search->module->bound_types->catalog->inventory;
    const GPtrArray *methods = search->class ? search->class->methods : NULL;
    FOR_EACH (const Function, method, methods)
        if (g_str_equal(method->qualified_name, instance))
            return true;
    return g_hash_table_contains(inventory->class_named, instance) ||
           g_hash_table_contains(inventory->overloads_named, instance);
}

static char *instance_name(const Search *search, const char *list)
{
    const char *name = search->template->qualified_name;
    return g_strconcat(name, g_str_has_suffix(name, "<") ? " " : "", list, NULL);
}

static char *call_statement(const Search *search, const char *instance, const char *type)
{
    const char *call = call_in(search->template);
    g_autofree char *parameters = with_type(call, strlen(call), type);
    const Type *signature = type_take(g_strconcat("void ", parameters, NULL));
    g_autoptr(GPtrArray) values = strings_new();
    FOR_EACH (const Type, parameter, signature->arguments)
        g_ptr_array_add(values, g_strdup_printf(ASKED_VALUE "<%s>()", type_text(parameter)));
    g_autofree char *list = strings_join(values, ", ");
    return search->class ? g_strdup_printf(ASKED_VALUE "<%s &>().%s(%s);",
                                           search->class->qualified_name, instance, list)
                         : g_strdup_printf("%s(%s);", instance, list);
}

/* Overloads have no one address, so they are called. But --template is sure to tell them apart only
 * if they take the same, as a method and its const twin do. */
static bool needs_call(const Search *search)
{
    const Inventory *inventory = search->module->bound_types->catalog->inventory;
    const char *name = search->template->qualified_name;
    const GPtrArray *skipped =
        search->class ? g_hash_table_lookup(inventory->skipped_in, search->class->qualified_name)
                      : g_hash_table_lookup(inventory->skipped_overloads, name);
    guint twins = 0;
    FOR_EACH (const Skipped, other, skipped) {
        if (other->reason != REASON_TEMPLATE || !g_str_equal(other->qualified_name, name))
            continue;
        if (!other->example || g_strcmp0(other->example, search->template->example) != 0)
            return false;
        twins++;
    }
    return twins > 1;
}

/* A call would deduce what a short list leaves out, so there the longest counts. */
static char *try_type(const Search *search, const char *type)
{
    g_autoptr(GPtrArray) lists = argument_lists(search->template, type);
    g_autoptr(GPtrArray) instances = strings_new();
    FOR_EACH (const char, list, lists)
        g_ptr_array_add(instances, instance_name(search, list));
    bool is_class = search->template->kind == SKIPPED_CLASS;
    const char *named = NULL, *called = NULL;
    FOR_EACH (const char, instance, instances) {
        if (is_recorded(search, instance))
            return NULL;
        if (!named &&
            compiles(search, g_strdup_printf(is_class ? "(void)sizeof(%s);" : "auto address = &%s;",
                                             instance)))
            named = instance;
        if (needs_call(search) && compiles(search, call_statement(search, instance, type)))
            called = instance;
    }
    return g_strdup(named ? named : called);
}

/* One that a header gives a name of its own. */
static char *find_aliased(const Search *search)
{
    const Inventory *inventory = search->module->bound_types->catalog->inventory;
    FOR_EACH (const Alias, alias, inventory->aliases)
        if (type_is(type_parse(alias->target), search->template->qualified_name) &&
            !is_recorded(search, alias->target) &&
            compiles(search, g_strdup_printf("(void)sizeof(%s);", alias->target)))
            return g_strdup(alias->target);
    return NULL;
}

typedef GPtrArray *TypeSource(const Search *search);

static void propose(const PythonModule *module, Trial *trial, Omission *omission,
                    TypeSource *source)
{
    const Skipped *template = omission->template;
    g_autofree char *scope = name_scope(template->qualified_name);
    const Search search = {
        module, trial, template,
        g_hash_table_lookup(module->bound_types->catalog->inventory->class_named, scope)};
    g_autofree char *instance = find_aliased(&search);
    g_autoptr(GPtrArray) types = source(&search);
    FOR_EACH (const char, type, types)
        instance = instance ? instance : try_type(&search, type);
    const char *option = template->kind == SKIPPED_CLASS ? "--class" : "--template";
    remedy_clear(&omission->remedy);
    if (instance)
        omission->remedy =
            (Remedy){remedy_option(option, instance),
                     g_strdup("check that this is the instance that you want"), .is_blind = true};
    else
        omission->remedy.advice = g_strdup_printf(
            "name an instance with %s; none that was tried is sure to work", option);
}

static void propose_all(const PythonModule *module, Trial *trial, const GPtrArray *omissions,
                        TypeSource *source)
{
    FOR_EACH (Omission, omission, omissions)
        if (omission->template && !omission->remedy.options)
            propose(module, trial, omission, source);
}

void instances_propose(const PythonModule *module, const GPtrArray *omissions)
{
    static TypeSource *const sources[] = {common_types, neighbouring_types};
    const Trial *model = module->bound_types->options.trial;
    g_autoptr(Trial) trial = trial_is_exact(model) ? trial_fork(model) : NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++) {
        propose_all(module, trial, omissions, sources[i]);
        bool is_settled = true;
        if (trial && trial_run(trial, &is_settled, NULL) && !is_settled)
            propose_all(module, trial, omissions, sources[i]);
    }
}
