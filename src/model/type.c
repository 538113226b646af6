#include "model/type.h"

#include <pthread.h>
#include <string.h>

#include "model/type_parser.h"
#include "support/arrays.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static GHashTable *interned; /* spelling -> Type */
static GStringChunk *texts;

const Type *type_parse(const char *spelling)
{
    pthread_mutex_lock(&lock);
    if (!interned)
        interned = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, type_tree_free);
    Type *type = g_hash_table_lookup(interned, spelling);
    if (!type) {
        type = type_tree_new(spelling);
        type->spelling = g_strdup(spelling);
        g_hash_table_insert(interned, (char *)type->spelling, type);
    }
    pthread_mutex_unlock(&lock);
    return type;
}

const Type *type_take(char *spelling)
{
    g_autofree char *taken = spelling;
    return type_parse(taken);
}

void type_forget_all(void)
{
    g_clear_pointer(&interned, g_hash_table_unref);
    g_clear_pointer(&texts, g_string_chunk_free);
}

/* A type is printed around the place where a variable's name would go: "int (*" and ")[3]". */
static void print_type(GString *out, const Type *type);

static void print_space(GString *out)
{
    if (out->len && !strchr(" *&(", out->str[out->len - 1]))
        g_string_append_c(out, ' ');
}

static void print_arguments(GString *out, const Type *type, const char *brackets)
{
    g_string_append_c(out, brackets[0]);
    for (guint i = 0; i < type->arguments->len; i++) {
        g_string_append(out, i ? ", " : "");
        print_type(out, type->arguments->pdata[i]);
    }
    g_string_append_c(out, brackets[1]);
}

static const char *qualifiers_of(const Type *type)
{
    if (type->is_volatile)
        return type->is_const ? "const volatile" : "volatile";
    return type->is_const ? "const" : "";
}

static bool is_suffix(const Type *type)
{
    return type->kind == TYPE_ARRAY || type->kind == TYPE_FUNCTION;
}

/* "[]" and "()" bind tighter than "*" and "&". */
static bool needs_parentheses(const Type *type)
{
    return !is_suffix(type) && is_suffix(type->inner);
}

static void print_left(GString *out, const Type *type)
{
    static const char *const signs[TYPE_OPAQUE + 1] = {[TYPE_POINTER] = "*",
                                                       [TYPE_MEMBER_POINTER] = "::*",
                                                       [TYPE_REFERENCE] = "&",
                                                       [TYPE_RVALUE_REFERENCE] = "&&"};
    const char *qualifiers = qualifiers_of(type);
    if (!type->inner) {
        if (*qualifiers)
            g_string_append_c(g_string_append(out, qualifiers), ' ');
        g_string_append(out, type->name);
        if (type->arguments)
            print_arguments(out, type, "<>");
        return;
    }
    print_left(out, type->inner);
    if (type->kind != TYPE_ARRAY)
        print_space(out);
    if (is_suffix(type))
        return;
    g_string_append(out, needs_parentheses(type) ? "(" : "");
    if (type->owner)
        print_type(out, type->owner);
    g_string_append(g_string_append(out, signs[type->kind]), qualifiers);
}

static void print_right(GString *out, const Type *type)
{
    for (; type->inner; type = type->inner) {
        if (type->kind == TYPE_ARRAY) {
            g_string_append_printf(out, "[%s]", type->name);
        } else if (type->kind == TYPE_FUNCTION) {
            print_arguments(out, type, "()");
            g_string_append(out, type->name);
        } else if (needs_parentheses(type)) {
            g_string_append_c(out, ')');
        }
    }
}

static void print_type(GString *out, const Type *type)
{
    print_left(out, type);
    print_right(out, type);
}

char *type_declaration(const Type *type, const char *name)
{
    GString *out = g_string_new(NULL);
    print_left(out, type);
    if (*name)
        print_space(out);
    print_right(g_string_append(out, name), type);
    return g_string_free(out, FALSE);
}

const char *type_text(const Type *type)
{
    g_autofree char *text = type_declaration(type, "");
    pthread_mutex_lock(&lock);
    if (!texts)
        texts = g_string_chunk_new(1 << 16);
    const char *kept = g_string_chunk_insert_const(texts, text);
    pthread_mutex_unlock(&lock);
    return kept;
}

bool type_is(const Type *type, const char *name)
{
    return type->kind == TYPE_NAMED && g_str_equal(type->name, name);
}

bool type_is_instance(const Type *type)
{
    return type->kind == TYPE_NAMED && type->arguments;
}

const Type *type_first_argument(const Type *type)
{
    return type_is_instance(type) && type->arguments->len ? type->arguments->pdata[0] : NULL;
}

static void add_named_parts(GPtrArray *parts, const Type *type)
{
    if (!type)
        return;
    add_named_parts(parts, type->inner);
    add_named_parts(parts, type->owner);
    if (type->kind == TYPE_NAMED)
        g_ptr_array_add(parts, (Type *)type);
    FOR_EACH (const Type, argument, type->arguments)
        add_named_parts(parts, argument);
}

GPtrArray *type_named_parts(const Type *type)
{
    GPtrArray *parts = g_ptr_array_new();
    add_named_parts(parts, type);
    return parts;
}

Passing type_passing(const Type *type)
{
    if (type->kind == TYPE_REFERENCE)
        return type->inner->is_const ? PASSED_BY_CONST_REFERENCE : PASSED_BY_REFERENCE;
    return type->kind == TYPE_RVALUE_REFERENCE ? PASSED_BY_RVALUE_REFERENCE : PASSED_BY_VALUE;
}

bool type_takes_any_value(const Type *type)
{
    return type_passing(type) == PASSED_BY_VALUE || type_passing(type) == PASSED_BY_CONST_REFERENCE;
}

const Type *type_value(const Type *type)
{
    return type_passing(type) == PASSED_BY_VALUE ? type : type->inner;
}

const char *type_value_text(const Type *type)
{
    Type value = *type_value(type);
    value.is_const = false;
    return type_text(&value);
}

bool type_same_value(const Type *a, const Type *b)
{
    /* Most differ in their names, which is far quicker to see than their texts. */
    return a == b || (g_str_equal(type_value(a)->name, type_value(b)->name) &&
                      type_value_text(a) == type_value_text(b));
}
