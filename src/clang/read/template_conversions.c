/* A template takes endless types, so we try the likely ones: what the class is an instance for, and
 * what it stores. The compiler confirms only the template's declaration, since bodies are skipped.
 * That proves little if it would take a stranger as well, and then only what the class is plainly
 * made for is listed. */
#include "clang/read/template_conversions.h"

#include "support/arrays.h"
#include "clang/query/queries.h"
#include "clang/read/parameters.h"
#include "clang/read/storage.h"
#include "clang/spell/types.h"

/* The forms in which a constructor may take an element. */
typedef struct {
    const char *before, *after;
    bool is_pointer;
    const char *guesses[5]; /* elements to try if the class gives no hint */
} Form;

static const Form forms[] = {
    {"", "", false, {"bool", "long", "double", "std::basic_string<char>"}},
    {"std::vector<", ">", false, {"long", "double", "std::basic_string<char>"}},
    {"std::shared_ptr<", ">", true, {NULL}},
    {"boost::shared_ptr<", ">", true, {NULL}},
    {"", " *", true, {NULL}},
};

/* Spellings of elements. */
typedef struct {
    GPtrArray *values, *pointees;
} Hints;

static void add_hint(Unit *unit, CXType type, GPtrArray *hints)
{
    bool inaccessible = false;
    bool is_number = type.kind >= CXType_Bool && type.kind <= CXType_LongDouble;
    if (type.kind == CXType_Record ? !class_is_complete(unit, type)
                                   : type.kind != CXType_Enum && !is_number)
        return;
    CXType plain = is_number ? type : cursor_canonical_type(clang_getTypeDeclaration(type));
    g_autofree char *name = type_spell(plain, clang_getNullCursor(), &inaccessible);
    if (!inaccessible && !strings_contain(hints, name))
        strings_add(hints, name);
}

static void add_stored_hints(Unit *unit, CXType stored, const Hints *hints)
{
    g_autofree char *name = cursor_name(clang_getTypeDeclaration(stored));
    CXType argument = clang_Type_getTemplateArgumentAsType(stored, 0);
    CXType pointee = g_str_has_suffix(name, "_ptr") ? argument : clang_getPointeeType(stored);
    if (pointee.kind == CXType_Record)
        add_hint(unit, pointee, hints->pointees);
    else if (!g_str_has_prefix(name, "basic_string"))
        add_hint(unit, argument, hints->values);
}

static void find_hints(Unit *unit, CXCursor class, const Hints *hints)
{
    CXType type = cursor_canonical_type(class);
    for (int i = 0; i < clang_Type_getNumTemplateArguments(type) && !hints->values->len; i++) {
        CXType argument = clang_Type_getTemplateArgumentAsType(type, (unsigned)i);
        add_hint(unit, argument, hints->values);
        if (argument.kind == CXType_Record)
            add_hint(unit, argument, hints->pointees);
    }
    if (hints->values->len)
        return;
    g_autoptr(GArray) stored = storage_types(class);
    FOR_EACH_VALUE (const CXType, each, stored)
        add_stored_hints(unit, *each, hints);
}

/* Adds the source to `confirmed`, which may be NULL, if it converts. */
static bool try_source(Unit *unit, const Class *class, const Form *form, const char *element,
                       GPtrArray *confirmed)
{
    g_autofree char *source = g_strconcat(form->before, element, form->after, NULL);
    bool converts = ask_template_converts(unit, class->qualified_name, source);
    if (converts && confirmed)
        strings_add(confirmed, source);
    return converts;
}

/* All is asked whatever the answers, so that one round of queries does. */
static void try_form(Unit *unit, Class *class, const Form *form, const Hints *hints)
{
    const GPtrArray *elements = form->is_pointer ? hints->pointees : hints->values;
    g_autoptr(GPtrArray) hinted = strings_new();
    g_autoptr(GPtrArray) guessed = strings_new();
    FOR_EACH (const char, element, elements)
        try_source(unit, class, form, element, hinted);
    for (const char *const *guess = form->guesses; *guess; guess++)
        try_source(unit, class, form, *guess, guessed);
    if (!try_source(unit, class, form, STRANGER, NULL))
        strings_extend(class->converts_from, hinted->len ? hinted : guessed);
    else if (hinted->len == 1)
        strings_extend(class->converts_from, hinted);
}

void template_conversions_read(Unit *unit, CXCursor class, Candidate *candidate)
{
    bool has_template = false;
    FOR_EACH (const Skipped, skipped, candidate->unlisted)
        has_template |= skipped->kind == SKIPPED_CONSTRUCTOR && skipped->reason == REASON_TEMPLATE;
    if (!has_template || candidate->is_abstract || !candidate_can_be_named(candidate))
        return;
    g_autoptr(GPtrArray) values = strings_new();
    g_autoptr(GPtrArray) pointees = strings_new();
    Hints hints = {values, pointees};
    find_hints(unit, class, &hints);
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        try_form(unit, candidate->op, &forms[i], &hints);
    if (try_source(unit, candidate->op, &forms[0], STRANGER, NULL))
        g_ptr_array_set_size(candidate->op->converts_from, 0);
}
