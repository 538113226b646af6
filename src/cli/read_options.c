#include "cli/read_options.h"

#include "model/names.h"
#include "support/arrays.h"
#include "support/failure.h"

/* These values are written into C++ source, so they must be names. */
#define LETTERS "\\w$\\x80-\\xff"
#define SCOPES "(::)?([" LETTERS "]+::)*"
#define ARGUMENTS "<[" LETTERS ":<>,*& -]*>"
#define CLASS_NAME SCOPES "[" LETTERS "]+(" ARGUMENTS "(::[" LETTERS "]+)*)?"
#define OPERATOR "operator ?(\\(\\)|\\[\\]|[-+*/%^&|~!=<>,]+)"
#define FUNCTION_NAME "([" LETTERS "]+|" OPERATOR ")"
#define WILDCARD "(::)?[" LETTERS "*]+(::[" LETTERS "*]+)*"

typedef struct {
    OptionId id;
    size_t offset; /* of its list in the ReadOptions */
    const char *syntax, *expected;
    bool implies_members;
} NameOption;

static const NameOption name_options[] = {
    {OPTION_BASE, offsetof(ReadOptions, bases), CLASS_NAME, "a class's qualified name", false},
    {OPTION_OP, offsetof(ReadOptions, ops), CLASS_NAME "|" WILDCARD "|" SCOPES OPERATOR,
     "the name of a class or a function, or a wildcard", false},
    {OPTION_BUILDER, offsetof(ReadOptions, builders), FUNCTION_NAME, "a method's bare name", true},
    {OPTION_CLASS, offsetof(ReadOptions, classes), CLASS_NAME "|" WILDCARD,
     "a class's name or a wildcard", true},
    {OPTION_API, offsetof(ReadOptions, apis),
     SCOPES "[" LETTERS "]+|::", "a namespace's qualified name", true},
    {OPTION_TEMPLATE, offsetof(ReadOptions, templates),
     "(::)?(" CLASS_NAME "::)?" FUNCTION_NAME " ?" ARGUMENTS,
     "a function's qualified name and its template arguments", true},
};

static GPtrArray **list_of(ReadOptions *options, const NameOption *option)
{
    return (GPtrArray **)(void *)((char *)options + option->offset);
}

static bool is_well_formed(const NameOption *option, const char *text)
{
    const char *arguments = option->id == OPTION_TEMPLATE ? name_function_arguments(text) : text;
    int depth = 0;
    for (const char *at = arguments; *at && depth >= 0; at++)
        depth += (*at == '<') - (*at == '>');
    g_autofree char *whole = g_strdup_printf("^(%s)\\z", option->syntax);
    bool is_operator = option->id != OPTION_TEMPLATE &&
                       g_regex_match_simple("^" SCOPES OPERATOR "\\z", text, G_REGEX_RAW, 0);
    return (!depth || is_operator) && g_regex_match_simple(whole, text, G_REGEX_RAW, 0);
}

bool read_options_from(ReadOptions *options, const Settings *settings, GError **error)
{
    *options = (ReadOptions){
        .max_depth = (guint)settings_number(settings, OPTION_MAX_DEPTH, G_MAXINT),
        .strict = settings_flag(settings, OPTION_STRICT),
        .with_members =
            settings_flag(settings, OPTION_MEMBERS) || settings_flag(settings, OPTION_INSTANTIATE),
        .all_comments = settings_flag(settings, OPTION_ALL_COMMENTS),
    };
    for (const NameOption *option = name_options;
         option < name_options + G_N_ELEMENTS(name_options); option++) {
        GPtrArray *list = *list_of(options, option) = strings_new();
        g_autoptr(GPtrArray) given = settings_list(settings, option->id);
        FOR_EACH (const Setting, name, given) {
            if (!is_well_formed(option, name->text)) {
                fail(error, FAILURE_USAGE, "%s takes %s, not '%s'", name->option->name,
                     option->expected, name->text);
                return setting_blame(name, error);
            }
            /* In a pattern, a leading "::" ties a bare name to the global scope. */
            strings_add(list,
                        name->text + (option->id == OPTION_BASE ? strspn(name->text, ":") : 0));
            options->with_members |= option->implies_members;
        }
    }
    return true;
}

void read_options_clear(ReadOptions *options)
{
    for (size_t i = 0; i < G_N_ELEMENTS(name_options); i++)
        g_clear_pointer(list_of(options, &name_options[i]), g_ptr_array_unref);
}
