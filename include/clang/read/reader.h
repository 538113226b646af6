/* What the parts of read_header() share while they read one header. */
#pragma once

#include "model/header_result.h"
#include "clang/read/read.h"
#include "clang/source.h"

typedef struct {
    Unit *unit;
    const ReadOptions *options;
    const GPtrArray *errors; /* SourceError: all of the header's, precompiled ones included */
    GPtrArray *bases; /* char *: the requested ones, as named and as the compiler names them */
    HeaderResult *result;
    GHashTable *enums_read; /* the names of the result's enums */
    GArray *consulted;      /* CXCursor: as in a Subject */
    CXCursor class;         /* the one that is being read; null for what a namespace holds */
    GHashTable *sound;      /* for faults_touch() on its members */
} Reader;

/* With a new result, which the caller takes over before it clears the rest. */
Reader reader_new(const Subject *subject, const ReadOptions *options);
void reader_clear(Reader *reader);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reader, reader_clear)

/* `class` may be null. */
void reader_turn_to(Reader *reader, CXCursor class);

/* Notes that the option has found something. */
void reader_note_match(Reader *reader, const char *option, const char *value);

/* Whether an --op matches the declaration, which has this qualified name. */
bool reader_matches_op(const Reader *reader, CXCursor declaration, const char *name);

/* Whether it lies in the namespace of an --api, which has then found something. */
bool reader_is_in_api(Reader *reader, CXCursor declaration, const char *name);

/* Whether an error may have changed a member of the class that is being read. */
bool reader_finds_member_broken(const Reader *reader, const Candidate *class, CXCursor member);

/* The same for any other declaration. */
bool reader_finds_broken(const Reader *reader, CXCursor declaration, const char *name);

/* Lists a declaration of the header that is not recorded. */
Skipped *reader_skip(Reader *reader, SkippedKind kind, CXCursor declaration, const char *name,
                     Reason reason);
