#include "clang/query/queries.h"

#include "model/names.h"
#include "support/arrays.h"
#include "clang/spell/types.h"

static guint64 value_of(const QueryResult *result)
{
    return result->compiles ? clang_getEnumConstantDeclUnsignedValue(result->declaration) : 0;
}

/* Before C++11 it can't be asked, and the constructor is listed. */
static bool is_not_denied(const QueryResult *result, G_GNUC_UNUSED CXCursor subject)
{
    return !result->compiles || value_of(result);
}

bool ask_constructible(Unit *unit, const char *class_name, const Function *constructor)
{
    g_autoptr(GString) types = g_string_new(class_name);
    FOR_EACH (const Variable, argument, constructor->args)
        g_string_append_printf(types, ", %s", argument->type->spelling);
    const QueryResult *result = ask_line(
        unit, "enum { " ASKED_NAME " = sizeof(opextract_builds<%s>(nullptr)) == 1 };", types->str);
    return query_expect(unit, result, is_not_denied, clang_getNullCursor());
}

/* An error in what it instantiates is reported only to the first who asks, so the result is read
 * from the AST alone. It can't be guessed. */
guint ask_special_members(Unit *unit, const char *class_name)
{
    static const char *const conditions[] = {
        [OPERATION_COPY] = "sizeof(opextract_builds<@, const @ &>(nullptr)) != 1",
        [OPERATION_MOVE] = "sizeof(opextract_builds<@, @>(nullptr)) != 1",
        [OPERATION_COPY_ASSIGNMENT] = "!__is_assignable(@ &, const @ &)",
        [OPERATION_MOVE_ASSIGNMENT] = "!__is_assignable(@ &, @)",
        [OPERATION_DESTRUCTION] = "sizeof(opextract_destroys<@>(nullptr)) != 1",
        [OPERATION_COUNT] = "__has_virtual_destructor(@)",
    };
    g_autoptr(GString) bits = g_string_new("0");
    for (guint i = 0; i < G_N_ELEMENTS(conditions); i++)
        g_string_append_printf(bits, " | (%s) << %u", conditions[i], i);
    g_string_replace(bits, "@", class_name, 0);
    const QueryResult *result = ask_line(unit, "enum { " ASKED_NAME " = %s };", bits->str);
    return result->is_known && !clang_Cursor_isNull(result->declaration)
               ? (guint)clang_getEnumConstantDeclUnsignedValue(result->declaration)
               : 0;
}

char *asked_values_for(const Function *function)
{
    g_autoptr(GPtrArray) values = strings_new();
    FOR_EACH (const Variable, argument, function->args)
        g_ptr_array_add(values, g_strdup_printf("opextract_value<%s>()", argument->type->spelling));
    return strings_join(values, ", ");
}

/* The outermost constructor that a result calls, or null. */
static CXCursor constructor_in(const QueryResult *result)
{
    g_autoptr(GArray) parts = cursor_descendants(result->declaration);
    FOR_EACH_VALUE (const CXCursor, part, parts) {
        CXCursor callee = clang_getCursorReferenced(*part);
        if (part->kind == CXCursor_CallExpr && callee.kind == CXCursor_Constructor)
            return callee;
    }
    return clang_getNullCursor();
}

static bool refers_to(const QueryResult *result, CXCursor declaration)
{
    g_autoptr(GArray) parts = cursor_descendants(result->declaration);
    FOR_EACH_VALUE (const CXCursor, part, parts)
        if (clang_equalCursors(clang_getCanonicalCursor(clang_getCursorReferenced(*part)),
                               clang_getCanonicalCursor(declaration)))
            return true;
    return false;
}

bool ask_constructor(Unit *unit, const char *class_name, const Function *constructor,
                     CXCursor *chosen)
{
    g_autofree char *values = asked_values_for(constructor);
    const QueryResult *result =
        ask_line(unit, "typedef decltype(::new %s(%s)) " ASKED_NAME ";", class_name, values);
    *chosen = constructor_in(result);
    return result->is_known;
}

CXCursor ask_constructor_of_list(Unit *unit, const char *class_name, const Function *constructor)
{
    g_autofree char *values = asked_values_for(constructor);
    const QueryResult *result =
        ask_line(unit, "typedef decltype(opextract_take<const %s &>({%s})) " ASKED_NAME ";",
                 class_name, values);
    return result->compiles ? constructor_in(result) : clang_getNullCursor();
}

bool ask_converts(Unit *unit, const char *class_name, const char *type, CXCursor declaration)
{
    const char *qualifier = clang_CXXMethod_isConst(declaration) ? "const " : "";
    return refers_to(
        ask_line(unit,
                 "typedef decltype(opextract_take<%s>(opextract_value<%s%s &>())) " ASKED_NAME ";",
                 type, qualifier, class_name),
        declaration);
}

bool ask_derived(Unit *unit, const char *class_name, const char *base)
{
    const QueryResult *result = ask_line(
        unit, "enum { " ASKED_NAME " = __is_convertible_to(%s *, %s *) && !__is_same(%s, %s) };",
        class_name, base, class_name, base);
    return value_of(result);
}

static bool compiles_with(const QueryResult *result, CXCursor function)
{
    return result->compiles && (clang_Cursor_isNull(function) || refers_to(result, function));
}

bool ask_default(Unit *unit, const char *type, const char *expression, bool as_member,
                 CXCursor function)
{
    const QueryResult *result =
        as_member
            ? ask_line(unit, "struct " ASKED_NAME " { opextract_same<%s> opextract_member = %s; };",
                       type, expression)
            : ask_line(unit, "void " ASKED_NAME "(opextract_same<%s> = %s);", type, expression);
    return query_expect(unit, result, compiles_with, function);
}

GArray *ask_constants(Unit *unit, const char *type, const char *expression,
                      const char *const *expressions)
{
    g_autoptr(GString) more = g_string_new(NULL);
    for (guint i = 0; expressions && expressions[i]; i++)
        g_string_append_printf(more, " static constexpr auto opextract_%u = %s;", i,
                               expressions[i]);
    const QueryResult *result = ask_line(
        unit,
        "struct " ASKED_NAME " { static constexpr opextract_same<%s> " ASKED_CONSTANT " = %s;%s };",
        type, expression, more->str);
    return result->compiles ? cursor_children(result->declaration) : NULL;
}

/* The typedef that a query declares, or null. An alias that only another header includes is
 * unknown. */
static CXCursor typedef_of(Unit *unit, const QueryResult *result)
{
    if (!result->compiles)
        return clang_getNullCursor();
    FOR_EACH_CHILD (part, result->declaration) {
        CXCursor type = clang_getCursorReferenced(*part);
        if (part->kind == CXCursor_TypeRef && !unit_sees(unit, type) &&
            !unit_sees(unit, clang_getCanonicalCursor(type)))
            return clang_getNullCursor();
    }
    return result->declaration;
}

static CXCursor look_up(Unit *unit, const char *qualified_name)
{
    return typedef_of(unit, ask_line(unit, "typedef ::%s " ASKED_NAME ";", qualified_name));
}

char *ask_type(Unit *unit, const char *name)
{
    CXCursor alias = look_up(unit, name);
    if (clang_Cursor_isNull(alias))
        return NULL;
    char *target = alias_target_spell(alias);
    return target ? target : g_strdup(name);
}

char *ask_class(Unit *unit, const char *name)
{
    CXType type = cursor_canonical_type(look_up(unit, name));
    return type.kind == CXType_Record ? type_spell_canonical(type) : NULL;
}

Integer ask_value(Unit *unit, const char *enumeration, const char *enumerator)
{
    const QueryResult *result = ask_line(
        unit,
        "struct " ASKED_NAME " { typedef ::%s opextract_E; "
        "static constexpr auto opextract_V = (__underlying_type(opextract_E))opextract_E::%s; "
        "enum : unsigned long long { opextract_bits = (unsigned long long)opextract_V, "
        "opextract_sign = opextract_V < 0 }; "
        "static_assert(opextract_V < 0 ? opextract_V == (long long)opextract_V "
        ": opextract_V == opextract_bits, \"\"); };",
        enumeration, enumerator);
    g_autoptr(GArray) parts = cursor_descendants(result->declaration);
    guint64 found[2] = {0}, count = 0;
    FOR_EACH_VALUE (const CXCursor, part, parts)
        if (part->kind == CXCursor_EnumConstantDecl && count < G_N_ELEMENTS(found))
            found[count++] = clang_getEnumConstantDeclUnsignedValue(*part);
    return result->compiles ? (Integer){.bits = found[0], .negative = found[1] != 0}
                            : (Integer){.is_unknown = true};
}

bool ask_to_instantiate(Unit *unit, const char *instance)
{
    return ask_line(unit, "enum { " ASKED_NAME " = sizeof(%s) };", instance)->compiles;
}

/* A class that is never defined stands in for it. That has two effects of its own: an address among
 * the arguments may no longer fit its parameter, and a friend may be defined a second time. */
bool ask_instantiable_without(Unit *unit, const char *instance, const char *class)
{
    g_autoptr(GString) text = g_string_new(instance);
    name_replace(text, class, ASKED_NAME "_incomplete");
    g_autoptr(GRegex) address = g_regex_new("(<|, )&[\\w:]+(?=[,>])", 0, 0, NULL);
    g_autofree char *stand_in = g_regex_replace(address, text->str, -1, 0, "\\1nullptr", 0, NULL);
    return !ask_line(unit,
                     "struct " ASKED_NAME "_incomplete; enum { " ASKED_NAME " = sizeof(%s) };",
                     stand_in)
                ->is_unsound;
}

CXType ask_meaning(Unit *unit, const char *type)
{
    const QueryResult *result = ask_line(unit, "typedef %s " ASKED_NAME ";", type);
    return result->compiles ? cursor_canonical_type(result->declaration) : (CXType){0};
}

CXType ask_class_in(Unit *unit, const char *scope, const char *name)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_auto(GStrv) namespaces = g_strsplit(scope, "::", -1);
    for (char **each = namespaces; *each; each++)
        g_string_append_printf(text, "namespace %s { ", *each);
    g_string_append_printf(text, "typedef %s " ASKED_NAME ";", name);
    for (char **each = namespaces; *each; each++)
        g_string_append(text, " }");
    return cursor_canonical_type(typedef_of(unit, ask_line(unit, "%s", text->str)));
}

/* Errors in what the call instantiates are reported only for the first query, so the result is
 * read from the AST alone. */
static bool calls(const QueryResult *result, CXCursor declaration)
{
    return clang_equalCursors(clang_getCanonicalCursor(cursor_first_callee(result->declaration)),
                              clang_getCanonicalCursor(declaration));
}

bool ask_calls(Unit *unit, const char *class_name, const Function *method, CXCursor declaration)
{
    g_autofree char *list = asked_values_for(method);
    g_autofree char *callee =
        class_name ? g_strdup_printf(ASKED_VALUE "<%s%s &>().%s", method->is_const ? "const " : "",
                                     class_name, method->name)
        : method->is_hidden_friend ? g_strdup(method->name)
                                   : g_strconcat("::", method->qualified_name, NULL);
    const QueryResult *result =
        ask_line(unit, "typedef decltype(%s(%s)) " ASKED_NAME ";", callee, list);
    /* An instance's `auto` is deduced by this very call, so the method must be read again. */
    if (type_is_undeduced(clang_getCursorResultType(declaration)))
        return false;
    return query_expect(unit, result, calls, declaration);
}

/* A template such as std::vector counts only if the header includes it. */
bool ask_template_converts(Unit *unit, const char *class_name, const char *source)
{
    const QueryResult *result = ask_line(
        unit,
        "typedef decltype(opextract_value<void (*)(%s)>()(opextract_value<%s const &>())) " ASKED_NAME
        ";",
        class_name, source);
    bool uses_template = false;
    g_autoptr(GArray) parts = cursor_descendants(result->declaration);
    FOR_EACH_VALUE (const CXCursor, part, parts) {
        CXCursor used = clang_getCursorReferenced(*part);
        CXCursor definition = clang_getCursorDefinition(used);
        if (part->kind == CXCursor_TemplateRef &&
            (clang_Cursor_isNull(definition) || !unit_sees(unit, definition)))
            return false;
        uses_template |= part->kind == CXCursor_CallExpr && used.kind == CXCursor_Constructor &&
                         clang_getSpecializedCursorTemplate(used).kind == CXCursor_FunctionTemplate;
    }
    return result->compiles && uses_template;
}

bool ask_has_arrow(Unit *unit, const char *class_name)
{
    return ask_line(unit, "typedef decltype(opextract_value<%s &>().operator->()) " ASKED_NAME ";",
                    class_name)
        ->compiles;
}

/* A class with a dependent base may name any class as its base, a final one too. */
GArray *ask_members(Unit *unit, const char *class_name, const GPtrArray *names)
{
    g_autoptr(GString) usings = g_string_new(NULL);
    FOR_EACH (const char, name, names)
        g_string_append_printf(usings, " using " ASKED_NAME "_class::%s;", name);
    const QueryResult *result =
        ask_line(unit,
                 "typedef %s " ASKED_NAME "_class; template <class opextract_B> struct " ASKED_NAME
                 " : opextract_B { using " ASKED_NAME "_class::" ASKED_NAME "_class;%s };",
                 class_name, usings->str);
    GArray *found = g_array_new(FALSE, FALSE, sizeof(CXCursor));
    FOR_EACH_CHILD (child, result->declaration)
        if (child->kind == CXCursor_UsingDeclaration)
            g_array_append_val(found, *child);
    return found;
}

void put_in_namespaces_of(CXCursor declaration, GString *line)
{
    for (CXCursor scope = declaration; !clang_Cursor_isNull(scope); scope = cursor_scope(scope)) {
        if (scope.kind != CXCursor_Namespace)
            continue;
        g_autofree char *name = cursor_name(scope);
        g_autofree char *opening = g_strdup_printf("namespace %s { ", name);
        g_string_append(g_string_prepend(line, opening), " }");
    }
}
