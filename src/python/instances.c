#include "python/instances.h"

#include <string.h>

#include "model/names.h"
#include "python/prospects.h"
#include "python/trial.h"
#include "support/arrays.h"
#include "support/text.h"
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
    Prospect best;
    char *instance; /* that has that prospect */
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
    else if (example) /* all may have defaults */
        strings_add(lists, "<>");
    g_autoptr(GString) list = g_string_new(type);
    for (int i = 0; i < ARGUMENT_LIMIT && !(example && template->kind == SKIPPED_CLASS); i++) {
        g_ptr_array_add(lists, g_strdup_printf("<%s>", list->str));
        g_string_append_printf(list, ", %s", type);
    }
    return lists;
}

/* Trying */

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

/* Takes the prospect. Of equals, the first is kept. */
static void consider(Search *search, const char *instance, Prospect prospect)
{
    bool is_better = prospect.kind > search->best.kind;
    prospect_clear(is_better ? &search->best : &prospect);
    if (is_better) {
        search->best = prospect;
        text_replace(&search->instance, g_strdup(instance));
    }
}

static void try_class(Search *search, const char *instance)
{
    TrialResult guess = trial_is_exact(search->trial) ? TRIAL_FAILS : TRIAL_WORKS;
    if (trial_ask(search->trial, NULL, instance, guess, "(void)sizeof(%s);", instance) !=
        TRIAL_WORKS)
        return;
    g_autoptr(PythonType) type =
        python_type_new(search->module, type_parse(instance), NULL, ROLE_RESULT);
    Remedy remedy = remedy_for_type(search->module, type);
    consider(search, instance,
             (Prospect){remedy.options ? PROSPECT_BOUND : PROSPECT_NONE, remedy, NULL});
}

/* The address of a name that is overloaded may be that of another template's instance. */
static Function *callee_by_address(const Search *search, const char *instance)
{
    Function *callee = prospect_find(search->module, instance);
    const Location *place = &search->template->location;
    return callee && callee->location.line >= place->line &&
                   callee->location.line <= place->end_line
               ? callee
               : NULL;
}

static void try_function(Search *search, const char *instance, Function *callee)
{
    g_autofree char *option = remedy_option("--template", instance);
    consider(search, instance,
             trial_is_exact(search->trial)
                 ? prospect_of(search->module, search->class, callee, option)
                 : (Prospect){PROSPECT_BOUND, {.options = g_steal_pointer(&option)}, NULL});
}

/* A call would deduce what a short list leaves out, so there the longest counts. */
static void try_type(Search *search, const char *type)
{
    g_autoptr(GPtrArray) lists = argument_lists(search->template, type);
    g_autofree char *called = NULL;
    Function *callee = NULL;
    FOR_EACH (const char, list, lists) {
        g_autofree char *instance = instance_name(search, list);
        if (search->best.kind == PROSPECT_BOUND || is_recorded(search, instance))
            return;
        if (search->template->kind == SKIPPED_CLASS) {
            try_class(search, instance);
            continue;
        }
        try_function(search, instance, callee_by_address(search, instance));
        g_autofree char *call = needs_call(search) ? call_statement(search, instance, type) : NULL;
        if (call && trial_callee(search->trial, instance, call)) {
            callee = trial_callee(search->trial, instance, call);
            text_replace(&called, g_steal_pointer(&instance));
        }
    }
    if (called)
        try_function(search, called, callee);
}

/* Those that a header gives a name of their own. */
static void try_aliased(Search *search)
{
    const Inventory *inventory = search->module->bound_types->catalog->inventory;
    FOR_EACH (const Alias, alias, inventory->aliases)
        if (type_is(type_parse(alias->target), search->template->qualified_name) &&
            !is_recorded(search, alias->target))
            try_class(search, alias->target);
}

static Remedy remedy_from(const Search *search)
{
    const char *option = search->template->kind == SKIPPED_CLASS ? "--class" : "--template";
    const char *more = search->best.remedy.advice;
    if (search->best.kind == PROSPECT_NONE)
        return (Remedy){
            .advice = g_strdup_printf(
                "name an instance with %s; none that was tried is sure to work", option)};
    if (search->best.kind == PROSPECT_LEFT_OUT)
        return (Remedy){.advice = g_strdup_printf(
                            "name an instance with %s, though %s would be left out too: %s", option,
                            search->instance, search->best.reason)};
    return (Remedy){g_strdup(search->best.remedy.options),
                    g_strconcat("check that this is the instance that you want",
                                more ? HINT_BREAK : NULL, more, NULL),
                    .is_blind = true};
}

void instance_propose(const PythonModule *module, Omission *omission)
{
    static const char *const common_types[] = {"int", "double", "std::string"};
    const BoundTypes *bound_types = module->bound_types;
    g_autofree char *scope = name_scope(omission->skipped->qualified_name);
    Search search = {module, bound_types->options.trial, omission->skipped,
                     .class =
                         g_hash_table_lookup(bound_types->catalog->inventory->class_named, scope)};
    try_aliased(&search);
    for (size_t i = 0; i < G_N_ELEMENTS(common_types); i++)
        try_type(&search, common_types[i]);
    /* Where `data<int>` compiles, `data<Device>` would be bound, but would read numbers as objects.
     */
    g_autoptr(GPtrArray) types =
        search.best.kind == PROSPECT_NONE ? neighbouring_types(&search) : NULL;
    FOR_EACH (const char, type, types)
        try_type(&search, type);
    remedy_clear(&omission->remedy);
    omission->remedy = remedy_from(&search);
    prospect_clear(&search.best);
    g_free(search.instance);
}
