/* The events of a YAML file. libyaml leaves aliases and merge keys to its caller, and sets no limit
 * on them or on nesting. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <yaml.h>

/* A fault ends the events, so that a reader meets it only after the faults that come before it. */
typedef struct {
    GPtrArray *written;  /* yaml_event_t: as the file has them */
    GPtrArray *expanded; /* the same, with what each alias and merge key stands for in its place */
    GError *fault;       /* or NULL */
} YamlEvents;

/* `name` names the file in a fault. */
YamlEvents yaml_events_load(const GString *bytes, const char *name);
void yaml_events_clear(YamlEvents *events);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(YamlEvents, yaml_events_clear)

/* The index after the last event of the node that starts at `start`. */
guint yaml_node_end(const GPtrArray *events, guint start);

/* Each is NULL if the event has none. */
const char *yaml_event_text(const yaml_event_t *event);
const char *yaml_event_anchor(const yaml_event_t *event);
