#include "clang/probes.h"

#include <string.h>

#include "support/arrays.h"
#include "clang/types.h"

/* A question is one line of C++ that declares the name "@". */
#define ANSWER_PREFIX "opextract_answer_"

static const char preamble[] =
    "template <class opextract_T> using opextract_same = opextract_T; "
    "template <class opextract_T> opextract_T &&opextract_value(); "
    "template <class opextract_T, class... opextract_A> "
    "char opextract_builds(decltype(::new opextract_T(opextract_value<opextract_A>()...))); "
    "template <class...> long long opextract_builds(...);\n";

typedef struct {
    const char *question;
    bool is_known, compiles;
    guint64 value; /* of the enumerator that it declares */
    char *type;    /* that its typedef names */
} Answer;

struct Probes {
    GHashTable *answers; /* question -> Answer */
    GPtrArray *open;     /* Answer: those not asked yet */
};

static void answer_free(Answer *answer)
{
    g_free(answer->type);
    g_free(answer);
}

Probes *probes_new(void)
{
    Probes *probes = g_new(Probes, 1);
    probes->answers =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)answer_free);
    probes->open = g_ptr_array_new();
    return probes;
}

void probes_free(Probes *probes)
{
    g_hash_table_unref(probes->answers);
    g_ptr_array_unref(probes->open);
    g_free(probes);
}

bool probes_have_new_questions(const Probes *probes)
{
    return probes->open->len > 0;
}

static G_GNUC_PRINTF(2, 3) const Answer *ask(Unit *unit, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *question = g_strdelimit(g_strdup_vprintf(format, values), "\r\n", ' ');
    va_end(values);
    Answer *answer = g_hash_table_lookup(unit->probes->answers, question);
    if (!answer) {
        answer = g_new0(Answer, 1);
        answer->question = question;
        g_hash_table_insert(unit->probes->answers, g_steal_pointer(&question), answer);
        g_ptr_array_add(unit->probes->open, answer);
    }
    return answer;
}

/* Before C++11, or for a private type, it can't be asked, and the constructor is listed. */
bool probe_constructible(Unit *unit, const char *class_name, const Constructor *constructor)
{
    g_autoptr(GString) types = g_string_new(class_name);
    FOR_EACH (const Argument, argument, constructor->args)
        g_string_append_printf(types, ", %s", argument->type);
    const Answer *answer =
        ask(unit, "enum { @ = sizeof(opextract_builds<%s>(nullptr)) == 1 };", types->str);
    return !answer->compiles || answer->value;
}

bool probe_derived(Unit *unit, const char *class_name, const char *base)
{
    const Answer *answer =
        ask(unit, "enum { @ = __is_convertible_to(%s *, %s *) && !__is_same(%s, %s) };", class_name,
            base, class_name, base);
    return answer->compiles && answer->value;
}

bool probe_default(Unit *unit, const char *type, const char *expression)
{
    const Answer *answer = ask(unit, "void @(opextract_same<%s> = %s);", type, expression);
    return !answer->is_known || answer->compiles;
}

const char *probe_type(Unit *unit, const char *name)
{
    const Answer *answer = ask(unit, "typedef ::%s @;", name);
    return answer->compiles ? answer->type : NULL;
}

guint64 probe_value(Unit *unit, const char *enumerator)
{
    return ask(unit, "enum : unsigned long long { @ = (unsigned long long)::%s };", enumerator)
        ->value;
}

static enum CXChildVisitResult take_answer(CXCursor cursor, G_GNUC_UNUSED CXCursor parent,
                                           CXClientData data)
{
    const GPtrArray *open = data;
    if (cursor.kind == CXCursor_EnumDecl)
        return CXChildVisit_Recurse;
    g_autofree char *name = clang_isDeclaration(cursor.kind) ? cursor_name(cursor) : NULL;
    guint64 index = 0;
    if (!name || !g_str_has_prefix(name, ANSWER_PREFIX) ||
        !g_ascii_string_to_unsigned(name + strlen(ANSWER_PREFIX), 10, 0, open->len - 1, &index,
                                    NULL))
        return CXChildVisit_Continue;
    Answer *answer = open->pdata[index];
    answer->compiles = true;
    if (cursor.kind == CXCursor_EnumConstantDecl)
        answer->value = clang_getEnumConstantDeclUnsignedValue(cursor);
    else if (cursor.kind == CXCursor_TypedefDecl)
        answer->type = type_spell(
            clang_Type_getNamedType(clang_getTypedefDeclUnderlyingType(cursor)), cursor, NULL);
    return CXChildVisit_Continue;
}

static void note_failure(const GPtrArray *open, const Diagnostic *diagnostic, const char *stub,
                         int first_line)
{
    int index = diagnostic->location.line - first_line;
    if (g_strcmp0(diagnostic->location.file, stub) == 0 && index >= 0 && index < (int)open->len)
        ((Answer *)open->pdata[index])->compiles = false;
    FOR_EACH (const Diagnostic, note, diagnostic->notes)
        if (g_str_has_suffix(note->message, "requested here"))
            note_failure(open, note, stub, first_line);
}

bool probes_run(Unit *unit)
{
    GPtrArray *open = unit->probes->open;
    g_autoptr(GString) stub = g_string_append(g_string_new(unit->spec->stub_text), preamble);
    int first_line = 1;
    for (const char *at = stub->str; *at; at++)
        first_line += *at == '\n';
    for (guint i = 0; i < open->len; i++) {
        Answer *answer = open->pdata[i];
        const char *name = strchr(answer->question, '@');
        g_string_append_printf(stub, "%.*s" ANSWER_PREFIX "%u%s\n", (int)(name - answer->question),
                               answer->question, i, name + 1);
        answer->is_known = true;
    }
    UnitSpec spec = *unit->spec;
    spec.stub_text = stub->str;
    g_autoptr(Unit) asked = unit_parse(&spec);
    if (!asked)
        return false;
    clang_visitChildren(clang_getTranslationUnitCursor(asked->translation), take_answer, open);
    g_autoptr(GPtrArray) errors = unit_errors(asked);
    FOR_EACH (const SourceError, error, errors)
        note_failure(open, error->diagnostic, spec.stub_path, first_line);
    g_ptr_array_set_size(open, 0);
    return errors->len < ERROR_LIMIT;
}
