/* One call that an old function allowed, and how a caller writes it. */
#pragma once

#include "analysis/diff/forms.h"

typedef struct {
    const Overload *overload;
    guint count; /* of arguments */
    Form form;
    bool is_on_const; /* the object is const */
    bool is_by_sign;  /* as `a + b` or `-a`, which a method and a free function can both serve */
    UseResult result;
    bool was_anothers; /* it reached another overload all along, as f(1) may beside f(long) */

    /* If it compiles, reached `overload` before, and the overloads have changed: */
    const Overload *reached;     /* the new one that it reaches; NULL if that is not listed */
    const GPtrArray *parameters; /* char *: then its canonical types, or NULL */

    bool is_explained; /* a change has been blamed for it */
} Call;

/* The object that a method is called on, if its class goes by this name. */
char *call_object(const Call *call, const char *class);

/* A call of it with values of all its argument types. */
Call call_as_declared(const EntityPair *pair, const Overload *overload);

bool call_is_as_declared(const Call *call);

/* As an expression for the headers. */
char *call_expression(const EntityPair *pair, const Call *call);

/* The headers' verdict on it. */
UseResult call_try(const EntityPair *pair, const Call *call);

/* Whether the result of the call, which `reached` now gives, converts to the type that it had. */
UseResult try_result_of(const EntityPair *pair, const Call *call, const Function *reached);
