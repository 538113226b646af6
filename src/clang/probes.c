#include "clang/probes.h"

#include <stdlib.h>
#include <string.h>

#include "support/arrays.h"
#include "clang/cursor.h"

#define ANSWER_PREFIX "opextract_answer_"

/* Each question is an enumerator with one of these values, or 0 if it doesn't compile. */
enum {
    NO = 1,
    YES = 2,
};

static const char preamble[] =
    "template <class opextract_T> opextract_T &&opextract_value();\n"
    "template <class opextract_T, class... opextract_A>\n"
    "char opextract_builds(decltype(::new opextract_T(opextract_value<opextract_A>()...)));\n"
    "template <class...> long long opextract_builds(...);\n";

struct Probes {
    GString *questions;
    GPtrArray *answers; /* Answer */
};

Probes *probes_new(void)
{
    Probes *probes = g_new(Probes, 1);
    *probes = (Probes){g_string_new(NULL), g_ptr_array_new()};
    return probes;
}

void probes_free(Probes *probes)
{
    g_string_free(probes->questions, TRUE);
    g_ptr_array_unref(probes->answers);
    g_free(probes);
}

static void ask(Probes *probes, const char *condition, Answer *answer)
{
    g_string_append_printf(probes->questions, "enum { " ANSWER_PREFIX "%u = (%s) ? %d : %d };\n",
                           probes->answers->len, condition, YES, NO);
    g_ptr_array_add(probes->answers, answer);
}

void probes_ask_constructible(Probes *probes, const char *class_name,
                              const Constructor *constructor, Answer *answer)
{
    g_autoptr(GString) condition = g_string_new("sizeof(opextract_builds<");
    g_string_append(condition, class_name);
    FOR_EACH (const Argument, argument, constructor->args)
        g_string_append_printf(condition, ", %s", argument->type);
    g_string_append(condition, ">(nullptr)) == 1");
    ask(probes, condition->str, answer);
}

void probes_ask_derived(Probes *probes, const char *class_name, const char *base, Answer *answer)
{
    g_autofree char *condition =
        g_strdup_printf("__is_convertible_to(%s *, %s *) && !__is_same(%s, %s)", class_name, base,
                        class_name, base);
    ask(probes, condition, answer);
}

static enum CXChildVisitResult take_answer(CXCursor cursor, G_GNUC_UNUSED CXCursor parent,
                                           CXClientData data)
{
    Probes *probes = data;
    if (cursor.kind == CXCursor_EnumDecl)
        return CXChildVisit_Recurse;
    g_autofree char *name = cursor.kind == CXCursor_EnumConstantDecl ? cursor_name(cursor) : NULL;
    if (name && g_str_has_prefix(name, ANSWER_PREFIX)) {
        unsigned long index = strtoul(name + strlen(ANSWER_PREFIX), NULL, 10);
        long long value = clang_getEnumConstantDeclValue(cursor);
        if (index < probes->answers->len && (value == YES || value == NO))
            *(Answer *)probes->answers->pdata[index] = value == YES;
    }
    return CXChildVisit_Continue;
}

bool probes_run(Probes *probes, const Unit *unit)
{
    if (!probes->answers->len)
        return true;
    g_autofree char *stub =
        g_strconcat(unit->spec->stub_text, preamble, probes->questions->str, NULL);
    UnitSpec spec = *unit->spec;
    spec.stub_text = stub;
    g_autoptr(Unit) asked = unit_parse(&spec);
    if (asked)
        clang_visitChildren(clang_getTranslationUnitCursor(asked->translation), take_answer,
                            probes);
    return asked != NULL;
}
