/* The compiler makes a template's instance once, where the unit first needs it, from what has been
 * declared by then. So a file that a header has no use for can still change its result, by using a
 * template before a specialisation, or before a class in its arguments is complete. This tells
 * whether any would do so in only one order of includes. */
#pragma once

#include "extract/sharing/symbol_table.h"
#include "clang/dependencies/dependencies.h"

typedef struct FirstUses FirstUses;

/* `shared` is the view that the compiler had. */
FirstUses *first_uses_new(Dependencies *dependencies, const SymbolTable *symbols,
                          const View *shared);
void first_uses_free(FirstUses *uses);

typedef enum {
    AMENDS_BY_DEFINITION,     /* of the `argument`, which was incomplete before */
    AMENDS_BY_SPECIALIZATION, /* a use before it is an error, which the shared parse would show */
    AMENDS_BY_PARTIAL,        /* a use before it silently decides for all later ones */
} AmendmentKind;

/* A declaration that changes what a template gives from there on. */
typedef struct {
    AmendmentKind kind;
    Spot spot;
    const Entity *template; /* or NULL for any that is given the argument */
    const Entity *argument; /* the class that it matters for, or NULL for any */
} Amendment;

/* Where each file begins and ends in one header's view. Free it with g_free(). */
typedef struct {
    Rank start, end;
} RankSpan;
RankSpan *first_uses_spans(const FirstUses *uses, const View *alone);

/* Whether some file may use the template before the amendment in only one of the views. */
bool first_uses_differ(FirstUses *uses, const View *alone, const RankSpan *spans,
                       Amendment amendment);
