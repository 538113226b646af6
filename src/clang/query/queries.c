#include "clang/query/queries.h"

#include <string.h>

#include "model/names.h"
#include "support/arrays.h"
#include "support/text.h"
#include "clang/spell/types.h"

/* A query is one line of C++, which declares the name ANSWER. Each gets its own number there. */
#define ANSWER ASKED_NAME

static const char preamble[] =
    "struct " STRANGER " {}; "
    "template <class opextract_T> using opextract_same = opextract_T; "
    "template <class opextract_T> opextract_T &&opextract_value(); "
    "template <class opextract_T> void opextract_take(opextract_T); "
    "template <class opextract_T, class... opextract_A> "
    "char opextract_builds(decltype(::new opextract_T(opextract_value<opextract_A>()...))); "
    "template <class...> long long opextract_builds(...);\n";

typedef struct {
    const char *query;
    bool is_known, compiles;
    bool is_unsound; /* it has an error other than a redefinition */
    CXCursor declaration;
    char *error;
} Answer;

static void answer_free(Answer *answer)
{
    g_free(answer->error);
    g_free(answer);
}

/* Whether an answer is the usual one. `subject` is what the query is about, or null. */
typedef bool (*Expectation)(const Answer *answer, CXCursor subject);

typedef struct {
    const Answer *answer;
    Expectation holds; /* NULL if the guess was a mere placeholder */
    CXCursor subject;
} Guess;

struct Queries {
    GHashTable *answers; /* query -> Answer */
    GPtrArray *asked;    /* Answer, in the order of their names */
    guint known, posed;  /* how many of those have been answered, and written for the compiler */
    char *file;          /* that holds the latest to be written, from its second line on */
    unsigned diagnostics_seen;
    GArray *guesses; /* Guess: since they were last taken; NULL if there are none */
};

Queries *queries_new(void)
{
    Queries *queries = g_new0(Queries, 1);
    queries->answers =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)answer_free);
    queries->asked = g_ptr_array_new();
    return queries;
}

void queries_free(Queries *queries)
{
    g_hash_table_unref(queries->answers);
    g_ptr_array_unref(queries->asked);
    g_clear_pointer(&queries->guesses, g_array_unref);
    g_free(queries->file);
    g_free(queries);
}

GArray *guesses_take(Unit *unit)
{
    return g_steal_pointer(&unit->queries->guesses);
}

bool guesses_were_right(const GArray *guesses)
{
    FOR_EACH_VALUE (const Guess, guess, guesses)
        if (!guess->holds || !guess->answer->is_known ||
            !guess->holds(guess->answer, guess->subject))
            return false;
    return true;
}

bool unit_has_guessed(Unit *unit)
{
    g_autoptr(GArray) guesses = guesses_take(unit);
    return guesses != NULL;
}

static G_GNUC_PRINTF(2, 3) const Answer *ask(Unit *unit, const char *format, ...)
{
    Queries *queries = unit->queries;
    va_list values;
    va_start(values, format);
    g_autofree char *query = g_strdelimit(g_strdup_vprintf(format, values), "\r\n", ' ');
    va_end(values);
    Answer *answer = g_hash_table_lookup(queries->answers, query);
    if (!answer) {
        answer = g_new(Answer, 1);
        *answer = (Answer){.query = query, .declaration = clang_getNullCursor()};
        g_hash_table_insert(queries->answers, g_steal_pointer(&query), answer);
        g_ptr_array_add(queries->asked, answer);
    }
    if (!answer->is_known) {
        if (!queries->guesses)
            queries->guesses = g_array_new(FALSE, FALSE, sizeof(Guess));
        g_array_append_vals(queries->guesses, &(Guess){.answer = answer}, 1);
    }
    return answer;
}

/* For the query that was just asked. Until the answer is known, this guesses that it holds. */
static bool expect(Unit *unit, const Answer *answer, Expectation holds, CXCursor subject)
{
    if (answer->is_known)
        return holds(answer, subject);
    GArray *guesses = unit->queries->guesses;
    g_array_index(guesses, Guess, guesses->len - 1) = (Guess){answer, holds, subject};
    return true;
}

static guint64 value_of(const Answer *answer)
{
    return answer->compiles ? clang_getEnumConstantDeclUnsignedValue(answer->declaration) : 0;
}

/* Before C++11 it can't be asked, and the constructor is listed. */
static bool is_not_denied(const Answer *answer, G_GNUC_UNUSED CXCursor subject)
{
    return !answer->compiles || value_of(answer);
}

bool ask_constructible(Unit *unit, const char *class_name, const Function *constructor)
{
    g_autoptr(GString) types = g_string_new(class_name);
    FOR_EACH (const Variable, argument, constructor->args)
        g_string_append_printf(types, ", %s", argument->type);
    const Answer *answer =
        ask(unit, "enum { " ANSWER " = sizeof(opextract_builds<%s>(nullptr)) == 1 };", types->str);
    return expect(unit, answer, is_not_denied, clang_getNullCursor());
}

/* A value of each argument's type, as a list. */
static char *values_for(const Function *function)
{
    g_autoptr(GPtrArray) values = strings_new();
    FOR_EACH (const Variable, argument, function->args)
        g_ptr_array_add(values, g_strdup_printf("opextract_value<%s>()", argument->type));
    return strings_join(values, ", ");
}

/* The outermost constructor that an answer calls, or null. */
static CXCursor constructor_in(const Answer *answer)
{
    g_autoptr(GArray) parts = cursor_descendants(answer->declaration);
    FOR_EACH_VALUE (const CXCursor, part, parts) {
        CXCursor callee = clang_getCursorReferenced(*part);
        if (part->kind == CXCursor_CallExpr && callee.kind == CXCursor_Constructor)
            return callee;
    }
    return clang_getNullCursor();
}

static bool refers_to(const Answer *answer, CXCursor declaration)
{
    g_autoptr(GArray) parts = cursor_descendants(answer->declaration);
    FOR_EACH_VALUE (const CXCursor, part, parts)
        if (clang_equalCursors(clang_getCanonicalCursor(clang_getCursorReferenced(*part)),
                               clang_getCanonicalCursor(declaration)))
            return true;
    return false;
}

bool ask_constructor(Unit *unit, const char *class_name, const Function *constructor,
                     CXCursor *chosen)
{
    g_autofree char *values = values_for(constructor);
    const Answer *answer =
        ask(unit, "typedef decltype(::new %s(%s)) " ANSWER ";", class_name, values);
    *chosen = constructor_in(answer);
    return answer->is_known;
}

CXCursor ask_constructor_of_list(Unit *unit, const char *class_name, const Function *constructor)
{
    g_autofree char *values = values_for(constructor);
    const Answer *answer = ask(
        unit, "typedef decltype(opextract_take<const %s &>({%s})) " ANSWER ";", class_name, values);
    return answer->compiles ? constructor_in(answer) : clang_getNullCursor();
}

bool ask_converts(Unit *unit, const char *class_name, const char *type, CXCursor declaration)
{
    const char *qualifier = clang_CXXMethod_isConst(declaration) ? "const " : "";
    return refers_to(
        ask(unit, "typedef decltype(opextract_take<%s>(opextract_value<%s%s &>())) " ANSWER ";",
            type, qualifier, class_name),
        declaration);
}

bool ask_derived(Unit *unit, const char *class_name, const char *base)
{
    const Answer *answer =
        ask(unit, "enum { " ANSWER " = __is_convertible_to(%s *, %s *) && !__is_same(%s, %s) };",
            class_name, base, class_name, base);
    return value_of(answer);
}

static bool compiles_with(const Answer *answer, CXCursor function)
{
    return answer->compiles && (clang_Cursor_isNull(function) || refers_to(answer, function));
}

bool ask_default(Unit *unit, const char *type, const char *expression, bool as_member,
                 CXCursor function)
{
    const Answer *answer =
        as_member ? ask(unit, "struct " ANSWER " { opextract_same<%s> opextract_member = %s; };",
                        type, expression)
                  : ask(unit, "void " ANSWER "(opextract_same<%s> = %s);", type, expression);
    return expect(unit, answer, compiles_with, function);
}

GArray *ask_constants(Unit *unit, const char *type, const char *expression,
                      const char *const *queries)
{
    g_autoptr(GString) more = g_string_new(NULL);
    for (guint i = 0; queries && queries[i]; i++)
        g_string_append_printf(more, " static constexpr auto opextract_%u = %s;", i, queries[i]);
    const Answer *answer =
        ask(unit,
            "struct " ANSWER " { static constexpr opextract_same<%s> " ASKED_CONSTANT " = %s;%s };",
            type, expression, more->str);
    return answer->compiles ? cursor_children(answer->declaration) : NULL;
}

/* The typedef that a query declares, or null. An alias that only another header includes is
 * unknown. */
static CXCursor typedef_of(Unit *unit, const Answer *answer)
{
    if (!answer->compiles)
        return clang_getNullCursor();
    g_autoptr(GArray) parts = cursor_children(answer->declaration);
    FOR_EACH_VALUE (const CXCursor, part, parts) {
        CXCursor type = clang_getCursorReferenced(*part);
        if (part->kind == CXCursor_TypeRef && !unit_sees(unit, type) &&
            !unit_sees(unit, clang_getCanonicalCursor(type)))
            return clang_getNullCursor();
    }
    return answer->declaration;
}

static CXCursor look_up(Unit *unit, const char *qualified_name)
{
    return typedef_of(unit, ask(unit, "typedef ::%s " ANSWER ";", qualified_name));
}

char *ask_type(Unit *unit, const char *name)
{
    CXCursor alias = look_up(unit, name);
    if (clang_Cursor_isNull(alias))
        return NULL;
    char *target = alias_target_spell(alias);
    return target ? target : g_strdup(name);
}

char *ask_class(Unit *unit, const char *name)
{
    CXType type = clang_getCanonicalType(clang_getCursorType(look_up(unit, name)));
    return type.kind == CXType_Record ? type_spell_canonical(type) : NULL;
}

Integer ask_value(Unit *unit, const char *enumeration, const char *enumerator)
{
    const Answer *answer =
        ask(unit,
            "struct " ANSWER " { typedef ::%s opextract_E; "
            "static constexpr auto opextract_V = (__underlying_type(opextract_E))opextract_E::%s; "
            "enum : unsigned long long { opextract_bits = (unsigned long long)opextract_V, "
            "opextract_sign = opextract_V < 0 }; "
            "static_assert(opextract_V < 0 ? opextract_V == (long long)opextract_V "
            ": opextract_V == opextract_bits, \"\"); };",
            enumeration, enumerator);
    g_autoptr(GArray) parts = cursor_descendants(answer->declaration);
    guint64 found[2] = {0}, count = 0;
    FOR_EACH_VALUE (const CXCursor, part, parts)
        if (part->kind == CXCursor_EnumConstantDecl && count < G_N_ELEMENTS(found))
            found[count++] = clang_getEnumConstantDeclUnsignedValue(*part);
    return answer->compiles ? (Integer){.bits = found[0], .negative = found[1] != 0}
                            : (Integer){.is_unknown = true};
}

bool ask_to_instantiate(Unit *unit, const char *instance)
{
    return ask(unit, "enum { " ANSWER " = sizeof(%s) };", instance)->compiles;
}

/* A class that is never defined stands in for it. That has two effects of its own: an address among
 * the arguments may no longer fit its parameter, and a friend may be defined a second time. */
bool ask_instantiable_without(Unit *unit, const char *instance, const char *class)
{
    g_autoptr(GString) text = g_string_new(instance);
    name_replace(text, class, ANSWER "_incomplete");
    g_autoptr(GRegex) address = g_regex_new("(<|, )&[\\w:]+(?=[,>])", 0, 0, NULL);
    g_autofree char *stand_in = g_regex_replace(address, text->str, -1, 0, "\\1nullptr", 0, NULL);
    return !ask(unit, "struct " ANSWER "_incomplete; enum { " ANSWER " = sizeof(%s) };", stand_in)
                ->is_unsound;
}

CXType ask_meaning(Unit *unit, const char *type)
{
    const Answer *answer = ask(unit, "typedef %s " ANSWER ";", type);
    return answer->compiles ? cursor_canonical_type(answer->declaration) : (CXType){0};
}

CXType ask_class_in(Unit *unit, const char *scope, const char *name)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_auto(GStrv) namespaces = g_strsplit(scope, "::", -1);
    for (char **each = namespaces; *each; each++)
        g_string_append_printf(text, "namespace %s { ", *each);
    g_string_append_printf(text, "typedef %s " ANSWER ";", name);
    for (char **each = namespaces; *each; each++)
        g_string_append(text, " }");
    return clang_getCanonicalType(
        clang_getCursorType(typedef_of(unit, ask(unit, "%s", text->str))));
}

static enum CXChildVisitResult find_call(CXCursor cursor, G_GNUC_UNUSED CXCursor parent,
                                         CXClientData call)
{
    if (cursor.kind != CXCursor_CallExpr)
        return CXChildVisit_Recurse;
    *(CXCursor *)call = cursor;
    return CXChildVisit_Break;
}

/* Errors in what the call instantiates are reported only to the first who asks, so the answer is
 * read from the AST alone. */
static bool calls(const Answer *answer, CXCursor declaration)
{
    CXCursor call = clang_getNullCursor();
    clang_visitChildren(answer->declaration, find_call, &call);
    return clang_equalCursors(clang_getCanonicalCursor(clang_getCursorReferenced(call)),
                              clang_getCanonicalCursor(declaration));
}

static bool is_undeduced(CXType type)
{
    type = clang_getCanonicalType(type);
    return type.kind == CXType_Auto ||
           (type.kind != CXType_Invalid && is_undeduced(clang_getPointeeType(type)));
}

bool ask_calls(Unit *unit, const char *class_name, const Function *method, CXCursor declaration)
{
    g_autofree char *list = values_for(method);
    const Answer *answer =
        ask(unit, "typedef decltype(opextract_value<%s%s &>().%s(%s)) " ANSWER ";",
            method->is_const ? "const " : "", class_name, method->name, list);
    /* An instance's `auto` is deduced by this very call, so the method must be read again. */
    if (is_undeduced(clang_getCursorResultType(declaration)))
        return false;
    return expect(unit, answer, calls, declaration);
}

/* A template such as std::vector counts only if the header includes it. */
bool ask_template_converts(Unit *unit, const char *class_name, const char *source)
{
    const Answer *answer = ask(
        unit,
        "typedef decltype(opextract_value<void (*)(%s)>()(opextract_value<%s const &>())) " ANSWER
        ";",
        class_name, source);
    bool uses_template = false;
    g_autoptr(GArray) parts = cursor_descendants(answer->declaration);
    FOR_EACH_VALUE (const CXCursor, part, parts) {
        CXCursor used = clang_getCursorReferenced(*part);
        CXCursor definition = clang_getCursorDefinition(used);
        if (part->kind == CXCursor_TemplateRef &&
            (clang_Cursor_isNull(definition) || !unit_sees(unit, definition)))
            return false;
        uses_template |= part->kind == CXCursor_CallExpr && used.kind == CXCursor_Constructor &&
                         clang_getSpecializedCursorTemplate(used).kind == CXCursor_FunctionTemplate;
    }
    return answer->compiles && uses_template;
}

bool ask_has_arrow(Unit *unit, const char *class_name)
{
    return ask(unit, "typedef decltype(opextract_value<%s &>().operator->()) " ANSWER ";",
               class_name)
        ->compiles;
}

/* A class with a dependent base may name any class as its base, a final one too. */
GArray *ask_members(Unit *unit, const char *class_name, const GPtrArray *names)
{
    g_autoptr(GString) usings = g_string_new(NULL);
    FOR_EACH (const char, name, names)
        g_string_append_printf(usings, " using " ANSWER "_class::%s;", name);
    const Answer *answer =
        ask(unit,
            "typedef %s " ANSWER "_class; template <class opextract_B> struct " ANSWER
            " : opextract_B { using " ANSWER "_class::" ANSWER "_class;%s };",
            class_name, usings->str);
    GArray *found = g_array_new(FALSE, FALSE, sizeof(CXCursor));
    g_autoptr(GArray) children = cursor_children(answer->declaration);
    FOR_EACH_VALUE (const CXCursor, child, children)
        if (child->kind == CXCursor_UsingDeclaration)
            g_array_append_val(found, *child);
    return found;
}

Outcome ask_line(Unit *unit, const char *line)
{
    const Answer *answer = ask(unit, "%s", line);
    return (Outcome){answer->is_known, answer->compiles, answer->declaration, answer->error};
}

guint queries_round(const Unit *unit)
{
    return unit->queries->known;
}

/* Putting the queries to the compiler */

GString *queries_pose(Unit *unit, const char *file)
{
    Queries *queries = unit->queries;
    if (queries->posed == queries->asked->len)
        return NULL;
    text_replace(&queries->file, g_strdup(file));
    GString *text = g_string_new(queries->posed ? "\n" : preamble);
    for (; queries->posed < queries->asked->len; queries->posed++) {
        const Answer *answer = queries->asked->pdata[queries->posed];
        g_autoptr(GString) line = g_string_new(answer->query);
        g_autofree char *name = g_strdup_printf(ANSWER "%u", queries->posed);
        g_string_replace(line, ANSWER, name, 0);
        g_string_append_printf(text, "%s\n", line->str);
    }
    return text;
}

void queries_note_declaration(Unit *unit, const char *name, CXCursor declaration)
{
    const GPtrArray *asked = unit->queries->asked;
    guint64 index = 0;
    if (!asked->len || !g_str_has_prefix(name, ANSWER) ||
        !g_ascii_string_to_unsigned(name + strlen(ANSWER), 10, 0, asked->len - 1, &index, NULL))
        return;
    Answer *answer = asked->pdata[index];
    answer->declaration = declaration;
    answer->compiles = true;
}

/* An error counts against the query that it lies in, or that instantiated its template. */
static void note_failure(const Queries *queries, CXDiagnostic error, CXDiagnostic diagnostic)
{
    CXFile file = NULL;
    unsigned line = 0;
    clang_getExpansionLocation(clang_getDiagnosticLocation(diagnostic), &file, &line, NULL, NULL);
    g_autofree char *name = take_bytes(clang_getFileName(file));
    guint index = queries->known + line - 2;
    if (g_str_equal(name, queries->file) && line >= 2 && index < queries->posed) {
        Answer *answer = queries->asked->pdata[index];
        answer->compiles = false;
        g_autofree char *message = take_text(clang_getDiagnosticSpelling(error));
        answer->is_unsound |= !g_str_has_prefix(message, "redefinition");
        if (!answer->error)
            answer->error = g_steal_pointer(&message);
    }

    CXDiagnosticSet notes = clang_getChildDiagnostics(diagnostic);
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(notes); i++) {
        CXDiagnostic note = clang_getDiagnosticInSet(notes, i);
        g_autofree char *message = take_bytes(clang_getDiagnosticSpelling(note));
        if (g_str_has_suffix(message, "requested here"))
            note_failure(queries, error, note);
        clang_disposeDiagnostic(note);
    }
}

void queries_take_answers(Unit *unit)
{
    Queries *queries = unit->queries;
    unsigned count = clang_getNumDiagnostics(unit->translation);
    for (unsigned i = queries->diagnostics_seen; i < count && queries->file; i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(unit->translation, i);
        if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error)
            note_failure(queries, diagnostic, diagnostic);
        clang_disposeDiagnostic(diagnostic);
    }
    queries->diagnostics_seen = count;
    for (; queries->known < queries->posed; queries->known++)
        ((Answer *)queries->asked->pdata[queries->known])->is_known = true;
}
