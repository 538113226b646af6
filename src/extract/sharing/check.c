#include "extract/sharing/check.h"

#include <string.h>

#include "extract/sharing/checker.h"
#include "extract/sharing/requirements.h"
#include "extract/sharing/x_macros.h"
#include "support/arrays.h"

Doubt doubt_new(bool is_clash, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    Doubt doubt = {g_strdup_vprintf(format, values), is_clash};
    va_end(values);
    return doubt;
}

static GPtrArray *find_directives(const SymbolTable *symbols)
{
    GPtrArray *directives = g_ptr_array_new();
    FOR_EACH_VALUE (Declaration, declaration, symbols->declarations)
        if (declaration->kind == DECLARES_USING_DIRECTIVE && declaration->end)
            g_ptr_array_add(directives, declaration);
    return directives;
}

Checker *checker_new(const Parse *parse, const SymbolTable *symbols, const View *shared)
{
    Checker *checker = g_new(Checker, 1);
    Dependencies *dependencies = dependencies_of(parse->unit, parse->graph);
    *checker = (Checker){
        .parse = parse,
        .symbols = symbols,
        .shared = shared,
        .dependencies = dependencies,
        .requirements = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)requirements_free),
        .include_tests = macro_tests_of_includes(&symbols->macros, parse->graph),
        .specializations = g_hash_table_new(NULL, NULL),
        .directives = find_directives(symbols),
        .first_uses = first_uses_new(dependencies, symbols, shared),
        .borrowings = macro_borrowings(&symbols->macros, shared),
        .tables = x_macros_find_tables(symbols, parse->graph),
    };
    return checker;
}

void checker_free(Checker *checker)
{
    g_hash_table_unref(checker->requirements);
    g_array_unref(checker->include_tests);
    g_hash_table_unref(checker->specializations);
    g_ptr_array_unref(checker->directives);
    first_uses_free(checker->first_uses);
    g_array_unref(checker->borrowings);
    g_free(checker->tables);
    g_free(checker);
}

Doubt doubt_macro(const View *alone, const char *user, const MacroChange *change)
{
    if (!change)
        return (Doubt){0};
    if (change->at.pass == NO_INDEX)
        return doubt_new(true, "%s would see another state of a macro of the command line", user);
    return doubt_new(!view_reaches(alone, change->at.pass),
                     "%s would see another state of a macro of %s", user,
                     graph_path_of(alone->graph, change->at.pass));
}

/* Whether the macro stands anywhere in the text outside classes and functions. */
static bool is_at_namespace_level(Lexer lexer, Name macro)
{
    guint depth = 0; /* in braces that are not a namespace's */
    bool opens_namespace = false;
    for (Token token, previous = {0}; (token = lexer_next(&lexer)).kind != TOKEN_END;
         previous = token) {
        if (token.starts_line && token_is(token, "#"))
            for (Token rest; lexer_next_on_line(&lexer, &rest);)
                ;
        if (!depth && token.kind == TOKEN_NAME && name_of_token(token) == macro)
            return true;
        depth += token_is(token, "{") && !opens_namespace && previous.kind != TOKEN_QUOTED;
        depth -= token_is(token, "}") && depth;
        opens_namespace = token_is(token, "namespace") ||
                          (opens_namespace && !token_is(token, "{") && !token_is(token, ";"));
    }
    return false;
}

/* A macro at namespace level may open a scope, or declare anything. So each must be defined, even
 * in a file that the result has no other use for. */
static Doubt check_borrowings(const Checker *checker, const View *alone, MacroCheck *macros)
{
    FOR_EACH_VALUE (const Borrowing, borrowing, checker->borrowings) {
        const MacroChange *change = macro_check_borrowing(macros, borrowing);
        guint32 file = graph_pass(alone->graph, borrowing->use.at.pass)->file;
        if (change && is_at_namespace_level(dependencies_read_file(checker->dependencies, file),
                                            borrowing->use.name))
            return doubt_macro(alone, path_of(alone, file), change);
    }
    return (Doubt){0};
}

Doubt check_includes(Checker *checker, const View *alone)
{
    if (alone->misplaced != NO_INDEX)
        return doubt_new(false, "it would include %s in another place",
                         graph_path_of(alone->graph, alone->misplaced));
    g_autoptr(MacroCheck) macros =
        macro_check_new(&checker->symbols->macros, checker->shared, alone);
    FOR_EACH_VALUE (const guint, index, checker->include_tests) {
        guint32 pass = g_array_index(checker->symbols->macros.tests, MacroTest, *index).at.pass;
        const MacroChange *change =
            view_reaches(alone, pass) ? macro_check_test(macros, *index) : NULL;
        if (change)
            return doubt_macro(alone, graph_path_of(alone->graph, pass), change);
    }
    return check_borrowings(checker, alone, macros);
}

static bool precedes(const View *view, Spot spot, Spot use)
{
    Rank rank = view_rank_in_file(view, spot.file, spot.offset);
    return rank && rank < view_rank_in_file(view, use.file, use.offset);
}

static bool is_declared_sooner(const Checker *checker, const View *alone, Name name, Spot use)
{
    const SymbolTable *symbols = checker->symbols;
    for (const Declaration *each = symbols_last_named(symbols, name); each;
         each = symbols_previous(symbols, each))
        if (precedes(alone, each->spot, use) && !precedes(checker->shared, each->spot, use))
            return true;
    return false;
}

GArray *names_in_error(const Diagnostic *error)
{
    GArray *names = g_array_new(FALSE, FALSE, sizeof(Name));
    const char *quoted = strchr(error->message, '\'');
    Lexer lexer = quoted ? lexer_start(quoted + 1, strcspn(quoted + 1, "'")) : lexer_start("", 0);
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;)
        if (token.kind == TOKEN_NAME && !token_is(lexer_peek(lexer), "::"))
            g_array_append_vals(names, &(Name){name_of_token(token)}, 1);
    return names;
}

static bool may_be_mended(const Checker *checker, const View *alone, MacroCheck *macros,
                          const Diagnostic *error)
{
    Spot use = {include_graph_find(alone->graph, error->location.file), (guint32)error->offset};
    Point point = {graph_file(alone->graph, use.file)->first_pass, use.offset};
    g_autoptr(GArray) names = names_in_error(error);
    FOR_EACH_VALUE (const Name, name, names)
        if (is_declared_sooner(checker, alone, *name, use) ||
            macro_check_use(macros, *name, point, MACRO_CALLED))
            return true;
    return macro_check_conditions(macros, point, point.offset) != NULL;
}

Doubt check_errors(const Checker *checker, const View *alone, const GPtrArray *errors)
{
    g_autoptr(MacroCheck) macros =
        macro_check_new(&checker->symbols->macros, checker->shared, alone);
    FOR_EACH (const SourceError, error, errors)
        if (view_has_file(alone, error->diagnostic->location.file) &&
            may_be_mended(checker, alone, macros, error->diagnostic))
            return doubt_new(true, "the order of includes may have caused an error in %s: %s",
                             error->diagnostic->location.file, error->diagnostic->message);
    return (Doubt){0};
}

static bool is_declared_in(const SymbolTable *symbols, const View *view,
                           const Declaration *declaration)
{
    for (const Declaration *each = symbols_last_named(symbols, declaration->name); each;
         each = symbols_previous(symbols, each))
        if (each->entity == declaration->entity && each->kind == declaration->kind &&
            view_rank_in_file(view, each->spot.file, each->spot.offset))
            return true;
    return false;
}

/* `qualifier` is the name before its "::", or 0. */
static bool has_meaning_elsewhere(const SymbolTable *symbols, const View *alone, Name name,
                                  Name qualifier)
{
    if (macros_find(&symbols->macros, name) != NO_INDEX)
        return true;
    EntityId known = 0;
    for (const Declaration *each = symbols_last_named(symbols, name); each;
         each = symbols_previous(symbols, each)) {
        if (each->spot.file == NO_INDEX || (qualifier && each->scope_name != qualifier) ||
            view_rank_in_file(alone, each->spot.file, each->spot.offset))
            continue;
        if (each->kind > DECLARES_TYPEDEF ||
            (each->entity != known && !is_declared_in(symbols, alone, each)))
            return true;
        known = each->entity;
    }
    return false;
}

/* Which overloads an operator has is hard to tell, so any puts the code in doubt. The signs of a
 * type have no operand after them. A suffix makes a literal the call of an operator too. */
static bool may_be_operator(const Token *token)
{
    if (token->kind != TOKEN_PUNCTUATION)
        return token->kind == TOKEN_QUOTED ? !strchr("\"'", token->text[token->length - 1])
                                           : !g_ascii_isdigit(token->text[token->length - 1]);
    if (token_is(*token, "<"))
        return token->after_space || token_is(token[1], "<");
    bool is_followed_by_operand = token[1].kind != TOKEN_PUNCTUATION || token[1].after_space;
    return strchr("+-/%^|~!=", *token->text) ||
           (strchr("*&>", *token->text) && is_followed_by_operand);
}

Doubt check_refusals(const Checker *checker, const View *alone, const GPtrArray *refusals)
{
    FOR_EACH (const char, code, refusals) {
        g_autoptr(GArray) tokens = lexer_split(code);
        for (guint i = 0; i < tokens->len; i++) {
            const Token *token = &g_array_index(tokens, Token, i);
            bool is_qualified = i >= 2 && token_is(token[-1], "::") && token[-2].kind == TOKEN_NAME;
            Name qualifier = is_qualified ? name_of_token(token[-2]) : 0;
            if (token->kind == TOKEN_NAME ? has_meaning_elsewhere(checker->symbols, alone,
                                                                  name_of_token(*token), qualifier)
                                          : may_be_operator(token))
                return doubt_new(false, "another header's macro or overload may have spoiled %s",
                                 code);
        }
    }
    return (Doubt){0};
}
