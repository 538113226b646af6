#include "analysis/init/proposals.h"

#include <string.h>

#include "analysis/init/outline.h"
#include "analysis/init/vocabulary.h"
#include "model/names.h"
#include "support/arrays.h"
#include "support/paths.h"
#include "support/text.h"

enum {
    OTHER_BASES_PROPOSED = 2,
    LARGE_FAMILY = 12,
};

static void add_declared(GArray *all, GHashTable *seen, Declared declared)
{
    if (g_hash_table_add(seen, (gpointer)declared.name))
        g_array_append_val(all, declared);
}

GArray *declared_in(const Document *document)
{
    GArray *all = g_array_new(FALSE, FALSE, sizeof(Declared));
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Record, record, document->records) {
        if (record->is_unrequested)
            continue;
        FOR_EACH (const Class, op, record->ops)
            add_declared(all, seen,
                         (Declared){op->qualified_name, op->ancestors, .record = record});
        FOR_EACH (const Function, function, record->functions)
            add_declared(
                all, seen,
                (Declared){function->qualified_name, .record = record, .is_function = true});
        /* A function that is only a template comes last, as its overloads say more. */
        for (int of_templates = 0; of_templates <= 1; of_templates++)
            FOR_EACH (const Skipped, skipped, record->skipped) {
                bool is_function = skipped->kind == SKIPPED_FUNCTION;
                bool is_excepted = skipped->reason == REASON_EXCEPTION;
                if ((is_function || skipped->kind == SKIPPED_CLASS) &&
                    (skipped->reason == REASON_TEMPLATE) == of_templates)
                    add_declared(all, seen,
                                 (Declared){skipped->qualified_name, skipped->ancestors, record,
                                            is_excepted ? skipped->otherwise : skipped->reason,
                                            is_function, is_excepted});
            }
    }
    return all;
}

bool declared_derives_from(const Declared *class, const char *base)
{
    FOR_EACH (const Ancestor, ancestor, class->ancestors) {
        g_autofree char *template = name_without_arguments(ancestor->name);
        if (g_str_equal(ancestor->name, base) || g_str_equal(template, base))
            return true;
    }
    return false;
}

/* A template's ancestors have no arguments, so a class and a template look alike there. */
bool declared_has_template_base(const Declared *template, const char *base)
{
    g_autoptr(GString) text = source_text(template->record->filename);
    g_autofree char *name = g_regex_escape_string(name_last_part(base), -1);
    g_autofree char *pattern = g_strdup_printf("\\b%s\\s*<", name);
    return text && g_regex_match_simple(pattern, text->str, G_REGEX_RAW, 0);
}

char *usual_scope(const GPtrArray *names)
{
    g_autoptr(GHashTable) by_scope = groups_new();
    char *usual = g_strdup("");
    FOR_EACH (char, name, names) {
        g_autofree char *scope = name_scope(name);
        for (; *scope; text_replace(&scope, name_scope(scope)))
            if (groups_add(by_scope, scope, name)->len * 10 >= names->len * 9 &&
                strlen(scope) > strlen(usual))
                text_replace(&usual, g_strdup(scope));
    }
    return usual;
}

/* Some of what the headers declare. */
typedef struct {
    GPtrArray *names;    /* char *, borrowed */
    GHashTable *headers; /* Record */
} Tally;

static Tally tally_new(void)
{
    return (Tally){g_ptr_array_new(), g_hash_table_new(NULL, NULL)};
}

static void tally_add(Tally *tally, const Declared *declared)
{
    g_ptr_array_add(tally->names, (gpointer)declared->name);
    g_hash_table_add(tally->headers, (gpointer)declared->record);
}

static void tally_clear(Tally *tally)
{
    g_ptr_array_unref(tally->names);
    g_hash_table_unref(tally->headers);
}

/* What derives from one base. */
typedef struct {
    char *base;
    Tally classes, templates;
    bool is_template; /* the base itself, as its templates use it */
    bool is_named;    /* as a base of ops would be */
    guint distance;   /* the sum of its places among its members' ancestors */
} Family;

static void family_free(Family *family)
{
    g_free(family->base);
    tally_clear(&family->classes);
    tally_clear(&family->templates);
    g_free(family);
}

/* The templates count where --base can give them their arguments. */
static const Tally *members_of(const Family *family)
{
    bool of_templates =
        family->is_template && family->templates.names->len > family->classes.names->len;
    return of_templates ? &family->templates : &family->classes;
}

static guint size_of(const Family *family)
{
    return members_of(family)->names->len;
}

typedef struct {
    char *home;          /* the name of the headers' folder, or of the only header */
    bool is_home_of_ops; /* by that name or the one above it */
    Tally classes, templates, functions, everything;
    GPtrArray *families; /* Family, the largest first */
} Census;

static void census_clear(Census *census)
{
    g_free(census->home);
    tally_clear(&census->classes);
    tally_clear(&census->templates);
    tally_clear(&census->functions);
    tally_clear(&census->everything);
    g_ptr_array_unref(census->families);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Census, census_clear)

static void find_home(Census *census, const Document *document)
{
    g_autofree char *home = NULL;
    FOR_EACH (const Record, record, document->records) {
        if (!home)
            home = g_strdup(record->filename);
        while (!record->is_unrequested && !path_is_within(record->filename, home) &&
               path_go_up(&home))
            continue;
    }
    census->home = g_path_get_basename(home ? home : "");
    g_strdelimit(census->home, ".", '\0');
    g_autofree char *above = home && path_go_up(&home) ? g_path_get_basename(home) : g_strdup("");
    census->is_home_of_ops = home_likeness(census->home) > 0 || op_likeness(above) >= 1;
}

static void join_families(Census *census, GHashTable *by_base, const Declared *class)
{
    g_autoptr(GHashTable) joined = g_hash_table_new(NULL, NULL);
    bool is_template = class->reason == REASON_TEMPLATE;
    FOR_EACH (const Ancestor, ancestor, class->ancestors) {
        g_autofree char *base = name_without_arguments(ancestor->name);
        if (name_is_within(base, "std") || strpbrk(base, "<("))
            continue;
        Family *family = g_hash_table_lookup(by_base, base);
        if (!family) {
            family = g_new(Family, 1);
            *family = (Family){g_strdup(base), tally_new(), tally_new(),
                               .is_named = op_likeness(base) > 0 || end_alike(base, census->home)};
            g_ptr_array_add(census->families, family);
            g_hash_table_insert(by_base, family->base, family);
        }
        if (!g_hash_table_add(joined, family))
            continue;
        family->distance += g_hash_table_size(joined);
        tally_add(is_template ? &family->templates : &family->classes, class);
        if (is_template && !family->is_template)
            family->is_template = declared_has_template_base(class, base);
    }
}

/* Of two bases with the same members, the nearer one says more. */
static int compare_families(gconstpointer first, gconstpointer second)
{
    const Family *a = *(Family *const *)first, *b = *(Family *const *)second;
    if (size_of(a) != size_of(b))
        return size_of(a) > size_of(b) ? -1 : 1;
    return (a->distance > b->distance) - (a->distance < b->distance);
}

static Census take_census(const Document *document)
{
    Census census = {NULL,        false,       tally_new(),          tally_new(),
                     tally_new(), tally_new(), ARRAY_OF(family_free)};
    find_home(&census, document);
    g_autoptr(GArray) all = declared_in(document);
    g_autoptr(GHashTable) by_base = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) classes = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH_VALUE (const Declared, declared, all)
        if (!declared->is_function)
            g_hash_table_add(classes, (gpointer)declared->name);
    FOR_EACH_VALUE (const Declared, declared, all) {
        g_autofree char *scope = name_scope(declared->name);
        g_autofree char *outer = name_without_arguments(scope);
        if (g_hash_table_contains(classes, outer) || declared->reason == REASON_INACCESSIBLE ||
            name_is_within(declared->name, "std"))
            continue;
        tally_add(&census.everything, declared);
        bool is_template = declared->reason == REASON_TEMPLATE;
        if (declared->is_function) {
            if (!is_template && !g_str_has_prefix(name_last_part(declared->name), "operator"))
                tally_add(&census.functions, declared);
        } else if (declared->reason != REASON_ABSTRACT &&
                   !declared_derives_from(declared, "std::exception")) {
            tally_add(is_template ? &census.templates : &census.classes, declared);
            join_families(&census, by_base, declared);
        }
    }
    g_ptr_array_sort(census.families, compare_families);
    return census;
}

/* The largest, unless one that is nearly as large has a telling name: a base such as Observable
 * or Object takes in more than the ops. */
static const Family *likeliest_family(const Census *census)
{
    const Family *largest = census->families->len ? census->families->pdata[0] : NULL;
    FOR_EACH (const Family, family, census->families)
        if (family->is_named && size_of(family) && size_of(family) * 4 >= size_of(largest) * 3)
            return family;
    return largest && size_of(largest) ? largest : NULL;
}

/* Whether the family is what these headers are there for. */
static bool prevails(const Census *census, const Family *family)
{
    const Tally *members = members_of(family);
    const Tally *peers = members == &family->templates ? &census->templates : &census->classes;
    guint count = members->names->len, headers = g_hash_table_size(members->headers);
    guint all_headers =
        MAX(g_hash_table_size(peers->headers), g_hash_table_size(census->functions.headers));
    bool is_expected = census->is_home_of_ops && family->is_named;
    bool is_widespread = headers * 3 >= all_headers * (is_expected ? 1 : 2);
    /* Generated ops often lie all in one header, among headers of utilities. */
    if (family->is_named && count >= LARGE_FAMILY && count * 3 >= peers->names->len)
        return true;
    return is_widespread && (count * 3 >= peers->names->len || headers >= 4) &&
           (count > 1 || is_expected);
}

static void proposal_free(Proposal *proposal)
{
    g_free(proposal->value);
    g_free(proposal->evidence);
    g_free(proposal);
}

/* It takes over the strings. */
static void propose(GPtrArray *proposals, const char *key, char *value, char *evidence)
{
    Proposal *proposal = g_new(Proposal, 1);
    proposal->key = key;
    proposal->value = value;
    proposal->evidence = evidence;
    g_ptr_array_add(proposals, proposal);
}

static void propose_base(GPtrArray *proposals, const Family *family)
{
    guint count = size_of(family);
    bool of_templates = members_of(family) == &family->templates;
    const char *noun = of_templates ? "class template" : count == 1 ? "class" : "classe";
    propose(proposals, "base", g_strconcat(family->base, of_templates ? USUAL_ARGUMENT : "", NULL),
            g_strdup_printf("%u %s%s derive%s from %s", count, noun, plural(count),
                            count == 1 ? "s" : "", family->base));
}

static void propose_other_bases(GPtrArray *proposals, const Census *census, const Family *best)
{
    guint count = 0, last_size = best ? size_of(best) : 0;
    FOR_EACH (const Family, family, census->families) {
        if (!best || size_of(family) == last_size || size_of(family) == size_of(best) ||
            size_of(family) * 8 < size_of(best) || size_of(family) < 2)
            continue;
        propose_base(proposals, family);
        last_size = size_of(family);
        if (++count == OTHER_BASES_PROPOSED)
            return;
    }
}

static const char *scope_in_words(const char *scope)
{
    return *scope ? scope : "the global namespace";
}

static const Tally *classes_or_functions(const Census *census)
{
    guint of_classes = g_hash_table_size(census->classes.headers);
    guint of_functions = g_hash_table_size(census->functions.headers);
    bool has_more_functions = of_functions != of_classes
                                  ? of_functions > of_classes
                                  : census->functions.names->len > census->classes.names->len;
    return has_more_functions ? &census->functions : &census->classes;
}

static void propose_pattern(GPtrArray *proposals, const Census *census)
{
    const Tally *tally = classes_or_functions(census);
    g_autofree char *scope = usual_scope(tally->names);
    guint count = 0;
    FOR_EACH (const char, name, tally->names)
        count += name_is_within(name, scope);
    if (!count)
        return;
    const char *noun = tally == &census->functions ? (count == 1 ? "function is" : "functions are")
                       : count == 1                ? "class or struct is"
                                                   : "classes and structs are";
    propose(proposals, "op", g_strconcat(scope, *scope ? "::*" : "*", NULL),
            g_strdup_printf("%u %s in %s", count, noun, scope_in_words(scope)));
}

static void propose_api(GPtrArray *proposals, const Census *census)
{
    g_autoptr(GHashTable) by_scope = groups_new();
    g_autofree char *usual = NULL;
    guint most = 0;
    FOR_EACH (char, name, census->everything.names) {
        g_autofree char *scope = name_outermost_scope(name);
        guint count = groups_add(by_scope, scope, name)->len;
        if (count > most)
            text_replace(&usual, g_steal_pointer(&scope));
        most = MAX(most, count);
    }
    if (usual)
        propose(proposals, "api", g_strdup(*usual ? usual : "::"),
                g_strdup_printf("%s has %u %s, as a plain library", scope_in_words(usual), most,
                                most == 1 ? "class or function" : "classes and functions"));
}

GPtrArray *proposals_for(const Document *document)
{
    GPtrArray *proposals = ARRAY_OF(proposal_free);
    g_auto(Census) census = take_census(document);
    const Family *family = likeliest_family(&census);
    g_autofree char *scope = usual_scope(classes_or_functions(&census)->names);
    bool by_base = family && prevails(&census, family);
    bool by_pattern = !by_base && (census.is_home_of_ops || home_likeness(scope) > 0);
    if (by_pattern)
        propose_pattern(proposals, &census);
    else if (!by_base)
        propose_api(proposals, &census);
    if (family)
        propose_base(proposals, family);
    propose_other_bases(proposals, &census, family);
    if (!by_pattern)
        propose_pattern(proposals, &census);
    if (by_pattern || by_base)
        propose_api(proposals, &census);
    return proposals;
}

static char *signature_of(const Function *function)
{
    GString *signature = g_string_new(NULL);
    FOR_EACH (const Variable, argument, function->args)
        g_string_append_printf(signature, "%s %s,", argument->type->spelling, argument->name);
    return g_string_free(signature, FALSE);
}

static guint count_signatures(const GPtrArray *functions)
{
    g_autoptr(GHashTable) signatures = string_set_new();
    FOR_EACH (const Function, function, functions)
        if (function->args->len)
            g_hash_table_add(signatures, signature_of(function));
    return g_hash_table_size(signatures);
}

static guint count_scopes(const GPtrArray *methods)
{
    g_autoptr(GHashTable) classes = g_hash_table_new(NULL, NULL);
    FOR_EACH (const Function, method, methods)
        g_hash_table_add(classes, (gpointer)method->scope);
    return g_hash_table_size(classes);
}

static bool may_build(const Function *method)
{
    if (method->is_const || method->is_factory || !method->args->len)
        return false;
    return suggests_building(method->name) ||
           (g_str_equal(method->return_type->spelling, "void") && !method->is_virtual &&
            !suggests_running(method->name));
}

/* A builder is a method that most ops have, and that tells them apart better than their
 * constructors do. */
const char *propose_builder(const Document *document)
{
    g_autoptr(GHashTable) by_name = groups_new();
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GPtrArray) makers = g_ptr_array_new();
    guint ops = 0;
    FOR_EACH (const Record, record, document->records)
        FOR_EACH (const Class, op, record->ops) {
            ops++;
            g_ptr_array_extend_and_steal(makers, class_makers(op));
            FOR_EACH (Function, method, op->methods)
                if (may_build(method) && groups_add(by_name, method->name, method)->len == 1)
                    g_ptr_array_add(names, method->name);
        }
    const char *best = NULL;
    guint most = count_signatures(makers);
    FOR_EACH (const char, name, names) {
        const GPtrArray *methods = g_hash_table_lookup(by_name, name);
        guint signatures = count_signatures(methods), owners = count_scopes(methods);
        if (owners * 2 >= ops && signatures > most && signatures >= MIN(ops, 2) &&
            (suggests_building(name) || signatures > 2)) {
            best = name;
            most = signatures;
        }
    }
    return best;
}
