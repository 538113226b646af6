/* What callers write for a call's arguments. */
#pragma once

#include "analysis/diff/overloads.h"

typedef enum {
    FORM_DECLARED,   /* each argument's own type */
    FORM_TEMPORARY,  /* temporaries for const references */
    FORM_CONSTANT,   /* const variables for values */
    FORM_STRING,     /* string literals for strings */
    FORM_UNDERLYING, /* what the typedefs stood for */
    FORM_VARIABLE,   /* variables that are not const */

    /* Only some callers write these, so their breaks have rules of their own. */
    FORM_ON_TEMPORARY, /* the object is one */
    FORM_NUMBER,       /* 1 for an integer, and 0.5 for a real number */
    FORM_BRACES,       /* a list for a container or a plain struct */
    FORM_NULL,         /* nullptr for a pointer */
    FORM_LITERALS,     /* strings, numbers and lists at once */
    FORM_COUNT,
    FORM_FIRST_RARE = FORM_ON_TEMPORARY,
} Form;

/* Whether code is written for the headers, or for stand-ins. */
typedef struct {
    const EntityPair *pair;
    bool stands_in;
} QueryContext;

/* For the headers, if the compiler can be asked about them. */
QueryContext query_context_of(const EntityPair *pair);

/* Asks the new version alone. */
UseResult context_ask(QueryContext context, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The type that a slot is declared with, as the callers of this form know it. */
const Type *slot_type(QueryContext context, const Slot *slot, Form form);

/* A value for an old slot, as an expression. */
char *slot_value(QueryContext context, const Slot *slot, Form form);

/* Those for the first `count`, with commas between them. */
char *slot_values(QueryContext context, const Overload *overload, guint count, Form form);

/* Of a type's two spellings, the canonical one if a caller might have written that. */
const Type *type_underlying(const Type *written, const Type *canonical);

bool slot_takes_string(const Slot *slot);

/* Or a std::function, which may be null as well. */
bool type_is_smart_pointer(const Type *type);
