#include "clang/probes.h"

#include "support/arrays.h"
#include "clang/questions.h"
#include "clang/types.h"

/* A probe is written as its reader knows it, but the headers need not include <utility>. */
static Outcome try_type(Unit *unit, const char *type, const char *declarations)
{
    g_autoptr(GString) line = g_string_new(NULL);
    if (declarations)
        g_string_printf(line, "namespace " ASKED_NAME " { %s using type = %s; }", declarations,
                        type);
    else
        g_string_printf(line, "using " ASKED_NAME " = %s;", type);
    g_string_replace(line, "std::declval<", ASKED_VALUE "<", 0);
    return ask_line(unit, line->str);
}

static enum CXChildVisitResult find_callee(CXCursor cursor, G_GNUC_UNUSED CXCursor parent,
                                           CXClientData callee)
{
    if (cursor.kind != CXCursor_CallExpr)
        return CXChildVisit_Recurse;
    *(CXCursor *)callee = clang_getCursorReferenced(cursor);
    return CXChildVisit_Break;
}

static GPtrArray *parameters_of_callee(CXCursor declaration)
{
    CXCursor callee = clang_getNullCursor();
    clang_visitChildren(declaration, find_callee, &callee);
    if (callee.kind != CXCursor_Constructor && callee.kind != CXCursor_CXXMethod)
        return NULL;
    CXType function = clang_getCanonicalType(clang_getCursorType(callee));
    GPtrArray *types = strings_new();
    for (int i = 0; i < clang_getNumArgTypes(function); i++)
        g_ptr_array_add(types, type_spell_canonical(clang_getArgType(function, (unsigned)i)));
    return types;
}

static void ask_probe(Unit *unit, const Probe *probe, Reply *reply)
{
    Outcome outcome = try_type(unit, probe->type, NULL);
    if (!outcome.is_known)
        return;
    /* What rests on an error that was reported for an earlier line is invalid without a word. */
    if (outcome.compiles && !clang_isInvalidDeclaration(outcome.declaration)) {
        CXType type = clang_getTypedefDeclUnderlyingType(outcome.declaration);
        *reply = (Reply){.is_known = true,
                         .compiles = true,
                         .meaning = type_spell_canonical(type),
                         .parameters = parameters_of_callee(outcome.declaration)};
        return;
    }
    if (probe->control_declarations) {
        g_autofree char *type = g_strdup_printf("decltype(%s)", probe->control_expression);
        Outcome premise = try_type(unit, "void", probe->control_declarations);
        Outcome control = try_type(unit, type, probe->control_declarations);
        if (!premise.is_known || !control.is_known)
            return;
        reply->fails_control = premise.compiles && !control.compiles;
    }
    reply->is_known = true;
    reply->error = g_strdup(outcome.error);
}

void probes_ask(Unit *unit, const GPtrArray *probes, Reply *replies)
{
    /* Before C++11 every probe would fail, which says nothing about the headers. */
    Outcome canary = try_type(unit, "decltype(std::declval<int>())", NULL);
    if (canary.is_known && !canary.compiles)
        return;
    for (guint i = 0; i < probes->len; i++)
        if (!replies[i].is_known)
            ask_probe(unit, probes->pdata[i], &replies[i]);
}
