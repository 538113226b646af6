/* The key is made in three steps: peel off what only restates the argument's type, write each
 * number one way, and turn every spelling of the empty value into "{ }". */
#include "analysis/default_values.h"

#include <errno.h>

#include "analysis/respelling.h"
#include "model/names.h"
#include "model/standard_types.h"
#include "model/type.h"
#include "support/arrays.h"

/* The type that the expression initializes. */
typedef struct {
    const char *spelled, *canonical;
    const char
        *container; /* the template that it is an instance of, if that is a container; else NULL */
    bool scalar, string, optional;
    bool floats, doubles; /* whether it holds numbers of that type and of no other */
} Target;

static bool is_integer(const Type *type)
{
    static const char *const words[] = {"bool", "char",   "short",    "int",
                                        "long", "signed", "unsigned", NULL};
    g_autofree char *first_word = g_strndup(type->name, strcspn(type->name, " "));
    /* A minimal document has int64_t and size_t as they were written. */
    return g_strv_contains(words, first_word) ||
           (g_str_has_suffix(type->name, "_t") &&
            g_regex_match_simple(
                "^(std::)?(u?int(_fast|_least)?(\\d+|max|ptr)|s?size|ptrdiff|wchar|char\\d+)_t$",
                type->name, 0, 0));
}

static Target target_of(const Type *spelled, const Type *canonical)
{
    const Type *value = type_value(canonical);
    Target target = {
        .spelled = type_value_text(spelled),
        .canonical = type_value_text(canonical),
        .container = standard_type(value)->traits & STD_CONTAINER ? value->name : NULL,
        .scalar = is_integer(value) || type_is(value, "float") || type_is(value, "double") ||
                  value->kind == TYPE_POINTER || value->kind == TYPE_MEMBER_POINTER,
        .string = standard_type_like(value)->kind == STD_STRING,
        .optional = standard_type_like(value)->kind == STD_OPTIONAL,
    };
    bool integers = false;
    g_autoptr(GPtrArray) parts = type_named_parts(value);
    FOR_EACH (const Type, part, parts) {
        integers |= is_integer(part);
        target.floats |= type_is(part, "float");
        target.doubles |= type_is(part, "double");
    }
    if (integers || (target.floats && target.doubles))
        target.floats = target.doubles = false;
    return target;
}

static int bracket_step(Token token)
{
    return token_is(token, "(") + token_is(token, "{") - token_is(token, ")") -
           token_is(token, "}");
}

/* The bracket that the span's last token closes, or NULL. */
static const Token *last_group(Span span)
{
    int depth = 0;
    for (const Token *token = span.end; token > span.at;) {
        depth += bracket_step(*--token);
        if (depth >= 0)
            return depth == 0 && token < span.end - 1 ? token : NULL;
    }
    return NULL;
}

static bool is_one_element(Span span)
{
    int depth = 0;
    for (const Token *token = span.at; token < span.end; token++) {
        depth += bracket_step(*token);
        if (depth == 0 && token_is(*token, ","))
            return false;
    }
    return span.at < span.end;
}

static bool names_target(Span span, const Target *target)
{
    if (span.end - span.at > 3 && token_is(*span.at, "static_cast"))
        span = (Span){span.at + 2, span.end - 1};
    g_autofree char *name = span_spelling(span);
    /* No container converts to another instance of its template, so arguments that differ are
     * typedefs. A duration does convert, and to another number. */
    const Type *type = type_parse(name);
    if (target->container && type_is(type, target->container) && type->arguments)
        return true;
    return spellings_alike(name, target->spelled) || spellings_alike(name, target->canonical);
}

/* Removes one of +x, (T)x, (x), T(x), static_cast<T>(x), the T of T{...}, or needless braces. */
static bool peel(Span *span, const Target *target)
{
    if (token_is(*span->at, "+")) {
        span->at++;
        return true;
    }
    /* A cast binds to one operand: (float)1 / 2 is not 1 / 2. */
    const Token *close = span->end - span->at > 3 ? span->end - 2 : span->at;
    close -= close > span->at && token_is(*close, "-");
    if (token_is(*span->at, "(") && token_is(*close, ")") &&
        names_target((Span){span->at + 1, close}, target)) {
        span->at = close + 1;
        return true;
    }
    const Token *open = last_group(*span);
    if (open && open > span->at && names_target((Span){span->at, open}, target)) {
        span->at = open;
        return true;
    }
    /* For a container, {3} is not 3, nor (2, 3) the same as {2, 3}. */
    bool holds_one = target->scalar || target->string || target->optional;
    if (open != span->at || !is_one_element((Span){open + 1, span->end - 1}) ||
        (token_is(*open, "{") && !holds_one))
        return false;
    *span = (Span){open + 1, span->end - 1};
    return true;
}

typedef struct {
    bool real, is_float, is_unsigned, is_long;
    guint64 integer;
    double value;
} Number;

/* Fails on a user-defined literal, such as 10ms, and on overflow. */
static bool parse_number(Token token, Number *number)
{
    g_autoptr(GString) digits = g_string_new_len(token.text, (gssize)token.length);
    g_string_replace(g_string_ascii_down(digits), "'", "", 0);
    const char *text = digits->str;
    bool binary = g_str_has_prefix(text, "0b");
    char *suffix = NULL;
    *number = (Number){.real = strpbrk(text, g_str_has_prefix(text, "0x") ? ".p" : ".e") != NULL};
    errno = 0;
    if (number->real) {
        number->value = g_ascii_strtod(text, &suffix);
    } else {
        number->integer = g_ascii_strtoull(binary ? text + 2 : text, &suffix, binary ? 2 : 0);
        number->value = (double)number->integer;
    }
    number->is_float = strchr(suffix, 'f') != NULL;
    number->is_unsigned = strchr(suffix, 'u') != NULL;
    number->is_long = strchr(suffix, 'l') != NULL;
    if (number->is_float)
        number->value = (float)number->value;
    return errno == 0 && !suffix[strspn(suffix, number->real ? "fl" : "ul")];
}

/* Whether a literal, with its sign, is the whole value or a whole element of a list. Only then is
 * it converted straight to the target, so that its own type is of no account: 1/2 is not 1.0/2. */
static bool stands_alone(const Token *token, Span span)
{
    const Token *first = token > span.at && token_is(token[-1], "-") ? token - 1 : token;
    return (first == span.at || token_is(first[-1], "{") || token_is(first[-1], ",")) &&
           (token + 1 == span.end || token_is(token[1], "}") || token_is(token[1], ","));
}

static char *number_key(Number number, bool alone, bool negated, const Target *target)
{
    bool wraps = negated && number.is_unsigned && !number.is_long; /* -1u is 4294967295 */
    if (alone && !wraps && (target->floats || target->doubles))
        return g_strdup_printf("%.17g", target->floats ? (float)number.value : number.value);
    if (number.real)
        return g_strdup_printf("%a%s", number.value, number.is_float ? "f" : "");
    bool typed = !alone || wraps;
    return g_strdup_printf("%" G_GUINT64_FORMAT "%s%s", number.integer,
                           typed && number.is_unsigned ? "u" : "",
                           typed && number.is_long ? "l" : "");
}

static char *respell_numbers(Span span, const Target *target)
{
    g_autoptr(GPtrArray) words = strings_new();
    int parentheses = 0;
    for (const Token *token = span.at; token < span.end; token++) {
        parentheses += token_is(*token, "(") - token_is(*token, ")");
        Number number;
        if (token->kind == TOKEN_NUMBER && parse_number(*token, &number))
            g_ptr_array_add(words, number_key(number, parentheses == 0 && stands_alone(token, span),
                                              token > span.at && token_is(token[-1], "-"), target));
        else if (!token_is(*token, ",") || !token_is(token[1], "}"))
            g_ptr_array_add(words, token_text(*token));
    }
    g_autofree char *text = strings_join(words, " ");
    return spelling_normal(text);
}

/* "{1.5, 1.5}" for a vector's "(2, 1.5)"; NULL for anything but a few copies of a number. */
static char *list_copies(Span span, const Target *target)
{
    enum {
        COPY_LIMIT = 16
    };
    const Token *at = span.at;
    bool is_negative = span.end - at == 6 && token_is(at[3], "-");
    Number count;
    if (g_strcmp0(target->container, "std::vector") != 0 || span.end - at != 5 + is_negative ||
        !token_is(*at, "(") || !token_is(at[2], ",") || at[1].kind != TOKEN_NUMBER ||
        span.end[-2].kind != TOKEN_NUMBER || !parse_number(at[1], &count) || count.real ||
        count.integer > COPY_LIMIT ||
        strchr(target->canonical, '<') != strrchr(target->canonical, '<'))
        return NULL;
    g_autofree char *element = span_spelling((Span){at + 3, span.end - 1});
    GString *list = g_string_new("{");
    for (guint64 i = 0; i < count.integer; i++)
        g_string_append_printf(list, "%s%s", i ? ", " : "", element);
    return g_string_free(g_string_append_c(list, '}'), FALSE);
}

static bool is_empty_value(const char *key, const Target *target)
{
    if (g_str_equal(key, "( )"))
        return true;
    if (target->optional)
        return spellings_alike(key, "nullopt") || g_str_equal(key, "boost :: none");
    if (target->string)
        return g_str_equal(key, "\"\"");
    return g_str_equal(key, "nullptr") || g_str_equal(key, "NULL") || g_str_equal(key, "__null") ||
           (target->scalar && (g_str_equal(key, "0") || g_str_equal(key, "false")));
}

char *default_key(const char *expression, const Type *type, const Type *canonical_type)
{
    enum {
        PEEL_LIMIT = 16 /* each layer takes a pass over the tokens */
    };
    Target target = target_of(type, canonical_type);
    g_autoptr(GArray) tokens = lexer_split(expression);
    Span span = span_of(tokens);
    for (int layer = 0; layer < PEEL_LIMIT && span.at < span.end; layer++)
        if (!peel(&span, &target))
            break;
    g_autofree char *copies = list_copies(span, &target);
    if (copies)
        return default_key(copies, type, canonical_type);
    g_autofree char *key = respell_numbers(span, &target);
    if (is_empty_value(key, &target))
        return g_strdup(DEFAULT_EMPTY);
    return target.scalar && g_str_equal(key, "true") ? g_strdup("1") : g_steal_pointer(&key);
}

const char *argument_default(const Variable *argument)
{
    if (!argument->has_default)
        return NULL;
    return argument->qualified_default ? argument->qualified_default : argument->default_text;
}

static const Enum *enum_of(const Inventory *inventory, const Variable *variable)
{
    const Enum *enumeration =
        g_hash_table_lookup(inventory->enum_named, type_value(variable->canonical_type)->name);
    return enumeration && enumeration->values->len ? enumeration : NULL;
}

/* For a document without values: reads a default that is an enumerator, a number or empty. */
static bool read_enum_default(const Variable *variable, const Enum *enumeration, guint64 *value)
{
    g_autofree char *key =
        default_key(argument_default(variable), variable->type, variable->canonical_type);
    *value = 0;
    if (g_str_equal(key, DEFAULT_EMPTY) ||
        g_ascii_string_to_unsigned(key, 10, 0, G_MAXUINT64, value, NULL))
        return true;
    g_autofree char *scope = g_strchomp(name_scope(key));
    g_autofree char *own_name = spelling_normal(enumeration->qualified_name);
    g_autofree char *outer_scope = g_strchomp(name_scope(own_name));
    g_autofree char *alias = spelling_normal(type_value(variable->type)->name);
    if (!g_str_equal(scope, own_name) && !g_str_equal(scope, alias) &&
        (enumeration->scoped || !g_str_equal(scope, outer_scope)))
        return false;
    g_autofree char *name = g_strchug(g_strdup(name_last_part(key)));
    FOR_EACH (const Enumerator, enumerator, enumeration->values) {
        *value = enumerator->value.bits;
        if (g_str_equal(enumerator->name, name))
            return true;
    }
    return false;
}

GPtrArray *default_enumerators(const Variable *variable, const Inventory *inventory)
{
    GPtrArray *names = g_ptr_array_new();
    const Enum *enumeration = enum_of(inventory, variable);
    const char *number = variable->default_value.text;
    guint64 value = number ? g_ascii_strtoull(number, NULL, 10) : 0; /* a negative one wraps */
    if (enumeration && (number || read_enum_default(variable, enumeration, &value)))
        FOR_EACH (const Enumerator, enumerator, enumeration->values)
            if (enumerator->value.bits == value)
                g_ptr_array_add(names, enumerator->name);
    return names;
}
