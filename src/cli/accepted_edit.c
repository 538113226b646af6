/* libyaml drops comments and layout, but it says where each event is written. So an op or an entry
 * is cut out of the text at that place, and all other bytes stay. An entry is printed anew, below
 * its comments, only if a cut would not do: one of its aliases would no longer mean the same. */
#include "cli/accepted_edit.h"

#include <string.h>

#include "cli/accepted_file.h"
#include "cli/yaml_events.h"
#include "cli/yaml_writer.h"
#include "support/arrays.h"
#include "support/text.h"

#define HEADING "# Breaks that opextract diff accepts. Give each a reason.\n"

typedef struct {
    const char *start, *end;
} Span;

typedef struct {
    Span text;               /* less any byte order mark */
    const GPtrArray *events; /* yaml_event_t, as written */
    const char *newline;
    size_t indent;               /* of the entries' dashes */
    GHashTable *changed_anchors; /* the names of those that are gone, or whose value has changed */

    GString *out;
    const char *done; /* the text up to here has been copied or cut */

    /* The latest mark that was looked up. Marks count characters. */
    const char *mark;
    size_t mark_index;
} Editor;

/* Places in the text. */

static const yaml_event_t *event_at(const Editor *editor, guint index)
{
    return editor->events->pdata[index];
}

static const char *find_mark(Editor *editor, yaml_mark_t mark)
{
    editor->mark =
        g_utf8_offset_to_pointer(editor->mark, (glong)mark.index - (glong)editor->mark_index);
    editor->mark_index = mark.index;
    return editor->mark;
}

static Span span_of(Editor *editor, guint index)
{
    const char *start = find_mark(editor, event_at(editor, index)->start_mark);
    return (Span){start, find_mark(editor, event_at(editor, index)->end_mark)};
}

static const char *line_start(const Editor *editor, const char *at)
{
    while (at > editor->text.start && !strchr("\r\n", at[-1]))
        at--;
    return at;
}

static const char *next_line(const char *at)
{
    at += strcspn(at, "\r\n");
    return at + (g_str_has_prefix(at, "\r\n") ? 2 : *at != '\0');
}

static const char *skip_spaces(const char *at)
{
    return at + strspn(at, " \t");
}

/* The start of the line with the dash that an item of a block list follows. */
static const char *dash_line(const Editor *editor, const char *item)
{
    const char *line = line_start(editor, item);
    while (*skip_spaces(line) != '-' && line > editor->text.start)
        line = line_start(editor, line - 1);
    return line;
}

/* The whole lines of an item of a block list. A block ends only where the next token starts, and a
 * block scalar after its blank lines, so the last line is the last with text of its own. */
static Span item_lines(Editor *editor, guint first, guint end)
{
    const char *start = span_of(editor, first).start;
    Span last = span_of(editor, --end);
    while (last.start == last.end && end > first)
        last = span_of(editor, --end);
    while (last.end > start && g_ascii_isspace(last.end[-1]))
        last.end--;
    return (Span){dash_line(editor, start), next_line(last.end)};
}

static bool is_block_list(const yaml_event_t *event)
{
    return event->type == YAML_SEQUENCE_START_EVENT &&
           event->data.sequence_start.style == YAML_BLOCK_SEQUENCE_STYLE;
}

/* Output. */

static void copy_to(Editor *editor, const char *end)
{
    if (end > editor->done)
        g_string_append_len(editor->out, editor->done, end - editor->done);
    editor->done = MAX(editor->done, end);
}

static void cut(Editor *editor, Span span)
{
    copy_to(editor, span.start);
    editor->done = MAX(editor->done, span.end);
}

static void add_line(Editor *editor, Span line)
{
    g_string_append_printf(editor->out, "%*s%.*s%s", (int)editor->indent, "",
                           (int)(line.end - line.start), line.start, editor->newline);
}

/* Whether the output is empty, or ends in this many line ends. */
static bool ends_lines(const Editor *editor, guint count)
{
    size_t step = strlen(editor->newline), length = editor->out->len;
    for (; count && length >= step; count--, length -= step)
        if (memcmp(editor->out->str + length - step, editor->newline, step) != 0)
            return false;
    return !count || !length;
}

/* Cuts the span, in which these events lie, but for its comments. */
static void cut_to_comments(Editor *editor, Span span, guint first, guint end)
{
    copy_to(editor, span.start);
    for (guint i = first; i <= end; i++) {
        Span event = i < end ? span_of(editor, i) : (Span){span.end, span.end};
        for (const char *at = editor->done; at < MIN(event.start, span.end); at++) {
            if (*at == '#') {
                Span comment = {at, at + strcspn(at, "\r\n")};
                add_line(editor, comment);
                at = comment.end;
            }
        }
        editor->done = MAX(editor->done, MIN(event.end, span.end));
    }
}

static void add_pair(yaml_document_t *document, int mapping, const char *key, int value)
{
    yaml_document_append_mapping_pair(document, mapping, yaml_add_text(document, key), value);
}

/* As a list of one. */
static GString *emit_entry(const Acceptance *entry)
{
    yaml_document_t document;
    yaml_start(&document);
    int list = yaml_document_add_sequence(&document, NULL, YAML_BLOCK_SEQUENCE_STYLE);
    int mapping = yaml_document_add_mapping(&document, NULL, YAML_BLOCK_MAPPING_STYLE);
    int ops = yaml_document_add_sequence(&document, NULL, YAML_BLOCK_SEQUENCE_STYLE);
    yaml_document_append_sequence_item(&document, list, mapping);
    FOR_EACH (const char, op, entry->ops)
        yaml_document_append_sequence_item(&document, ops, yaml_add_text(&document, op));
    add_pair(&document, mapping, "change", yaml_add_text(&document, entry->rule->id));
    if (entry->cause)
        add_pair(&document, mapping, "cause", yaml_add_text(&document, entry->cause));
    add_pair(&document, mapping, "reason", yaml_add_text(&document, entry->reason));
    add_pair(&document, mapping, "ops", ops);

    GString *out = g_string_new(NULL);
    yaml_print(out, &document);
    return out;
}

static void print_entry(Editor *editor, const Acceptance *entry)
{
    g_autoptr(GString) text = emit_entry(entry);
    for (const char *line = text->str; *line; line = next_line(line))
        add_line(editor, (Span){line, line + strcspn(line, "\n")});
}

/* Editing an entry. Its events are those from `first` up to `end`. */

static void mark_anchors_changed(Editor *editor, guint first, guint end)
{
    for (guint i = first; i < end; i++)
        if (yaml_event_anchor(event_at(editor, i)))
            string_set_add(editor->changed_anchors, yaml_event_anchor(event_at(editor, i)));
}

/* An op of a list in brackets goes with the comma after it, or else with the one before. */
static void cut_from_brackets(Editor *editor, Span op)
{
    const char *after = op.end + strspn(op.end, " \t\r\n");
    bool has_comma = *after == ',';
    const char *rest = skip_spaces(has_comma ? after + 1 : op.end), *before = op.start;
    while (strchr(" \t", before[-1]))
        before--;
    if (strchr("\r\n", before[-1]) && strchr("#\r\n", *rest)) {
        cut(editor, (Span){before, next_line(rest)});
        return;
    }
    cut(editor, (Span){op.start, has_comma ? rest : op.end});
    if (*rest == ']' && g_str_has_suffix(editor->out->str + MAX(editor->out->len, 2) - 2, ", "))
        g_string_truncate(editor->out, editor->out->len - strlen(", "));
}

/* The index of the entry's own list of ops; 0 unless each is spelled out there, and ends at its
 * comma. */
static guint find_ops(Editor *editor, guint first, guint end)
{
    guint list = 0;
    for (guint key = first + 1; key + 1 < end; key = yaml_node_end(editor->events, key + 1)) {
        const char *text = yaml_event_text(event_at(editor, key));
        if (text && g_str_has_prefix(text, "op") &&
            event_at(editor, key + 1)->type == YAML_SEQUENCE_START_EVENT)
            list = key + 1;
    }
    for (guint i = list + 1; list && event_at(editor, i)->type != YAML_SEQUENCE_END_EVENT; i++) {
        const yaml_event_t *op = event_at(editor, i);
        if (op->type == YAML_ALIAS_EVENT || yaml_event_anchor(op))
            return 0;
        const char *gap = span_of(editor, i).end, *next = span_of(editor, i + 1).start;
        for (gap += strspn(gap, " \t\r\n"); *gap == '#' && gap < next;) {
            gap = next_line(gap);
            gap += strspn(gap, " \t\r\n");
            if (*gap == ',')
                return 0;
        }
    }
    return list;
}

static void cut_lost_ops(Editor *editor, const Acceptance *entry, guint list)
{
    g_autoptr(GHashTable) kept = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (char, op, entry->ops)
        g_hash_table_add(kept, op);
    for (guint i = list + 1; event_at(editor, i)->type != YAML_SEQUENCE_END_EVENT; i++) {
        g_autofree char *name = accepted_op_name(yaml_event_text(event_at(editor, i)));
        if (g_hash_table_contains(kept, name))
            continue;
        if (is_block_list(event_at(editor, list)))
            cut(editor, item_lines(editor, i, i + 1));
        else
            cut_from_brackets(editor, span_of(editor, i));
    }
}

static bool uses_changed_anchor(const Editor *editor, guint first, guint end)
{
    for (guint i = first; i < end; i++)
        if (event_at(editor, i)->type == YAML_ALIAS_EVENT &&
            g_hash_table_contains(editor->changed_anchors, event_at(editor, i)->data.alias.anchor))
            return true;
    return false;
}

static void edit_entry(Editor *editor, const Acceptance *entry, guint first, guint end)
{
    bool is_sound = !uses_changed_anchor(editor, first, end);
    if (is_sound && !entry->has_lost_ops)
        return;
    guint list = is_sound && entry->ops->len ? find_ops(editor, first, end) : 0;
    if (list) {
        mark_anchors_changed(editor, first, first + 1);
        mark_anchors_changed(editor, list, list + 1);
        cut_lost_ops(editor, entry, list);
        return;
    }
    mark_anchors_changed(editor, first, end);
    Span lines = item_lines(editor, first, end);
    if (entry->ops->len) {
        cut_to_comments(editor, lines, first, end);
        print_entry(editor, entry);
        return;
    }
    cut(editor, lines);
    /* One of the blank lines around it is enough. */
    if (strchr("\r\n", *lines.end) && ends_lines(editor, 2)) {
        editor->done = next_line(lines.end);
        if (!*lines.end && editor->out->len)
            g_string_truncate(editor->out, editor->out->len - strlen(editor->newline));
    }
}

/* Editing the file. */

enum {
    TOP_NODE = 2 /* after the starts of the stream and of the document */
};

/* Returns how many of the entries it has dealt with, and stops where the others go. */
static guint edit_written_entries(Editor *editor, const GPtrArray *entries)
{
    if (editor->events->len <= TOP_NODE) {
        copy_to(editor, editor->text.end);
        return 0;
    }
    guint count = 0, end = yaml_node_end(editor->events, TOP_NODE);
    const char *document_end = span_of(editor, end).start;
    if (!is_block_list(event_at(editor, TOP_NODE))) { /* a null, or a list in brackets */
        const char *start = span_of(editor, TOP_NODE).start;
        copy_to(editor, start);
        if (!ends_lines(editor, 1))
            g_string_append(editor->out, editor->newline);
        cut_to_comments(editor, (Span){start, document_end}, TOP_NODE, end);
        return 0;
    }
    editor->indent = strspn(dash_line(editor, span_of(editor, TOP_NODE + 1).start), " ");
    for (guint first = TOP_NODE + 1; first + 1 < end; first = yaml_node_end(editor->events, first))
        edit_entry(editor, entries->pdata[count++], first, yaml_node_end(editor->events, first));
    copy_to(editor, document_end);
    return count;
}

GString *accepted_print(const Accepted *accepted)
{
    g_autoptr(GString) source = g_string_new(accepted->text ? accepted->text : HEADING);
    g_auto(YamlEvents) events = yaml_events_load(source, "");
    g_autoptr(GHashTable) changed_anchors = string_set_new();
    size_t bom_length = text_bom_length(source->str, source->len);
    const char *start = source->str + bom_length, *line_end = start + strcspn(start, "\r\n");
    g_autofree char *newline = g_strndup(line_end, (size_t)(next_line(line_end) - line_end));
    Editor editor = {.text = {start, source->str + source->len},
                     .events = events.written,
                     .newline = *newline ? newline : "\n",
                     .changed_anchors = changed_anchors,
                     .out = g_string_new(NULL),
                     .done = start,
                     .mark = start};
    const GPtrArray *entries = accepted->entries;
    for (guint i = edit_written_entries(&editor, entries); i < entries->len; i++) {
        const Acceptance *entry = entries->pdata[i];
        if (!entry->ops->len)
            continue;
        while (!ends_lines(&editor, 2))
            g_string_append(editor.out, editor.newline);
        print_entry(&editor, entry);
    }
    copy_to(&editor, editor.text.end);
    return g_string_prepend_len(editor.out, source->str, (gssize)bom_length);
}
