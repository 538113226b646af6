/* A setter's body is not parsed, so the field behind it is found by its name. */
#include "clang/read/options.h"

#include "support/arrays.h"
#include "support/text.h"
#include "clang/cursor.h"
#include "clang/read/parameters.h"

/* The name less what tells a field from its setter, in one case: "stride" for stride_, m_stride,
 * mStride, set_stride and withStride. */
static char *stem_of(const char *name)
{
    static const char *const prefixes[] = {"m", "set", "with", "Set", "With"};
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++) {
        if (!g_str_has_prefix(name, prefixes[i]))
            continue;
        const char *rest = name + strlen(prefixes[i]);
        if ((*rest == '_' && rest[1]) || g_ascii_isupper(*rest)) {
            name = rest;
            break;
        }
    }
    GString *stem = g_string_new(NULL);
    for (; *name; name++)
        if (*name != '_')
            g_string_append_c(stem, g_ascii_tolower(*name));
    return g_string_free(stem, FALSE);
}

static bool have_one_stem(const char *a, const char *b)
{
    g_autofree char *first = stem_of(a);
    g_autofree char *second = stem_of(b);
    return *first && g_str_equal(first, second);
}

static bool is_setter(const Class *class, const Function *method)
{
    const Type *result = method->canonical_return_type;
    if (method->is_static || method->args->len != 1 ||
        type_passing(result) != PASSED_BY_REFERENCE || g_str_has_prefix(method->name, "operator"))
        return false;
    /* A base may return the class that derives from it, which is then its template's argument. */
    FOR_EACH (const Type, argument, type_parse(class->qualified_name)->arguments)
        if (type_same_value(argument, result))
            return true;
    return g_str_equal(type_value_text(result), class->qualified_name);
}

/* Null if there is none. */
static CXCursor field_behind(const GArray *members, const Function *setter)
{
    FOR_EACH_VALUE (const CXCursor, member, members) {
        g_autofree char *name = member->kind == CXCursor_FieldDecl ? cursor_name(*member) : NULL;
        if (name && have_one_stem(name, setter->name))
            return *member;
    }
    return clang_getNullCursor();
}

/* That tells an option whose field is out of sight from a method such as append(). */
static bool has_getter(const Class *class, const Function *setter)
{
    FOR_EACH (const Function, method, class->methods)
        if (!method->args->len &&
            have_one_stem(method->name +
                              (g_str_has_prefix(method->name, "get") ? strlen("get") : 0),
                          setter->name))
            return true;
    return false;
}

static void copy_default(Variable *option, const Variable *from)
{
    option->has_default = from && from->has_default;
    text_replace(&option->default_text, g_strdup(from ? from->default_text : ""));
    text_replace(&option->qualified_default, g_strdup(from ? from->qualified_default : NULL));
    text_replace(&option->default_value.text, g_strdup(from ? from->default_value.text : NULL));
    option->default_value.kind = from ? from->default_value.kind : CONSTANT_NONE;
}

static const Variable *argument_for(const Function *constructor, const Variable *option)
{
    FOR_EACH (const Variable, argument, constructor->args)
        if (have_one_stem(argument->name, option->name))
            return argument;
    return NULL;
}

/* What the constructors take decides, whatever the field starts with. */
static void apply_constructors(const Class *class, Variable *option)
{
    const Variable *optional = NULL;
    guint taking = 0;
    FOR_EACH (const Function, constructor, class->constructors) {
        const Variable *argument = argument_for(constructor, option);
        taking += argument != NULL;
        optional = !optional && argument && argument->has_default ? argument : optional;
    }
    if (!taking || taking < class->constructors->len)
        return;
    option->is_required = !optional;
    copy_default(option,
                 optional && type_same_value(optional->canonical_type, option->canonical_type)
                     ? optional
                     : NULL);
}

static Variable *read_option(Reader *reader, const Candidate *candidate, const Function *setter,
                             CXCursor field)
{
    g_autoptr(GPtrArray) enums = strings_new();
    bool is_sound = !clang_Cursor_isNull(field) && !cursor_is_in_template(field) &&
                    !reader_finds_member_broken(reader, candidate, field);
    g_autoptr(Variable) stored = is_sound ? argument_read(reader, field, enums) : NULL;
    if (stored && strings_contain(stored->traits, TRAIT_INACCESSIBLE))
        g_clear_pointer(&stored, variable_free);
    const Variable *typed = stored ? stored : setter->args->pdata[0];
    Variable *option = variable_new();
    option->name = g_strdup(setter->name);
    option->type = type_parse(type_value_text(typed->type));
    option->canonical_type = type_parse(type_value_text(typed->canonical_type));
    option->doc = g_strdup(*setter->doc || !stored ? setter->doc : stored->doc);
    copy_default(option, stored);
    apply_constructors(candidate->op, option);
    return option;
}

void options_read(Reader *reader, const GArray *members, Candidate *candidate)
{
    Class *class = candidate->op;
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Function, method, class->methods) {
        if (!is_setter(class, method) || !g_hash_table_add(names, method->name))
            continue;
        CXCursor field = field_behind(members, method);
        if (!clang_Cursor_isNull(field) || has_getter(class, method) ||
            g_str_has_prefix(method->name, "set"))
            g_ptr_array_add(class->options, read_option(reader, candidate, method, field));
    }
}
