#include "clang/read/reader.h"

#include "model/patterns.h"
#include "support/arrays.h"
#include "clang/cursor.h"
#include "clang/recovery/faults.h"
#include "clang/spell/types.h"

Reader reader_new(const Subject *subject, const ReadOptions *options)
{
    return (Reader){.unit = subject->parse->unit,
                    .options = options,
                    .errors = subject->errors,
                    .bases = strings_new(),
                    .result = header_result_new(),
                    .enums_read = string_set_new(),
                    .consulted = consulted_new(),
                    .class = clang_getNullCursor(),
                    .sound = g_hash_table_new(NULL, NULL)};
}

void reader_clear(Reader *reader)
{
    g_ptr_array_unref(reader->bases);
    g_clear_pointer(&reader->result, header_result_free);
    g_hash_table_unref(reader->enums_read);
    g_hash_table_unref(reader->sound);
    g_clear_pointer(&reader->consulted, g_array_unref);
}

void reader_turn_to(Reader *reader, CXCursor class)
{
    reader->class = class;
    g_hash_table_remove_all(reader->sound);
}

void reader_note_match(Reader *reader, const char *option, const char *value)
{
    g_autofree char *text = option_text(option, value);
    if (!strings_contain(reader->result->matched, text))
        strings_add(reader->result->matched, text);
}

/* An operator is seldom meant by a wildcard that doesn't say so. */
bool reader_matches_op(const Reader *reader, CXCursor declaration, const char *name)
{
    if (!reader->options->ops->len)
        return false;
    g_autoptr(GPtrArray) inline_namespaces = inline_namespaces_of(declaration);
    FOR_EACH (const char, pattern, reader->options->ops)
        if (pattern_matches(pattern, name, inline_namespaces) &&
            (!cursor_is_operator(declaration) || strstr(pattern, "operator")))
            return true;
    return false;
}

bool reader_is_in_api(Reader *reader, CXCursor declaration, const char *name)
{
    g_autoptr(GPtrArray) inline_namespaces =
        reader->options->apis->len ? inline_namespaces_of(declaration) : NULL;
    bool is_in_any = false;
    FOR_EACH (const char, api, reader->options->apis) {
        if (!namespace_holds(api, name, inline_namespaces))
            continue;
        reader_note_match(reader, "--api", api);
        is_in_any = true;
    }
    return is_in_any;
}

bool reader_finds_member_broken(const Reader *reader, const Candidate *class, CXCursor member)
{
    return faults_touch(reader->unit, reader->errors, class, member, reader->sound);
}

bool reader_finds_broken(const Reader *reader, CXCursor declaration, const char *name)
{
    if (!reader->errors->len)
        return clang_isInvalidDeclaration(declaration);
    Candidate *user = candidate_new();
    user->op->qualified_name = g_strdup(name);
    g_autoptr(GHashTable) sound = g_hash_table_new(NULL, NULL);
    bool is_touched = faults_touch(reader->unit, reader->errors, user, declaration, sound);
    candidate_free(user);
    return is_touched;
}

Skipped *reader_skip(Reader *reader, SkippedKind kind, CXCursor declaration, const char *name,
                     Reason reason)
{
    Skipped *skipped = skipped_of(kind, name, reason, location_of(reader->unit, declaration));
    g_ptr_array_add(reader->result->skipped, skipped);
    return skipped;
}
