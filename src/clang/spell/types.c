/* libclang's own spelling won't do: version 14 qualifies some names and 19 none, and the canonical
 * spelling turns int64_t into long. So this printer peels pointers, arrays and functions, stops at
 * typedefs, recurses into template arguments, and qualifies each name through its scopes. Where it
 * can't be sure what a name meant, it falls back on the canonical type, which is always right. */
#include "clang/spell/types.h"

#include <string.h>

#include "model/names.h"
#include "support/arrays.h"
#include "support/lexer.h"
#include "support/text.h"
#include "clang/spell/template_values.h"
#include "clang/spell/using_declared.h"
#include "clang/sugar.h"

typedef struct {
    CXCursor context;
    CXCursor class; /* see using_declared.h */
    bool drops_typedefs;

    /* What has come of it. */
    bool inaccessible;
    bool is_inexact; /* a template's value is as libclang prints it, which won't compile */
} Printer;

static Printer printer_for(CXCursor context)
{
    return (Printer){.context = context, .class = clang_getNullCursor()};
}

/* For a spelling that may be thrown away. */
static Printer trial_of(const Printer *printer)
{
    return (Printer){printer->context, printer->class, printer->drops_typedefs, false, false};
}

static bool is_usable(const Printer *printer)
{
    return !printer->inaccessible && !printer->is_inexact;
}

static void accept_trial(Printer *printer, const Printer *trial)
{
    printer->inaccessible |= trial->inaccessible;
    printer->is_inexact |= trial->is_inexact;
}

typedef struct {
    bool is_const, is_volatile;
} Qualifiers;

static char *spell(Printer *printer, CXType type, Qualifiers qualifiers, const char *declarator);
static char *spell_declaration(Printer *printer, CXCursor declaration);

static char *spell_plain(Printer *printer, CXType type)
{
    return spell(printer, type, (Qualifiers){0}, "");
}

static const char *skip_word(const char *text, const char *word)
{
    return g_str_has_prefix(text, word) ? text + strlen(word) : text;
}

static const char *skip_qualifiers(const char *text)
{
    return skip_word(skip_word(text, "const "), "volatile ");
}

/* libclang's spelling, less leading qualifiers. */
static char *clang_spelling(CXType type)
{
    g_autofree char *text = take_text(clang_getTypeSpelling(type));
    return g_strdup(skip_qualifiers(text));
}

/* What the context's references of this kind and name stand for, if they agree; else null. */
static CXCursor find_referent(const Printer *printer, enum CXCursorKind kind, const char *name)
{
    CXCursor found = clang_getNullCursor();
    g_autoptr(GArray) cursors = cursor_descendants(printer->context);
    FOR_EACH_VALUE (const CXCursor, cursor, cursors) {
        if (cursor->kind != kind)
            continue;
        CXCursor referent = clang_getCanonicalCursor(clang_getCursorReferenced(*cursor));
        g_autofree char *spelling = cursor_name(referent);
        if (!g_str_equal(spelling, name))
            continue;
        if (!clang_Cursor_isNull(found) && !clang_equalCursors(found, referent))
            return clang_getNullCursor();
        found = referent;
    }
    return found;
}

/* Names */

static bool is_reserved(const char *name)
{
    return name[0] == '_' && (name[1] == '_' || g_ascii_isupper(name[1]));
}

/* A scope whose members are named without it, such as std::__cxx11. */
static bool is_transparent(CXCursor scope)
{
    if (scope.kind == CXCursor_EnumDecl)
        return !clang_EnumDecl_isScoped(scope);
    if (scope.kind != CXCursor_Namespace)
        return clang_Cursor_isAnonymousRecordDecl(scope);
    g_autofree char *name = cursor_name(scope);
    return cursor_is_unnamed(scope) || (clang_Cursor_isInlineNamespace(scope) && is_reserved(name));
}

static char *spell_scope_of(Printer *printer, CXCursor declaration)
{
    CXCursor scope = cursor_scope(declaration);
    while (is_transparent(scope))
        scope = cursor_scope(scope);
    return spell_declaration(printer, scope);
}

/* The scope to name a private or protected member by. */
static char *spell_way_to(Printer *printer, CXCursor member)
{
    CXCursor using_class = using_class_of(member, printer->class, printer->context);
    if (!clang_Cursor_isNull(using_class))
        return spell_declaration(printer, using_class);
    /* An enumerator is open to whoever may name its enum. */
    if (member.kind == CXCursor_EnumConstantDecl && !cursor_is_unnamed(cursor_scope(member)))
        return spell_declaration(printer, cursor_scope(member));
    printer->inaccessible = true;
    return spell_scope_of(printer, member);
}

/* Only the printed declaration shows the arguments that equal their defaults. */
static GPtrArray *all_argument_texts(CXType instance)
{
    g_autofree char *printed = cursor_printed(clang_getTypeDeclaration(instance), false);
    g_autofree char *name = cursor_name(clang_getTypeDeclaration(instance));
    g_autofree char *opening = g_strconcat(" ", name, "<", NULL);
    char *head = strstr(printed, opening);
    char *bases = head ? strstr(head, " : ") : NULL;
    if (bases)
        *bases = '\0';
    return name_arguments(head ? head : "");
}

static char *spell_for_value(void *printer, CXType type)
{
    return spell_plain(printer, type);
}

static char *spell_value(Printer *printer, CXType instance, unsigned index, const char *printed)
{
    CXType type = template_value_type(clang_getCanonicalType(instance), index);
    CXCursor named = g_ascii_isdigit(*printed)
                         ? clang_getNullCursor()
                         : find_referent(printer, CXCursor_DeclRefExpr, name_last_part(printed));
    printer->inaccessible |=
        !cursor_is_accessible(named) ||
        (type.kind == CXType_Enum && !cursor_is_accessible(clang_getTypeDeclaration(type)));
    char *value = template_value_mend(printed, type, spell_for_value, printer);
    printer->is_inexact |= !value;
    return value ? value : g_strdup(printed);
}

/* `shown` holds libclang's spellings of the arguments, less those that equal their defaults. */
static char *spell_shown_argument(Printer *printer, CXType instance, unsigned index,
                                  const GPtrArray *shown)
{
    CXType argument = clang_Type_getTemplateArgumentAsType(instance, index);
    if (argument.kind != CXType_Invalid)
        return spell_plain(printer, argument);
    g_autoptr(GPtrArray) all = index < shown->len ? NULL : all_argument_texts(instance);
    const GPtrArray *texts = all ? all : shown;
    return index < texts->len ? spell_value(printer, instance, index, texts->pdata[index])
                              : g_strdup("");
}

static char *spell_argument(Printer *printer, CXType instance, unsigned index)
{
    g_autofree char *spelling = clang_spelling(instance);
    g_autoptr(GPtrArray) shown = name_arguments(spelling);
    return spell_shown_argument(printer, instance, index, shown);
}

static char *with_arguments(const char *name, const GPtrArray *arguments)
{
    g_autofree char *list = strings_join(arguments, ", ");
    return g_strdup_printf("%s<%s>", name, list);
}

/* Default arguments are left out. libclang's versions disagree on when a value is a default, so a
 * template that takes values gets all of its arguments. */
static char *spell_instance(Printer *printer, const char *name, CXType instance)
{
    unsigned count = (unsigned)clang_Type_getNumTemplateArguments(instance);
    g_autofree char *spelling = clang_spelling(instance);
    g_autoptr(GPtrArray) shown = name_arguments(spelling);
    unsigned wanted = MIN(shown->len, count);
    for (unsigned i = 0; i < count; i++)
        if (clang_Type_getTemplateArgumentAsType(instance, i).kind == CXType_Invalid)
            wanted = count;
    g_autoptr(GPtrArray) arguments = strings_new();
    for (unsigned i = 0; i < wanted; i++) {
        g_autofree char *argument = spell_shown_argument(printer, instance, i, shown);
        if (*argument)
            strings_add(arguments, argument);
    }
    return with_arguments(name, arguments);
}

static char *spell_own_name(Printer *printer, CXCursor declaration)
{
    bool is_record = declaration.kind == CXCursor_ClassDecl ||
                     declaration.kind == CXCursor_StructDecl ||
                     declaration.kind == CXCursor_UnionDecl;
    if (!is_record && declaration.kind != CXCursor_EnumDecl)
        return cursor_name(declaration);
    if (cursor_is_unnamed(declaration)) {
        printer->inaccessible = true;
        return g_strdup("(unnamed)");
    }
    CXType type = cursor_canonical_type(declaration);
    g_autofree char *name = cursor_name(declaration);
    if (!*name) { /* typedef struct { } Name; */
        g_autofree char *spelling = clang_spelling(type);
        return g_strdup(name_last_part(spelling));
    }
    if (is_record && clang_Type_getNumTemplateArguments(type) >= 0)
        return spell_instance(printer, name, type);
    return g_steal_pointer(&name);
}

static char *spell_declaration(Printer *printer, CXCursor declaration)
{
    if (clang_Cursor_isNull(declaration))
        return g_strdup("");
    g_autofree char *scope = cursor_is_public(declaration) ? spell_scope_of(printer, declaration)
                                                           : spell_way_to(printer, declaration);
    g_autofree char *name = spell_own_name(printer, declaration);
    return name_join(scope, name);
}

/* Named types. Each of these returns NULL where the canonical type should be used. */

static bool is_plain_name(const char *text)
{
    g_autoptr(GArray) tokens = lexer_split(text);
    FOR_EACH_VALUE (const Token, token, tokens)
        if (token->after_space || (token->kind != TOKEN_NAME && !token_is(*token, "::")))
            return false;
    return tokens->len > 0;
}

/* libclang has no kind for such a type, and gives only the name of its target. */
char *type_used_name(CXType type)
{
    if (type.kind != CXType_Unexposed)
        return NULL;
    g_autofree char *written = clang_spelling(type);
    if (!is_plain_name(skip_word(name_last_part(written), "typename ")))
        return NULL;
    g_autofree char *target = sugar_target_spelling(type);
    const char *name = skip_qualifiers(target);
    return is_plain_name(name) ? g_strdup(name) : NULL;
}

static char *spell_typedef(Printer *printer, CXCursor declaration)
{
    /* An instance's members keep the template's own typedef, if it depends on no parameter. */
    if (cursor_is_in_template(declaration))
        return NULL;
    Printer trial = trial_of(printer);
    g_autofree char *name = spell_declaration(&trial, declaration);
    return is_usable(&trial) ? g_steal_pointer(&name) : NULL;
}

static char *spell_used_type(Printer *printer, CXType type)
{
    g_autofree char *name = type_used_name(type);
    g_autofree char *own_name = cursor_name(clang_getTypeDeclaration(clang_getCanonicalType(type)));
    if (!name || printer->drops_typedefs || g_str_equal(name_last_part(name), own_name))
        return NULL;
    /* It is a typedef, perhaps a protected one. The standard library's are too common to check. */
    CXCursor member =
        strchr(name, ':') && !g_str_has_prefix(name, "std::")
            ? used_member_named(name_last_part(name), printer->class, printer->context)
            : clang_getNullCursor();
    return cursor_is_accessible(member) ? g_steal_pointer(&name) : spell_typedef(printer, member);
}

/* One that is C++ anywhere, which 2_k is not. Where a template's parameter is replaced by its
 * value, libclang prints a short as 3i16. */
static bool is_literal(const char *text)
{
    g_autoptr(GArray) tokens = lexer_split(text + (*text == '-'));
    if (tokens->len == 1 && g_array_index(tokens, Token, 0).kind == TOKEN_NUMBER)
        return !strpbrk(text, "i_");
    return g_str_equal(text, "true") || g_str_equal(text, "false");
}

/* An expression in the context, with the first part of each name qualified. */
static char *spell_expression(Printer *printer, const char *written)
{
    static const enum CXCursorKind kinds[] = {CXCursor_DeclRefExpr, CXCursor_TypeRef,
                                              CXCursor_TemplateRef, CXCursor_NamespaceRef};
    GString *out = g_string_new(NULL);
    g_autoptr(GArray) tokens = lexer_split(written);
    Token previous = {.text = ""};
    FOR_EACH_VALUE (const Token, token, tokens) {
        g_autofree char *text = token_text(*token);
        CXCursor referent = clang_getNullCursor();
        bool starts_name =
            token->kind == TOKEN_NAME && !token_is(previous, "::") && !token_is(previous, ".");
        for (size_t i = 0; starts_name && i < G_N_ELEMENTS(kinds) && clang_Cursor_isNull(referent);
             i++)
            referent = find_referent(printer, kinds[i], text);
        printer->is_inexact |=
            cursor_is_template_parameter(referent) || cursor_is_in_template(referent);
        if (!clang_Cursor_isNull(referent))
            text_replace(&text, spell_declaration(printer, referent));
        token_append_space(out, *token);
        g_string_append(out, text);
        previous = *token;
    }
    return g_string_free(out, FALSE);
}

/* By its value if that can be spelled, and else as it is written. */
static char *spell_written_value(Printer *printer, CXType type, unsigned index, const char *written)
{
    Printer trial = trial_of(printer);
    g_autofree char *value = spell_argument(&trial, clang_getCanonicalType(type), index);
    if (trial.is_inexact)
        return spell_expression(printer, written);
    accept_trial(printer, &trial);
    return g_steal_pointer(&value);
}

/* A template with its arguments as written, such as vector<int64_t>. */
static char *spell_template_use(Printer *printer, CXType type, const char *spelling)
{
    g_autofree char *name = name_without_arguments(name_last_part(spelling));
    CXCursor template = find_referent(printer, CXCursor_TemplateRef, name);
    /* A type that depends on a template's parameter leads to its own template. */
    if (clang_Cursor_isNull(template) &&
        clang_getTypeDeclaration(type).kind == CXCursor_ClassTemplate)
        template = clang_getTypeDeclaration(type);
    g_autoptr(GPtrArray) arguments = name_arguments(spelling);
    if (clang_Cursor_isNull(template) || !cursor_is_accessible(template) ||
        (int)arguments->len != clang_Type_getNumTemplateArguments(type))
        return NULL;
    for (unsigned i = 0; i < arguments->len; i++) {
        char **text = (char **)&arguments->pdata[i];
        CXType argument = clang_Type_getTemplateArgumentAsType(type, i);
        if (argument.kind != CXType_Invalid)
            text_replace(text, spell_plain(printer, argument));
        else if (is_literal(*text))
            continue;
        else if (template.kind == CXCursor_ClassTemplate)
            text_replace(text, spell_written_value(printer, type, i, *text));
        else
            return NULL;
    }
    g_autofree char *qualified = spell_declaration(printer, template);
    return with_arguments(qualified, arguments);
}

static char *spell_name(Printer *printer, CXType type);

/* The qualified form of a written qualifier that holds only namespaces, else NULL. */
static char *qualify_namespaces(Printer *printer, const char *written)
{
    g_auto(GStrv) parts = g_strsplit(skip_word(written, "::"), "::", -1);
    for (char **part = parts; *part; part++)
        if (clang_Cursor_isNull(find_referent(printer, CXCursor_NamespaceRef, *part)))
            return NULL;
    if (!parts[0])
        return NULL;
    CXCursor first = find_referent(printer, CXCursor_NamespaceRef, parts[0]);
    text_replace(&parts[0], spell_declaration(printer, first));
    return g_strjoinv("::", parts);
}

/* Keeps the namespace that was written: std::int64_t and nonstd::optional are declared elsewhere.
 * Keeps `struct` too, without which `struct stat` would name a function. */
static char *spell_elaborated(Printer *printer, CXType type)
{
    static const char *const tags[] = {"struct ", "class ", "union ", "enum "};
    g_autofree char *name = spell_name(printer, sugar_named_type(type));
    if (!name)
        return NULL;
    g_autofree char *spelling = clang_spelling(type);
    const char *tag = "";
    for (size_t i = 0; i < G_N_ELEMENTS(tags); i++)
        if (g_str_has_prefix(spelling, tags[i]))
            tag = tags[i];
    g_autofree char *written = name_scope(skip_word(spelling + strlen(tag), "typename "));
    g_autofree char *scope = qualify_namespaces(printer, written);
    return scope ? g_strconcat(tag, scope, "::", name_last_part(name), NULL)
                 : g_strconcat(tag, name, NULL);
}

static char *spell_name(Printer *printer, CXType type)
{
    g_autofree char *spelling = NULL;
    switch (type.kind) {
    case CXType_Record:
    case CXType_Enum:
        return spell_declaration(printer, clang_getTypeDeclaration(type));
    case CXType_Typedef:
        return spell_typedef(printer, clang_getTypeDeclaration(type));
    case CXType_NullPtr:
        return g_strdup("decltype(nullptr)");
    case CXType_Unexposed:
        spelling = clang_spelling(type);
        return g_str_has_suffix(spelling, ">") ? spell_template_use(printer, type, spelling)
                                               : spell_used_type(printer, type);
    default:
        return NULL;
    }
}

/* Declarators. `declarator` is the part of the type that is already spelled, as "(*)" is when the
 * printer reaches the function in "int (*)(int)". */

static bool is_array(CXType type)
{
    return type.kind == CXType_ConstantArray || type.kind == CXType_IncompleteArray;
}

static const char *qualifier_words(Qualifiers qualifiers)
{
    if (qualifiers.is_volatile)
        return qualifiers.is_const ? "const volatile " : "volatile ";
    return qualifiers.is_const ? "const " : "";
}

static char *spell_indirection(Printer *printer, CXType type, const char *sign,
                               Qualifiers qualifiers, const char *declarator)
{
    g_autofree char *inner =
        g_strchomp(g_strconcat(sign, qualifier_words(qualifiers), declarator, NULL));
    return spell(printer, clang_getPointeeType(type), (Qualifiers){0}, inner);
}

/* "[]" and "()" bind tighter than "*" and "&". */
static GString *start_suffix(const char *declarator)
{
    GString *text = g_string_new(NULL);
    bool needs_parentheses = *declarator && *declarator != '[' && *declarator != '(';
    g_string_printf(text, needs_parentheses ? "(%s)" : "%s", declarator);
    return text;
}

static char *spell_array(Printer *printer, CXType type, Qualifiers qualifiers,
                         const char *declarator)
{
    g_autoptr(GString) inner = start_suffix(declarator);
    if (type.kind == CXType_ConstantArray)
        g_string_append_printf(inner, "[%lld]", clang_getArraySize(type));
    else
        g_string_append(inner, "[]");
    return spell(printer, clang_getArrayElementType(type), qualifiers, inner->str);
}

static char *spell_function(Printer *printer, CXType type, const char *declarator)
{
    g_autoptr(GPtrArray) parameters = strings_new();
    for (int i = 0; i < clang_getNumArgTypes(type); i++)
        g_ptr_array_add(parameters, spell_plain(printer, clang_getArgType(type, (unsigned)i)));
    if (clang_isFunctionTypeVariadic(type))
        strings_add(parameters, "...");
    g_autofree char *list = strings_join(parameters, ", ");
    g_autoptr(GString) inner = start_suffix(declarator);
    g_string_append_printf(inner, "(%s)", list);
    /* No call reports the `const` of a member function. */
    CXType canonical = clang_getCanonicalType(type);
    g_autofree char *spelling = clang_spelling(canonical);
    const char *close = strrchr(spelling, ')');
    g_string_append(inner, close && g_str_has_prefix(close, ") const") ? " const" : "");
    static const char *const references[] = {[CXRefQualifier_None] = "", " &", " &&"};
    g_string_append(inner, references[clang_Type_getCXXRefQualifier(canonical)]);
    if (clang_getExceptionSpecificationType(canonical) ==
        CXCursor_ExceptionSpecificationKind_BasicNoexcept)
        g_string_append(inner, " noexcept");
    return spell(printer, clang_getResultType(type), (Qualifiers){0}, inner->str);
}

static char *spell_named(Printer *printer, CXType type, Qualifiers qualifiers,
                         const char *declarator)
{
    CXType named = sugar_named_type(type);
    if (printer->drops_typedefs && named.kind == CXType_Typedef) {
        Printer inner = trial_of(printer);
        inner.context = clang_getTypeDeclaration(named);
        return spell(&inner, clang_getTypedefDeclUnderlyingType(inner.context), qualifiers,
                     declarator);
    }
    g_autofree char *name =
        sugar_is_elaborated(type) ? spell_elaborated(printer, type) : spell_name(printer, type);
    CXType canonical = clang_getCanonicalType(type);
    if (!name && !clang_equalTypes(type, canonical))
        return spell(printer, canonical, qualifiers, declarator);
    if (!name)
        name = clang_spelling(type);
    const char *space = *declarator && *declarator != '[' ? " " : "";
    return g_strconcat(qualifier_words(qualifiers), name, space, declarator, NULL);
}

static char *spell(Printer *printer, CXType type, Qualifiers qualifiers, const char *declarator)
{
    qualifiers.is_const |= clang_isConstQualifiedType(type) != 0;
    qualifiers.is_volatile |= clang_isVolatileQualifiedType(type) != 0;
    if (is_array(type))
        return spell_array(printer, type, qualifiers, declarator);
    switch (type.kind) {
    case CXType_Pointer:
        return spell_indirection(printer, type, "*", qualifiers, declarator);
    case CXType_LValueReference:
        return spell_indirection(printer, type, "&", (Qualifiers){0}, declarator);
    case CXType_RValueReference:
        return spell_indirection(printer, type, "&&", (Qualifiers){0}, declarator);
    case CXType_MemberPointer: {
        g_autofree char *owner = spell_plain(printer, clang_Type_getClassType(type));
        g_autofree char *sign = g_strconcat(owner, "::*", NULL);
        return spell_indirection(printer, type, sign, qualifiers, declarator);
    }
    case CXType_FunctionProto:
        return spell_function(printer, type, declarator);
    default:
        return spell_named(printer, type, qualifiers, declarator);
    }
}

char *type_spell_in(CXType type, CXCursor context, CXCursor class, bool *inaccessible)
{
    Printer printer = {.context = context, .class = class};
    char *spelling = spell_plain(&printer, type);
    if (inaccessible)
        *inaccessible = !is_usable(&printer);
    return spelling;
}

char *type_spell(CXType type, CXCursor context, bool *inaccessible)
{
    return type_spell_in(type, context, clang_getNullCursor(), inaccessible);
}

char *type_spell_canonical(CXType type)
{
    return type_spell(clang_getCanonicalType(type), clang_getNullCursor(), NULL);
}

char *type_spell_resolved(CXType type, CXCursor context)
{
    Printer printer = printer_for(clang_getNullCursor());
    g_autofree char *canonical = spell_plain(&printer, clang_getCanonicalType(type));
    if (!printer.is_inexact)
        return g_steal_pointer(&canonical);
    printer = printer_for(context);
    printer.drops_typedefs = true;
    return spell_plain(&printer, type);
}

char *alias_target_spell(CXCursor alias)
{
    Printer printer = printer_for(alias);
    CXType target = clang_getTypedefDeclUnderlyingType(alias);
    g_autofree char *name = spell_name(&printer, sugar_named_type(target));
    if (!name)
        name = spell_plain(&printer, clang_getCanonicalType(target));
    return is_usable(&printer) ? g_steal_pointer(&name) : NULL;
}

char *qualified_name_of(CXCursor declaration)
{
    Printer printer = printer_for(clang_getNullCursor());
    return spell_declaration(&printer, declaration);
}

GPtrArray *inline_namespaces_of(CXCursor declaration)
{
    GPtrArray *names = strings_new();
    for (CXCursor scope = cursor_namespace(declaration); !clang_Cursor_isNull(scope);
         scope = cursor_namespace(scope))
        if (clang_Cursor_isInlineNamespace(scope) && !is_transparent(scope))
            g_ptr_array_insert(names, 0, qualified_name_of(scope));
    return names;
}

void inline_namespaces_add(CXCursor declaration, GPtrArray *names)
{
    g_autoptr(GPtrArray) around = inline_namespaces_of(declaration);
    FOR_EACH (const char, name, around)
        if (!strings_contain(names, name))
            strings_add(names, name);
}

char *public_name_of(CXCursor declaration, CXCursor class, CXCursor context)
{
    Printer printer = {.context = context, .class = class};
    g_autofree char *name = spell_declaration(&printer, declaration);
    return is_usable(&printer) ? g_steal_pointer(&name) : NULL;
}

char *template_argument_spell(CXType instance, unsigned index)
{
    Printer printer = printer_for(clang_getNullCursor());
    return spell_argument(&printer, clang_getCanonicalType(instance), index);
}
