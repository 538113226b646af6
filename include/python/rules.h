/* Finding what the user has said about a class or a member: its exclusion, and its rules. */
#pragma once

#include "model/model.h"
#include "python/options.h"

typedef struct {
    const PythonOptions *options;
    GHashTable *used; /* the globs of `excluded`, the rules, and their parts, that have matched */
    GHashTable
        *literal; /* those globs that are a function's full name, so that each * is a pointer's */
} Rules;

Rules rules_new(const PythonOptions *options, const Document *document);
void rules_clear(Rules *rules);

ArrayRule *array_rule_new(const char *pointer);

/* Its references are counted, as a GRcBox's. */
PythonRule *python_rule_new(void);
void python_rule_free(PythonRule *rule);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PythonRule, python_rule_free)

/* A constructor goes by its class's name: "net::Pool::Pool(int, int)". `class` is NULL for a free
 * function. */
char *function_full_name(const Class *class, const Function *function);

/* What a glob matches with: a qualified name, and a function's with its arguments too. */
typedef struct {
    char *name, *full_name;
} GlobTarget;

GlobTarget glob_target_of_function(const Rules *rules, const Class *class,
                                   const Function *function);
void glob_target_clear(GlobTarget *target);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GlobTarget, glob_target_clear)

bool rules_exclude(const Rules *rules, GlobTarget target);

/* The PythonRules that match, in the order given. */
GPtrArray *rules_matching(const Rules *rules, GlobTarget target);

/* The last that one of them gives, or NULL. */
const char *rules_name(const Rules *rules, GlobTarget target);

/* Returns `is_used`. A part of a rule that is never used is an error. */
bool rules_note_use(const Rules *rules, const void *part, bool is_used);

/* Whether a rule's word is the variable's name. */
bool rules_word_names(const Rules *rules, const char *word, const Variable *variable);

/* Whether one of the `matching` PythonRules has the pointer under `text`. */
bool rules_call_text(const Rules *rules, const GPtrArray *matching, const Variable *pointer);

/* Fails for a rule that has matched nothing, or that names an argument that no match has. */
bool rules_check_used(const Rules *rules, GError **error);
