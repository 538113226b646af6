/* The values that one command's options have, and where each came from. */
#pragma once

#include "cli/options.h"
#include "python/options.h"

/* A later layer wins. */
typedef enum {
    LAYER_PRESET,
    LAYER_FILE,    /* the top of the project file */
    LAYER_SECTION, /* the command's section there */
    LAYER_ENVIRONMENT,
    LAYER_COMMAND_LINE,
} Layer;

typedef struct {
    Layer layer;
    const char *name; /* of the project file or the variable; else NULL */
    size_t line;      /* in the project file */
} Origin;

typedef struct {
    const Option *option;
    char *text;
    double number; /* of a number, or 1 for a flag that is on */
    Origin origin;
    PythonRule *rule; /* of an option that takes one */
} Setting;

typedef struct {
    GPtrArray *all;       /* Setting: within a layer, in the order given */
    GPtrArray *operands;  /* char * */
    char *project_file;   /* or NULL */
    char *project_folder; /* the project file's, or "." */
} Settings;

/* Starts with the command's presets and the environment. */
Settings *settings_new(CommandSet command);
/* Has no values, and the same project file as `other`. */
Settings *settings_new_beside(const Settings *other);
void settings_free(Settings *settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Settings, settings_free)

/* Fails unless `text` is a value of the option's type. */
bool setting_check(const Option *option, const char *text, Origin origin, GError **error);
/* Checks the value, and adds it. */
bool settings_add(Settings *settings, const Option *option, const char *text, Origin origin,
                  GError **error);
/* Takes a rule that the project file has. */
void settings_add_rule(Settings *settings, const Option *option, PythonRule *rule, Origin origin);
/* Adds a copy of another's value, and returns it. */
Setting *settings_copy(Settings *settings, const Setting *setting);

/* The setting that wins, or NULL. */
const Setting *settings_find(const Settings *settings, OptionId id);
/* The Settings that count, lowest layer first: of one option, or of all. */
GPtrArray *settings_list(const Settings *settings, OptionId id);
GPtrArray *settings_in_order(const Settings *settings);

bool settings_flag(const Settings *settings, OptionId id);
double settings_number(const Settings *settings, OptionId id, double fallback);
const char *settings_text(const Settings *settings, OptionId id); /* or NULL */
GPtrArray *settings_texts(const Settings *settings, OptionId id);

/* --root, or else the project's folder. */
const char *settings_root(const Settings *settings);

bool setting_is_from_file(const Setting *setting);

/* "FILE:LINE", "$VARIABLE", or NULL for the command line and presets. */
char *origin_describe(Origin origin);

/* Puts the setting's origin before the message of an error that it caused. Returns false. */
bool setting_blame(const Setting *setting, GError **error);
