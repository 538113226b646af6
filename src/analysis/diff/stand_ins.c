#include "analysis/diff/stand_ins.h"

#include <string.h>

#include "model/names.h"
#include "model/standard_types.h"
#include "python/bound_types.h"
#include "support/arrays.h"

enum {
    NESTING_LIMIT = 64 /* of bases and fields, which only a made-up document reaches */
};

typedef struct {
    char *name;
    const Class *class; /* or NULL */
    const GPtrArray *ancestors;
    const char *qualified_name; /* as those know it */
    bool is_old, is_begun;
} StandIn;

struct StandIns {
    const Inventory *old, *new;
    const Renaming *renaming; /* that of the latest call */
    GHashTable *for_type;     /* the text of a named type -> StandIn */
    GHashTable *translated;   /* a whole Type -> the Type that stands in for it */
    GHashTable *named;        /* its own name -> StandIn */
    GQueue undefined;         /* StandIn */
    GPtrArray *includes;      /* char * */
    GString *declarations, *definitions;
    Header header;
    Request request;
    Results *results;
};

static void stand_in_free(StandIn *stand_in)
{
    g_free(stand_in->name);
    g_free(stand_in);
}

StandIns *stand_ins_new(const Inventory *old, const Inventory *new, Limits limits,
                        Observer observer)
{
    StandIns *all = g_new(StandIns, 1);
    *all = (StandIns){
        .old = old,
        .new = new,
        .for_type =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)stand_in_free),
        .translated = g_hash_table_new(NULL, NULL),
        .named = g_hash_table_new(g_str_hash, g_str_equal),
        .includes = strings_new(),
        .declarations = g_string_new(NULL),
        .definitions = g_string_new(NULL),
        .header = {"/dev/null", "/dev/null", strings_new()},
        .request = {g_ptr_array_new(), .selection.root = "/", .jobs = 1, .limits = limits,
                    .observer = observer},
    };
    g_ptr_array_add(all->request.headers, &all->header);
    all->results = results_new(NULL, &all->request);
    return all;
}

void stand_ins_free(StandIns *all)
{
    results_free(all->results);
    g_ptr_array_unref(all->request.headers);
    g_ptr_array_unref(all->header.flags);
    g_string_free(all->definitions, TRUE);
    g_string_free(all->declarations, TRUE);
    g_ptr_array_unref(all->includes);
    g_queue_clear(&all->undefined);
    g_hash_table_unref(all->named);
    g_hash_table_unref(all->translated);
    g_hash_table_unref(all->for_type);
    g_free(all);
}

/* Types */

static bool is_number(const char *text)
{
    return *text && !text[strspn(text, G_CSET_DIGITS)];
}

/* NULL for a type that needs a stand-in, as one with an allocator or a deleter of its own does. */
static const char *standard_header(const Type *type)
{
    static const struct {
        const char *name, *header;
        guint most_arguments;
    } headers[] = {
        {"std::array", "array", 2},
        {"std::basic_string", "string", 1},
        {"std::basic_string_view", "string_view", 1},
        {"std::chrono::duration", "chrono", 2},
        {"std::complex", "complex", 1},
        {"std::deque", "deque", 1},
        {"std::function", "functional", 1},
        {"std::initializer_list", "initializer_list", 1},
        {"std::list", "list", 1},
        {"std::map", "map", 2},
        {"std::optional", "optional", 1},
        {"std::pair", "utility", 2},
        {"std::ratio", "ratio", 2},
        {"std::reference_wrapper", "functional", 1},
        {"std::set", "set", 1},
        {"std::shared_ptr", "memory", 1},
        {"std::span", "span", 2},
        {"std::string", "string", 0},
        {"std::string_view", "string_view", 0},
        {"std::tuple", "tuple", G_MAXUINT},
        {"std::unique_ptr", "memory", 1},
        {"std::variant", "variant", G_MAXUINT},
        {"std::vector", "vector", 1},
        {"std::weak_ptr", "memory", 1},
    };
    FOR_EACH (const Type, argument, type->arguments)
        if (argument->kind == TYPE_OPAQUE && !is_number(argument->name))
            return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(headers); i++)
        if (type_is(type, headers[i].name))
            return (type->arguments ? type->arguments->len : 0) <= headers[i].most_arguments
                       ? headers[i].header
                       : NULL;
    return NULL;
}

static bool stands_for_itself(StandIns *all, const Type *type)
{
    if (type->kind == TYPE_OPAQUE || type->kind == TYPE_ARRAY)
        return is_number(type->name) || (type->kind == TYPE_ARRAY && !*type->name);
    if (type->kind != TYPE_NAMED)
        return type->kind != TYPE_MEMBER_POINTER && (type->kind != TYPE_FUNCTION || !*type->name);
    const char *header = standard_header(type);
    if (header && !strings_contain(all->includes, header))
        strings_add(all->includes, header);
    const StandardType *standard = standard_type(type);
    return header || type_is(type, "void") || type_is(type, "decltype(nullptr)") ||
           (standard->digits && !(standard->traits & STD_EXTENSION));
}

static char *drop_scopes(const char *name, G_GNUC_UNUSED const char *rest, G_GNUC_UNUSED void *data)
{
    return g_strdup(name_last_part(name));
}

/* Returns whether the inventory knows of such a class. */
static bool find_class(StandIn *stand_in, const Inventory *inventory, const char *name)
{
    const Class *class = g_hash_table_lookup(inventory->class_named, name);
    const Skipped *skipped = g_hash_table_lookup(inventory->skipped_class_named, name);
    if (!class && !skipped)
        return false;
    stand_in->class = class;
    stand_in->ancestors = class ? class->ancestors : skipped->ancestors;
    stand_in->qualified_name = class ? class->qualified_name : skipped->qualified_name;
    return true;
}

static void declare(StandIns *all, StandIn *stand_in, const char *text)
{
    const char *name = renaming_find(all->renaming, text);
    const Enum *enumeration = name ? g_hash_table_lookup(all->new->enum_named, name)
                                   : g_hash_table_lookup(all->old->enum_named, text);
    if (enumeration) {
        g_string_append_printf(all->declarations, "enum %s%s : int {};\n",
                               enumeration->scoped ? "class " : "", stand_in->name);
        return;
    }
    if (!name || !find_class(stand_in, all->new, name))
        stand_in->is_old = find_class(stand_in, all->old, text);
    g_string_append_printf(all->declarations, "struct %s;\n", stand_in->name);
    g_hash_table_insert(all->named, stand_in->name, stand_in);
    g_queue_push_tail(&all->undefined, stand_in);
}

static const StandIn *stand_in_named(StandIns *all, const Type *type)
{
    Type plain = *type;
    plain.is_const = plain.is_volatile = false;
    /* The script and opextract differ in how they qualify a name. */
    g_autofree char *text = all->old->minimal || all->new->minimal
                                ? names_rewrite(type_text(&plain), drop_scopes, NULL)
                                : g_strdup(type_text(&plain));
    StandIn *stand_in = g_hash_table_lookup(all->for_type, text);
    if (stand_in)
        return stand_in;
    stand_in = g_new0(StandIn, 1);
    stand_in->name = g_strdup_printf("T%u", g_hash_table_size(all->for_type));
    declare(all, stand_in, text);
    g_hash_table_insert(all->for_type, g_steal_pointer(&text), stand_in);
    return stand_in;
}

static const Type *translate(StandIns *all, const Type *type)
{
    if (!stands_for_itself(all, type))
        return type_parse(type_text(
            &(Type){.is_const = type->is_const, .name = stand_in_named(all, type)->name}));
    Type copy = *type;
    g_autoptr(GPtrArray) arguments = copy.arguments = type->arguments ? g_ptr_array_new() : NULL;
    FOR_EACH (const Type, argument, type->arguments)
        g_ptr_array_add(arguments, (Type *)translate(all, argument));
    copy.inner = type->inner ? translate(all, type->inner) : NULL;
    return type_parse(type_text(&copy));
}

/* Classes */

static const Type *translate_within(StandIns *all, const StandIn *owner, const char *canonical)
{
    return translate(all, type_take((owner->is_old ? renaming_of_old
                                                   : renaming_of_new)(all->renaming, canonical)));
}

static void define(StandIns *all, StandIn *stand_in, guint depth);

/* For a base or a field, which must be complete. */
static const Type *translate_whole(StandIns *all, const StandIn *owner, const char *canonical,
                                   guint depth)
{
    const Type *type = translate_within(all, owner, canonical);
    g_autoptr(GPtrArray) parts = type_named_parts(type);
    FOR_EACH (const Type, part, parts) {
        StandIn *stand_in = g_hash_table_lookup(all->named, part->name);
        if (stand_in && depth < NESTING_LIMIT)
            define(all, stand_in, depth + 1);
    }
    return type;
}

/* A template that takes a shared_ptr takes one to a derived class too. */
static void print_template_conversion(GString *out, const char *name, const Type *from)
{
    if (type_is(from, "std::shared_ptr") && type_first_argument(from))
        g_string_append_printf(out,
                               " template <class T, class = decltype(%s(std::shared_ptr<T>()))>"
                               " %s(const std::shared_ptr<T> &);",
                               from->spelling, name);
    else
        g_string_append_printf(out, " template <int = 0> %s(%s);", name, from->spelling);
}

static void print_members(GString *out, StandIns *all, const StandIn *stand_in, guint depth)
{
    const Class *class = stand_in->class;
    const char *name = stand_in->name;
    guint tag = 0; /* two of them may differ only in what is left out here */
    FOR_EACH (const Function, constructor, class->constructors) {
        const Variable *first =
            constructor_converts(constructor) ? constructor->args->pdata[0] : NULL;
        if (first)
            g_string_append_printf(
                out, " %s(%s, char (*)[%u] = 0);", name,
                translate_within(all, stand_in, first->canonical_type->spelling)->spelling, ++tag);
    }
    FOR_EACH (const char, from, class->converts_from)
        print_template_conversion(out, name, translate_within(all, stand_in, from));
    FOR_EACH (const Function, method, class->methods)
        if (method_is_conversion(method) && !method->is_explicit)
            g_string_append_printf(
                out, " operator same<%s>()%s;",
                translate_within(all, stand_in, method->canonical_return_type->spelling)->spelling,
                method->is_const ? " const" : "");
    FOR_EACH (const Variable, field, class->fields)
        if (!field->is_static && strings_contain(class->traits, TRAIT_AGGREGATE))
            g_string_append_printf(
                out, " same<%s> field%u;",
                translate_whole(all, stand_in, field->canonical_type->spelling, depth)->spelling,
                ++tag);
}

static void define(StandIns *all, StandIn *stand_in, guint depth)
{
    if (stand_in->is_begun)
        return;
    stand_in->is_begun = true;
    g_autoptr(GString) text = g_string_new(NULL);
    FOR_EACH (const Ancestor, ancestor, stand_in->ancestors)
        if (g_str_equal(ancestor->base_of, stand_in->qualified_name))
            g_string_append_printf(text, "%s %s", text->len ? "," : " :",
                                   translate_whole(all, stand_in, ancestor->name, depth)->spelling);
    g_string_append(text, " {");
    if (stand_in->class)
        print_members(text, all, stand_in, depth);
    g_string_append_printf(all->definitions, "struct %s%s };\n", stand_in->name, text->str);
}

const Type *stand_in_for(StandIns *all, const Renaming *renaming, const Type *type)
{
    const Type *translated = g_hash_table_lookup(all->translated, type);
    if (translated)
        return translated;
    all->renaming = renaming;
    translated = translate(all, type);
    g_hash_table_insert(all->translated, (Type *)type, (Type *)translated);
    while (all->undefined.length)
        define(all, g_queue_pop_head(&all->undefined), 0);
    return translated;
}

/* Queries */

UseResult stand_ins_ask(StandIns *all, const char *code)
{
    UseResult result = result_of_code(all->results, (Home){0}, code);
    result.code = NULL;
    return result;
}

bool stand_ins_have_queries(const StandIns *all)
{
    return results_count_new(all->results) > 0;
}

bool stand_ins_gather(StandIns *all, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    FOR_EACH (const char, header, all->includes)
        g_string_append_printf(text, "#include <%s>\n", header);
    g_string_append_printf(text, "template <class T> using same = T;\n%s%s", all->declarations->str,
                           all->definitions->str);
    if (strings_contain(all->includes, "span") && !all->header.flags->len)
        strings_add(all->header.flags, "-std=c++2a");
    return results_gather(all->results, text->str, error);
}
