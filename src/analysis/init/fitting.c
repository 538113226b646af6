#include "analysis/init/fitting.h"

#include "analysis/init/draft.h"
#include "analysis/init/remedies.h"
#include "extract/headers.h"
#include "support/arrays.h"
#include "support/failure.h"
#include "support/paths.h"
#include "support/text.h"

enum {
    TRIAL_LIMIT = 60, /* parses of single headers, in all */
    STEP_LIMIT = 12,  /* remedies for one header */
    STANDBY_LIMIT = 3,
    HEADERS_PREPARED = 4,
};

GPtrArray *fitting_headers(const Fitting *fitting, guint most, GError **error)
{
    g_autofree char *root = path_resolve(".");
    g_autoptr(GPtrArray) patterns = strings_new();
    FOR_EACH (const Decision, decision, fitting->draft)
        if (g_str_equal(decision->key, "exclude"))
            strings_add(patterns, decision->value);
    HeaderList list = header_list_new();
    header_list_exclude(&list, patterns, root);
    bool is_read = true;
    FOR_EACH (const Decision, decision, fitting->draft)
        if (is_read && g_str_equal(decision->key, "headers"))
            is_read = header_list_add(&list, decision->value, ".", error);
    GPtrArray *paths = is_read ? strings_new() : NULL;
    guint all = list.headers->len, count = MIN(all, most);
    for (guint64 i = 0; paths && i < count; i++)
        strings_add(paths,
                    ((const Header *)list.headers->pdata[(2 * i + 1) * all / count / 2])->path);
    header_list_clear(&list);
    return paths;
}

/* One header, and how it fares. */
typedef struct {
    Fitting *fitting;
    const char *header;
    bool with_members;
    GPtrArray *errors;  /* Diagnostic: under the present draft */
    GPtrArray *standby; /* Decision: the other folders that hold the files that were missing */
} Patient;

static void patient_clear(Patient *patient)
{
    g_clear_pointer(&patient->errors, g_ptr_array_unref);
    g_ptr_array_unref(patient->standby);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Patient, patient_clear)

static bool is_error(const void *diagnostic, G_GNUC_UNUSED void *data)
{
    return ((const Diagnostic *)diagnostic)->severity == SEVERITY_ERROR;
}

/* The header's errors under a draft. */
static GPtrArray *examine(const Patient *patient, const GPtrArray *draft, GError **error)
{
    Fitting *fitting = patient->fitting;
    g_autoptr(GPtrArray) headers = strings_new();
    strings_add(headers, patient->header);
    fitting->trials++;
    g_autoptr(Extraction) extraction =
        fitting->run(fitting->data, draft, headers, patient->with_members, error);
    if (!extraction)
        return NULL;
    array_filter(extraction->diagnostics, is_error, NULL);
    return g_ptr_array_ref(extraction->diagnostics);
}

static bool lacks_files(const GPtrArray *errors)
{
    g_autofree char *name = errors->len ? missing_file_of(errors->pdata[0]) : NULL;
    return name != NULL;
}

static void set_draft(Fitting *fitting, GPtrArray *draft)
{
    g_ptr_array_unref(fitting->draft);
    fitting->draft = draft;
}

/* Takes the likeliest remedy for each missing file, and returns whether there was any. */
static bool supply_files(Patient *patient)
{
    Fitting *fitting = patient->fitting;
    g_autoptr(GPtrArray) chosen = draft_new();
    g_autoptr(GPtrArray) macros = draft_new();
    FOR_EACH (const Diagnostic, error, patient->errors) {
        g_autofree char *name = missing_file_of(error);
        g_autoptr(GPtrArray) remedies =
            name ? remedies_for_missing_file(fitting->survey, error) : NULL;
        FOR_EACH (const Decision, remedy, remedies)
            if (draft_find(chosen, remedy->key, remedy->value))
                g_clear_pointer(&name, g_free); /* a folder for an earlier one holds it too */
        FOR_EACH (Decision, remedy, name ? remedies : NULL) {
            bool is_macro = g_str_equal(remedy->key, "define");
            if (draft_find(fitting->draft, remedy->key, remedy->value))
                continue;
            draft_adopt(is_macro ? macros : chosen, remedy);
            FOR_EACH (Decision, other, remedies)
                if (other != remedy && !is_macro && patient->standby->len < STANDBY_LIMIT)
                    draft_adopt(patient->standby, other);
            break;
        }
    }
    /* A macro takes something away, so it waits until no folder is left to add. */
    if (!chosen->len && macros->len)
        draft_adopt(chosen, macros->pdata[0]);
    FOR_EACH (Decision, remedy, chosen) {
        observer_explain(fitting->observer, "adding %s: %s", remedy->key, remedy->value);
        draft_adopt(fitting->draft, remedy);
    }
    return chosen->len > 0;
}

/* The draft with the remedy in it. A folder takes the place of the one for the same file. */
static GPtrArray *with_remedy(const GPtrArray *draft, Decision *remedy, bool is_folder)
{
    GPtrArray *changed = draft_new();
    FOR_EACH (Decision, decision, draft)
        draft_adopt(changed,
                    is_folder && g_str_equal(decision->why, remedy->why) ? remedy : decision);
    draft_adopt(changed, remedy);
    return changed;
}

/* Takes the first remedy that leaves fewer errors, and returns whether there was one. */
static bool try_remedies(Patient *patient, const GPtrArray *remedies)
{
    Fitting *fitting = patient->fitting;
    FOR_EACH (Decision, remedy, remedies) {
        if (fitting->trials >= TRIAL_LIMIT ||
            draft_find(fitting->draft, remedy->key, remedy->value) ||
            (g_str_equal(remedy->key, "std") && draft_find(fitting->given, "std", NULL)))
            continue;
        observer_explain(fitting->observer, "trying %s: %s", remedy->key, remedy->value);
        g_autoptr(GPtrArray) draft =
            with_remedy(fitting->draft, remedy, remedies == patient->standby);
        /* This fails where libclang doesn't have the standard, say. */
        g_autoptr(GPtrArray) errors = examine(patient, draft, NULL);
        if (!errors || lacks_files(errors) || errors->len >= patient->errors->len)
            continue;
        set_draft(fitting, g_steal_pointer(&draft));
        g_ptr_array_unref(patient->errors);
        patient->errors = g_steal_pointer(&errors);
        return true;
    }
    return false;
}

static bool treat_errors(Patient *patient)
{
    const Fitting *fitting = patient->fitting;
    g_autoptr(GPtrArray) remedies = remedies_for_error(fitting->survey, patient->errors->pdata[0],
                                                       patient->header, fitting->draft);
    return try_remedies(patient, remedies) || try_remedies(patient, patient->standby);
}

/* Changes the draft until the header compiles. Otherwise `cause` gets the error that remains, and
 * the draft keeps only what supplied missing files, which other headers are likely to need too. */
static bool mend(Fitting *fitting, const char *header, bool with_members, Diagnostic **cause,
                 GError **error)
{
    g_auto(Patient) patient = {fitting, header, with_members, NULL, draft_new()};
    observer_explain(fitting->observer, "compiling %s", header);
    guint steps = 0;
    do {
        g_clear_pointer(&patient.errors, g_ptr_array_unref);
        if (!(patient.errors = examine(&patient, fitting->draft, error)))
            return false;
    } while (lacks_files(patient.errors) && steps++ < STEP_LIMIT && supply_files(&patient));

    g_autoptr(GPtrArray) before = draft_copy(fitting->draft);
    g_autoptr(Diagnostic) first =
        patient.errors->len ? diagnostic_copy(patient.errors->pdata[0]) : NULL;
    while (patient.errors->len && !lacks_files(patient.errors) && steps++ < STEP_LIMIT &&
           treat_errors(&patient))
        continue;
    if (patient.errors->len) {
        set_draft(fitting, g_steal_pointer(&before));
        *cause = g_steal_pointer(&first);
    }
    return true;
}

static char *describe_error(const Location *place, const char *message)
{
    g_autofree char *resolved = place->file ? path_resolve(place->file) : NULL;
    g_autofree char *file = resolved ? draft_path(resolved) : NULL;
    return file && place->line ? g_strdup_printf("%s:%d: %s", file, place->line, message)
                               : g_strdup(message);
}

static bool fail_for_cause(const Fitting *fitting, const Diagnostic *cause, GError **error)
{
    g_autofree char *what = describe_error(&cause->location, cause->message);
    g_autofree char *name = missing_file_of(cause);
    const SurveyedFile *template =
        name && cause->location.file
            ? survey_template_of(fitting->survey, name, cause->location.file)
            : NULL;
    g_autofree char *source = template ? draft_path(template->path) : NULL;
    g_autofree char *hint =
        source ? g_strdup_printf("the build seems to make it from %s: build first, and if that is "
                                 "outside the project, pass init the folder with -I or -p",
                                 source)
        : name ? g_strdup("it is nowhere in the project: install it, or build the project if "
                          "that makes it, or pass init its folder with -I")
               : g_strdup("pass init what they need, with -I, -D, -include, --std or -p");
    return fail(error, FAILURE_INPUT, "the headers in %s don't compile: %s\nhint: %s",
                draft_find(fitting->draft, "headers", NULL)->value, what, hint);
}

bool fitting_prepare(Fitting *fitting, GError **error)
{
    g_autoptr(GPtrArray) headers = fitting_headers(fitting, HEADERS_PREPARED, error);
    if (!draft_find(fitting->draft, "compile-commands", NULL))
        FOR_EACH (const char, header, headers)
            remedies_add_own_folders(header, fitting->draft);
    g_autoptr(Diagnostic) first = NULL;
    FOR_EACH (const char, header, headers) {
        g_autoptr(Diagnostic) cause = NULL;
        if (!mend(fitting, header, false, &cause, error))
            return false;
        if (!cause)
            return true;
        if (!first)
            first = g_steal_pointer(&cause);
    }
    return first ? fail_for_cause(fitting, first, error) : headers != NULL;
}

static char *first_error_of(const Record *record)
{
    const HeaderError *first = record->errors->pdata[0];
    return describe_error(&first->location, first->message);
}

/* What is known about the headers that fail. */
typedef struct {
    GHashTable *treated;  /* first errors: one header with each is enough to work on */
    Diagnostic *cause;    /* why the first header was excluded */
    GHashTable *excluded; /* paths */
} Ward;

static void ward_clear(Ward *ward)
{
    g_hash_table_unref(ward->treated);
    g_hash_table_unref(ward->excluded);
    g_clear_pointer(&ward->cause, diagnostic_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Ward, ward_clear)

static void exclude(Fitting *fitting, Ward *ward, const Record *record, const char *first_error)
{
    g_autofree char *why = g_strconcat("It doesn't compile: ", first_error, NULL);
    observer_explain(fitting->observer, "excluding %s", record->filename);
    draft_exclude(fitting->draft, record->filename, why);
    string_set_add(ward->excluded, record->filename);
    if (!ward->cause) {
        const HeaderError *first = record->errors->pdata[0];
        ward->cause = diagnostic_new(SEVERITY_ERROR, first->location, "%s", first->message);
    }
}

/* Works on one header for each first error. A header is excluded if that is in vain, or if it has
 * an error that was worked on before. */
static bool treat_failures(Fitting *fitting, Ward *ward, const GPtrArray *failed, bool with_members,
                           GError **error)
{
    g_autoptr(GHashTable) mended = string_set_new();
    FOR_EACH (const Record, record, failed) {
        g_autofree char *first_error = first_error_of(record);
        const HeaderError *first = record->errors->pdata[0];
        if (g_hash_table_contains(mended, first->message))
            continue;
        g_autoptr(Diagnostic) cause = NULL;
        guint before = fitting->draft->len;
        bool is_new = fitting->trials < TRIAL_LIMIT && string_set_add(ward->treated, first_error);
        if (is_new && !mend(fitting, record->filename, with_members, &cause, error))
            return false;
        if (is_new && (!cause || fitting->draft->len > before))
            string_set_add(mended, first->message);
        if (cause)
            text_replace(&first_error, describe_error(&cause->location, cause->message));
        if (cause && !ward->cause)
            ward->cause = diagnostic_copy(cause);
        if (cause || !is_new)
            exclude(fitting, ward, record, first_error);
    }
    return true;
}

static bool is_whole(const void *record, G_GNUC_UNUSED void *data)
{
    return !((const Record *)record)->errors->len;
}

/* Whether the second draft gives the compiler anything that the first doesn't. */
static bool has_new_flags(const GPtrArray *before, const GPtrArray *after)
{
    FOR_EACH (const Decision, decision, after)
        if (!g_str_equal(decision->key, "exclude") &&
            !draft_find(before, decision->key, decision->value))
            return true;
    return false;
}

static bool are_excluded(const Ward *ward, const GPtrArray *records)
{
    FOR_EACH (const Record, record, records)
        if (!g_hash_table_contains(ward->excluded, record->filename))
            return false;
    return true;
}

static GPtrArray *failed_records(const Extraction *extraction)
{
    GPtrArray *failed = g_ptr_array_new();
    FOR_EACH (Record, record, extraction->document->records)
        if (record->errors->len)
            g_ptr_array_add(failed, record);
    return failed;
}

Extraction *fitting_extract(Fitting *fitting, guint most, bool with_members, GError **error)
{
    g_autoptr(GPtrArray) headers = fitting_headers(fitting, most, error);
    if (!headers)
        return NULL;
    g_auto(Ward) ward = {string_set_new(), NULL, string_set_new()};
    g_autoptr(Extraction) best = NULL;
    g_autoptr(GPtrArray) best_draft = NULL; /* that it was read with */
    g_autoptr(GPtrArray) failed = NULL;     /* its Records */
    do {
        guint count = headers->len - g_hash_table_size(ward.excluded);
        observer_explain(fitting->observer, "reading %u header%s", count, plural(count));
        Extraction *extraction =
            fitting->run(fitting->data, fitting->draft, headers->len < most ? NULL : headers,
                         with_members, error);
        if (!extraction)
            return NULL;
        if (best && extraction->failed_headers > best->failed_headers) {
            observer_explain(fitting->observer, "that broke more headers than it mended");
            extraction_free(extraction);
            set_draft(fitting, draft_copy(best_draft));
            FOR_EACH (const Record, record, failed) {
                g_autofree char *first_error = first_error_of(record);
                exclude(fitting, &ward, record, first_error);
            }
        } else {
            g_clear_pointer(&best, extraction_free);
            g_clear_pointer(&best_draft, g_ptr_array_unref);
            g_clear_pointer(&failed, g_ptr_array_unref);
            best = extraction;
            best_draft = draft_copy(fitting->draft);
            failed = failed_records(best);
            if (!treat_failures(fitting, &ward, failed, with_members, error))
                return NULL;
        }
        if (ward.cause && g_hash_table_size(ward.excluded) * 2 > headers->len) {
            fail_for_cause(fitting, ward.cause, error);
            return NULL;
        }
        /* One header's result doesn't depend on another's, so exclusions need no new reading. */
    } while (has_new_flags(best_draft, fitting->draft) || !are_excluded(&ward, failed));
    array_filter(best->document->records, is_whole, NULL);
    return g_steal_pointer(&best);
}
