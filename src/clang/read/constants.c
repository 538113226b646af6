/* libclang evaluates an initializer where it stands, which is quick and sees private constants.
 * Where that won't do, as in a template, the compiler is asked for the qualified default. */
#include "clang/read/constants.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/arrays.h"
#include "support/lexer.h"
#include "support/text.h"
#include "clang/cursor.h"
#include "clang/query/queries.h"
#include "clang/read/location_macros.h"
#include "clang/read/string_values.h"
#include "clang/spell/types.h"

typedef struct {
    Unit *unit;
    const Default *given;
    const char *qualified;
    CXType type;    /* of the value: canonical, and no reference */
    CXCursor asked; /* the variable of the query that gave the value, or null */
} Evaluation;

static bool is_integer(CXType type)
{
    return (type.kind >= CXType_Bool && type.kind <= CXType_Int128) || type.kind == CXType_Enum;
}

static bool is_floating(CXType type)
{
    return type.kind >= CXType_Float && type.kind <= CXType_LongDouble;
}

/* What libclang can evaluate where the default stands; null if nothing. */
static CXCursor in_place(const Default *given)
{
    /* In a template, the initializer is converted to the variable's type only if that is known. */
    CXType type = cursor_canonical_type(given->declaration);
    if (!clang_equalTypes(type, cursor_canonical_type(given->owner)))
        return clang_getNullCursor();
    if (clang_getPointeeType(type).kind == CXType_Invalid ||
        given->value.kind != CXCursor_UnexposedExpr)
        return given->owner;
    /* The outermost node destroys the temporary that a reference is bound to. */
    g_autoptr(GArray) inner = cursor_children(given->value);
    bool is_wrapper = inner->len == 1 &&
                      clang_equalTypes(cursor_canonical_type(given->value),
                                       cursor_canonical_type(g_array_index(inner, CXCursor, 0)));
    return is_wrapper ? g_array_index(inner, CXCursor, 0) : given->owner;
}

/* Element 0 is the default itself, and the queries follow. */
static GArray *ask(Evaluation *evaluation, const char *const *queries)
{
    GArray *answers = evaluation->qualified
                          ? ask_constants(evaluation->unit, evaluation->given->type,
                                          evaluation->qualified, queries)
                          : NULL;
    if (answers)
        evaluation->asked = g_array_index(answers, CXCursor, 0);
    return answers;
}

/* Integers */

static char *integer_text(CXCursor cursor)
{
    CXEvalResult result = clang_Cursor_Evaluate(cursor);
    char *text = NULL;
    if (result && clang_EvalResult_getKind(result) == CXEval_Int)
        text = clang_EvalResult_isUnsignedInt(result)
                   ? g_strdup_printf("%llu", clang_EvalResult_getAsUnsigned(result))
                   : g_strdup_printf("%lld", clang_EvalResult_getAsLongLong(result));
    clang_EvalResult_dispose(result);
    return text;
}

/* libclang carries on past an overflow, which a constexpr variable refuses. */
static bool may_overflow(CXCursor value)
{
    g_autoptr(GArray) parts = cursor_subtree(value);
    FOR_EACH_VALUE (const CXCursor, part, parts)
        if (part->kind == CXCursor_BinaryOperator || is_floating(cursor_canonical_type(*part)))
            return true;
    return false;
}

/* libclang gives only the low 64 bits. */
static char *wide_integer_value(Evaluation *evaluation)
{
    static const char *const queries[] = {
        "(__int128)" ASKED_CONSTANT " == (long long)" ASKED_CONSTANT " && " ASKED_CONSTANT
        " < decltype(" ASKED_CONSTANT ")()",
        "(long long)" ASKED_CONSTANT,
        "(__int128)" ASKED_CONSTANT " == (unsigned long long)" ASKED_CONSTANT,
        "(unsigned long long)" ASKED_CONSTANT,
        NULL,
    };
    g_autoptr(GArray) answers = ask(evaluation, queries);
    for (guint i = 1; answers && i < answers->len; i += 2) {
        g_autofree char *fits = integer_text(g_array_index(answers, CXCursor, i));
        if (g_strcmp0(fits, "1") == 0)
            return integer_text(g_array_index(answers, CXCursor, i + 1));
    }
    return NULL;
}

static char *integer_value(Evaluation *evaluation)
{
    const Default *given = evaluation->given;
    if (clang_Type_getSizeOf(evaluation->type) > (long long)sizeof(guint64))
        return wide_integer_value(evaluation);
    g_autofree char *text = integer_text(in_place(given));
    bool is_template = !clang_equalCursors(given->declaration, given->owner);
    if (text ? !evaluation->qualified || !may_overflow(given->value) : !is_template)
        return g_steal_pointer(&text);
    g_autoptr(GArray) answers = ask(evaluation, NULL);
    return answers ? integer_text(evaluation->asked) : NULL;
}

static bool fits_bit_field(const char *number, CXCursor field, CXType type)
{
    int width = clang_getFieldDeclBitWidth(field);
    if (width <= 0 || width >= 64)
        return true;
    if (type.kind == CXType_Enum)
        type = clang_getCanonicalType(clang_getEnumDeclIntegerType(clang_getTypeDeclaration(type)));
    if (type.kind <= CXType_UInt128)
        return g_ascii_string_to_unsigned(number, 10, 0, (1ULL << width) - 1, NULL, NULL);
    gint64 half = 1LL << (width - 1);
    return g_ascii_string_to_signed(number, 10, -half, half - 1, NULL, NULL);
}

/* Floating-point numbers */

/* NaN if there is none. */
static double double_of(CXCursor cursor)
{
    CXEvalResult result = clang_Cursor_Evaluate(cursor);
    bool is_known = result && clang_EvalResult_getKind(result) == CXEval_Float;
    double value = is_known ? clang_EvalResult_getAsDouble(result) : (double)NAN;
    clang_EvalResult_dispose(result);
    return value;
}

/* libclang gives only doubles, so this is asked for as the sum of two. */
static long double long_double_value(Evaluation *evaluation)
{
    static const char *const queries[] = {
        "(double)" ASKED_CONSTANT,
        "(double)(" ASKED_CONSTANT " - opextract_0)",
        "(double)(" ASKED_CONSTANT " - opextract_0 - opextract_1 == 0)",
        NULL,
    };
    g_autoptr(GArray) answers = ask(evaluation, queries);
    if (!answers || double_of(g_array_index(answers, CXCursor, 3)) != 1)
        return NAN;
    long double high = double_of(g_array_index(answers, CXCursor, 1));
    long double low = double_of(g_array_index(answers, CXCursor, 2));
    return low == 0 ? high : high + low; /* adding 0 would drop the sign of -0.0 */
}

static long double floating_value(Evaluation *evaluation)
{
    const Default *given = evaluation->given;
    if (evaluation->type.kind == CXType_LongDouble)
        return long_double_value(evaluation);
    double value = double_of(in_place(given));
    if (!isnan(value) || clang_equalCursors(given->declaration, given->owner))
        return value;
    g_autoptr(GArray) answers = ask(evaluation, NULL);
    return answers ? double_of(evaluation->asked) : (double)NAN;
}

static long double read_as(enum CXTypeKind kind, const char *text)
{
    if (kind == CXType_Float)
        return strtof(text, NULL);
    return kind == CXType_Double ? strtod(text, NULL) : strtold(text, NULL);
}

/* The fewest digits that read back as the same value, laid out as Python does: 100.0, 1e-05. */
static char *shortest_decimal(long double value, enum CXTypeKind kind)
{
    enum {
        DECIMAL_LIMIT = 40
    };
    g_autofree char *text = NULL;
    int decimals = -1;
    do
        text_replace(&text, g_strdup_printf("%.*Le", ++decimals, value));
    while (read_as(kind, text) != value && decimals < DECIMAL_LIMIT);
    int exponent = (int)strtol(strchr(text, 'e') + 1, NULL, 10);
    if (exponent < -4 || exponent >= 16)
        return g_steal_pointer(&text);
    return g_strdup_printf("%.*Lf", MAX(decimals - exponent, 1), strtold(text, NULL));
}

/* Strings */

static char *string_value(Evaluation *evaluation, StringKind kind)
{
    const Default *given = evaluation->given;
    g_autofree char *text = string_value_follow(given->value);
    bool is_literal =
        given->tokens->len == 1 && g_array_index(given->tokens, Token, 0).kind == TOKEN_QUOTED;
    if (!text && !is_literal && kind != STRING_ARRAY && evaluation->qualified &&
        !g_str_equal(evaluation->qualified, "nullptr"))
        text = string_value_ask(evaluation->unit, kind, evaluation->qualified, &evaluation->asked);
    return text && g_utf8_validate(text, -1, NULL) ? g_steal_pointer(&text) : NULL;
}

static Constant evaluate(Evaluation *evaluation)
{
    CXType type = evaluation->type;
    if (is_floating(type)) {
        long double value = floating_value(evaluation);
        return (Constant){CONSTANT_NUMBER,
                          isfinite(value) ? shortest_decimal(value, type.kind) : NULL};
    }
    if (!is_integer(type)) {
        StringKind kind = string_kind_of(type);
        return (Constant){CONSTANT_STRING, kind ? string_value(evaluation, kind) : NULL};
    }
    g_autofree char *number = integer_value(evaluation);
    if (!number || !fits_bit_field(number, evaluation->given->declaration, type))
        return (Constant){0};
    if (type.kind == CXType_Bool)
        return (Constant){CONSTANT_BOOL, g_strdup(*number == '0' ? "false" : "true")};
    return (Constant){CONSTANT_NUMBER, g_steal_pointer(&number)};
}

static Constant evaluate_as(Unit *unit, CXType type, const Default *given, const char *qualified)
{
    if (type.kind == CXType_LValueReference || type.kind == CXType_RValueReference)
        type = clang_getPointeeType(type);
    Evaluation evaluation = {unit, given, qualified, type, clang_getNullCursor()};
    if (string_kind_of(type) && depends_on_place_or_time(unit, given->owner))
        return (Constant){0};
    Constant constant = evaluate(&evaluation);
    if (constant.text && !depends_on_place_or_time(unit, given->owner) &&
        !depends_on_place_or_time(unit, evaluation.asked))
        return constant;
    g_free(constant.text);
    return (Constant){0};
}

Constant default_evaluate(Unit *unit, const Default *given, const char *qualified)
{
    return evaluate_as(unit, cursor_canonical_type(given->declaration), given, qualified);
}

Constant expression_evaluate(Unit *unit, CXType type, const char *expression, CXCursor written)
{
    if (is_string_view_class(type)) {
        CXCursor literal = string_view_source(written);
        g_autofree char *text = string_value_follow(literal);
        if (!text && *expression == '"')
            text = string_value_ask(unit, STRING_POINTER, expression, &literal);
        bool is_text = text && g_utf8_validate(text, -1, NULL);
        return is_text ? (Constant){CONSTANT_STRING, g_steal_pointer(&text)} : (Constant){0};
    }
    g_autofree char *spelling = type_spell_canonical(type);
    g_autoptr(GArray) tokens = g_array_new(TRUE, FALSE, sizeof(Token));
    /* Like a template's default, it can't be evaluated where it stands. */
    Default given = {.declaration = clang_getTranslationUnitCursor(unit->translation),
                     .owner = clang_getNullCursor(),
                     .value = written,
                     .type = spelling,
                     .tokens = tokens};
    return evaluate_as(unit, type, &given, expression);
}
