/* What could the ops be here? The answers come from any document of the headers, whatever options
 * it was read with, as it accounts for every class and function. */
#pragma once

#include "model/model.h"

/* A class, a class template or a function's name that a requested header declares. */
typedef struct {
    const char *name;
    const GPtrArray *ancestors; /* Ancestor; may be NULL */
    const Record *record;
    Reason reason; /* why it is not recorded, exceptions aside */
    bool is_function, is_excepted;
} Declared;

/* An array of Declared, which borrows from the document. */
GArray *declared_in(const Document *document);

/* Whether it derives from the class, or from any instance of the template. */
bool declared_derives_from(const Declared *class, const char *base);

/* Whether a class template's header gives this base template arguments. */
bool declared_has_template_base(const Declared *template, const char *base);

/* The argument that a class template is first tried with. */
#define USUAL_ARGUMENT "<float>"

/* One option that would give a result. */
typedef struct {
    const char *key; /* "base", "op" or "api" */
    char *value;
    char *evidence; /* as in "65 class templates derive from net::Layer" */
} Proposal;

/* Proposals, the likeliest first. There are none if the headers declare nothing of use. */
GPtrArray *proposals_for(const Document *document);

/* The method that builds the ops where their constructors don't, or NULL. The document has members.
 */
const char *propose_builder(const Document *document);

/* The innermost namespace that holds nearly all of the names, or "". */
char *usual_scope(const GPtrArray *names);
