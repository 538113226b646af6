#include "clang/query/direct_bases.h"

#include "model/names.h"
#include "support/arrays.h"
#include "support/brackets.h"
#include "clang/cursor.h"
#include "clang/query/driver.h"
#include "clang/query/instance_members.h"
#include "clang/query/queries.h"
#include "clang/spell/types.h"

/* What libclang prints of a class before its body, cut at the ":". */
typedef struct {
    char *parameters; /* a template's "<class T>", or NULL */
    GPtrArray *bases; /* char *: "virtual public Low<T>" */
} Head;

static Head head_of(CXCursor class)
{
    g_autofree char *printed = cursor_printed(class, false);
    Head head = {NULL, strings_new()};
    Lexer lexer = lexer_start(printed, strlen(printed));
    for (Token token; (token = brackets_next(&lexer)).kind != TOKEN_END && !token_is(token, ":");)
        if (!head.parameters && token_is_group(token, '<'))
            head.parameters = token_text(token);
    const char *body = g_strrstr(lexer.at, " {");
    lexer.end = body ? body : lexer.end;
    for (Lexer item; brackets_next_item(&lexer, &item);)
        g_ptr_array_add(head.bases, g_strndup(item.at, (size_t)(item.end - item.at)));
    return head;
}

static void head_clear(Head *head)
{
    g_free(head->parameters);
    g_ptr_array_unref(head->bases);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Head, head_clear)

static bool take_word(const char **text, const char *word)
{
    bool is_there = g_str_has_prefix(*text, word) && (*text)[strlen(word)] == ' ';
    *text += is_there ? strlen(word) + 1 : 0;
    return is_there;
}

/* Sets what the keywords of a printed base say, and returns the type after them. */
static const char *take_keywords(const char *text, DirectBase *base)
{
    base->is_virtual = take_word(&text, "virtual");
    for (Access access = ACCESS_PUBLIC; access <= ACCESS_PRIVATE; access++)
        if (take_word(&text, access_names[access]))
            base->access = access;
    return text;
}

/* Has the compiler put the instance's arguments into the list of bases as it is written, through an
 * alias template with the same parameters. Returns an instance of a template that has the bases for
 * its arguments, or else an invalid type. */
static CXType ask_by_substitution(Unit *unit, const char *instance, CXCursor template,
                                  const Head *head)
{
    if (template.kind != CXCursor_ClassTemplate || cursor_is_class(cursor_scope(template)) ||
        !head->parameters)
        return (CXType){0};
    g_autoptr(GPtrArray) types = strings_new();
    FOR_EACH (const char, base, head->bases) {
        const char *type = take_keywords(base, &(DirectBase){0});
        g_ptr_array_add(types,
                        g_strconcat(name_last_part(type) == type ? "" : "typename ", type, NULL));
    }
    g_autofree char *list = strings_join(types, ", ");
    g_autofree char *name = name_without_arguments(name_last_part(instance));
    g_autoptr(GString) alias = g_string_new(NULL);
    g_string_printf(alias, "template %s using " OWN_PREFIX "bases_of_%s = " ASKED_LIST "<%s>;",
                    head->parameters, name, list);
    put_in_namespaces_of(template, alias);
    ask_line(unit, "%s", alias->str);
    g_autofree char *scope = name_scope(instance);
    g_autofree char *bases =
        g_strdup_printf("%s::" OWN_PREFIX "bases_of_%s", scope, name_last_part(instance));
    return ask_meaning(unit, bases);
}

/* Within a class, the bare name of a base's template stands for that base. */
static CXType ask_by_name(Unit *unit, const char *instance, const char *printed)
{
    g_autofree char *bare = name_without_arguments(name_last_part(printed));
    g_autofree char *member = g_strdup_printf("struct %s::%s", instance, bare);
    return ask_meaning(unit, member);
}

static void add_written(DirectBases *bases, CXCursor specifier)
{
    static const Access accesses[] = {
        [CX_CXXProtected] = ACCESS_PROTECTED, [CX_CXXPrivate] = ACCESS_PRIVATE};
    CXType type = cursor_canonical_type(specifier);
    if (type.kind != CXType_Record)
        return;
    /* A value in its template arguments may be known only from how it is written. */
    DirectBase base = {clang_getTypeDeclaration(type),
                       type_spell_resolved(clang_getCursorType(specifier), specifier),
                       accesses[clang_getCXXAccessSpecifier(specifier)],
                       clang_isVirtualBase(specifier), false};
    g_array_append_val(bases->list, base);
}

static bool is_pack(const char *base)
{
    return g_str_has_suffix(base, "...");
}

/* The index of the written base that an instance's base comes from, of `count` in all. With several
 * packs that isn't known, and all that lie between them count as the first. */
static guint written_index(const Head *written, guint index, guint count)
{
    guint first = 0, after = 0, length = written->bases->len;
    while (first < length && !is_pack(written->bases->pdata[first]))
        first++;
    while (first + after < length && !is_pack(written->bases->pdata[length - 1 - after]))
        after++;
    if (index < first || first == length)
        return index;
    return count - index <= after ? length - (count - index) : first;
}

static void add_of_instance(Unit *unit, DirectBases *bases, CXCursor instance, CXCursor template,
                            const GArray *specifiers)
{
    g_auto(Head) actual = head_of(instance);
    g_auto(Head) written = head_of(template);
    g_autofree char *name = qualified_name_of(instance);
    guint count = actual.bases->len;
    CXType all = {0};
    bool has_asked = false;
    for (guint i = 0; i < count; i++) {
        guint index = written_index(&written, i, count);
        bool is_aligned = written.bases->len == specifiers->len && index < specifiers->len;
        if (is_aligned && cursor_canonical_type(g_array_index(specifiers, CXCursor, index)).kind ==
                              CXType_Record) {
            add_written(bases, g_array_index(specifiers, CXCursor, index));
            continue;
        }
        if (!has_asked)
            all = ask_by_substitution(unit, name, template, &written);
        has_asked = true;
        if (unit_awaits_result(unit))
            return;
        DirectBase base = {.access =
                               instance.kind == CXCursor_ClassDecl ? ACCESS_PRIVATE : ACCESS_PUBLIC,
                           .is_mixin = is_aligned && is_pack(written.bases->pdata[index])};
        const char *printed = take_keywords(actual.bases->pdata[i], &base);
        CXType type = clang_Type_getNumTemplateArguments(all) == (int)count
                          ? clang_Type_getTemplateArgumentAsType(all, i)
                          : ask_by_name(unit, name, printed);
        base.class = clang_getTypeDeclaration(type);
        if (type.kind == CXType_Record &&
            !clang_equalTypes(type, cursor_canonical_type(instance))) {
            base.name = qualified_name_of(base.class);
            g_array_append_val(bases->list, base);
        } else {
            bases->is_whole &= base.access != ACCESS_PUBLIC;
        }
    }
}

static void direct_bases_free(DirectBases *bases)
{
    FOR_EACH_VALUE (DirectBase, base, bases->list)
        g_free(base->name);
    g_array_unref(bases->list);
    g_free(bases);
}

static DirectBases *find_bases(Unit *unit, CXCursor class)
{
    DirectBases *bases = g_new(DirectBases, 1);
    *bases = (DirectBases){g_array_new(FALSE, FALSE, sizeof(DirectBase)), true};
    CXCursor written = cursor_written_definition(class);
    g_autoptr(GArray) specifiers = g_array_new(FALSE, FALSE, sizeof(CXCursor));
    FOR_EACH_CHILD (child, written)
        if (child->kind == CXCursor_CXXBaseSpecifier)
            g_array_append_val(specifiers, *child);
    /* An empty specialisation looks just like an instance, but is printed without bases. */
    if (specifiers->len && class_is_instance(class) &&
        clang_getCursorType(class).kind == CXType_Record)
        add_of_instance(unit, bases, clang_getCursorDefinition(class), written, specifiers);
    else
        FOR_EACH_VALUE (const CXCursor, specifier, specifiers)
            add_written(bases, *specifier);
    return bases;
}

const DirectBases *direct_bases_of(Unit *unit, CXCursor class)
{
    GHashTable *known =
        unit_memo(unit, "direct bases", MEMO_BY_CURSOR, (GDestroyNotify)direct_bases_free);
    DirectBases *bases = g_hash_table_lookup(known, &class);
    if (bases)
        return bases;
    GArray *earlier = guesses_take(unit);
    bases = find_bases(unit, class);
    if (unit_awaits_result(unit))
        g_clear_pointer(&bases, direct_bases_free);
    else
        cursor_map_insert(known, class, bases);
    guesses_restore(unit, earlier);
    return bases;
}
