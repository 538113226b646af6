#include "model/type.h"
#include "model/type_parser.h"
#include "support/arrays.h"
#include "unit.h"

/* The tree, with each node's children in braces: "*{array 3{int}}" for int (*)[3]. */
static void draw(GString *out, const Type *type)
{
    static const char *const kinds[] = {"", "*", "::*", "&", "&&", "array ", "function", "?"};
    g_string_append_printf(out, "%s%s%s%s", type->is_const ? "const " : "",
                           type->is_volatile ? "volatile " : "", kinds[type->kind], type->name);
    g_autoptr(GPtrArray) children = g_ptr_array_new();
    if (type->inner)
        g_ptr_array_add(children, (Type *)type->inner);
    if (type->owner)
        g_ptr_array_add(children, (Type *)type->owner);
    FOR_EACH (Type, argument, type->arguments)
        g_ptr_array_add(children, argument);
    for (guint i = 0; i < children->len; i++) {
        g_string_append(out, i ? "|" : "{");
        draw(out, children->pdata[i]);
    }
    g_string_append(out, children->len ? "}" : "");
}

static char *drawing_of(const Type *type)
{
    GString *out = g_string_new(NULL);
    draw(out, type);
    return g_string_free(out, FALSE);
}

UNIT_TEST(types_parse_to_trees_and_print_as_they_were)
{
    static const char *const cases[][2] = {
        {"unsigned long long", "unsigned long long"},
        {"const struct stat *", "*{const struct stat}"},
        {"const char *const &", "&{const *{const char}}"},
        {"volatile T &&", "&&{volatile T}"},
        {"std::array<std::vector<int>, 3>", "std::array{std::vector{int}|?3}"},
        {"A<'>', (1 > 2), (E)-1, P{1, 2}>", "A{?'>'|(1 > 2)|?(E)-1|?P{1, 2}}"},
        {"std::tuple<>", "std::tuple"},
        {"const a::B<int>::C<D>", "const a::B<int>::C{a::B{int}|D}"},
        {"int[2][]", "array 2{array {int}}"},
        {"int *[2]", "array 2{*{int}}"},
        {"const int (&)[2]", "&{array 2{const int}}"},
        {"int *(float, ...)", "function{*{int}|float|?...}"},
        {"int (*(*)(char))[4]", "*{function{*{array 4{int}}|char}}"},
        {"long int a::B<c>::*const", "const ::*{long int|a::B{c}}"},
        {"void (A::*)(int B::*) const &&", "::*{function const &&{void|::*{int|B}}|A}"},
        {"decltype(nullptr) (*)() noexcept", "*{function noexcept{decltype(nullptr)}}"},
        {"const n::(unnamed) &", "&{const n::(unnamed)}"},
        {"__attribute__((vector_size(16))) float *", "*{__attribute__((vector_size(16))) float}"},
        {"A<int", "?A<int"},
        {"int & 3", "?int & 3"},
        {"", "?"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const Type *type = type_parse(cases[i][0]);
        assert_new_string(drawing_of(type), cases[i][1]);
        ck_assert_str_eq(type_text(type), cases[i][0]);
    }
}

UNIT_TEST(a_type_has_one_text_however_it_is_written)
{
    const Type *type = type_parse(" ::a :: B< int const*,C<void(int)> > const*const& ");
    ck_assert_str_eq(type_text(type), "const a::B<const int *, C<void (int)>> *const &");
}

UNIT_TEST(a_type_is_made_once_and_keeps_its_spelling)
{
    const Type *type = type_parse("A const&");
    ck_assert_ptr_eq(type_take(g_strdup("A const&")), type);
    ck_assert_str_eq(type->spelling, "A const&");
    ck_assert(type_same_value(type, type_parse("::A")));
    ck_assert(!type_same_value(type, type_parse("A *")));
}

UNIT_TEST(a_value_loses_only_its_own_const_and_reference)
{
    static const struct {
        const char *type, *value;
        Passing passing;
    } cases[] = {
        {"const n::V<const int *> &", "n::V<const int *>", PASSED_BY_CONST_REFERENCE},
        {"const char *&", "const char *", PASSED_BY_REFERENCE},
        {"char *const", "char *", PASSED_BY_VALUE},
        {"T &&", "T", PASSED_BY_RVALUE_REFERENCE},
        {"void (A::*)() &", "void (A::*)() &", PASSED_BY_VALUE},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const Type *type = type_parse(cases[i].type);
        ck_assert_str_eq(type_value_text(type), cases[i].value);
        ck_assert_int_eq(type_passing(type), cases[i].passing);
    }
}

UNIT_TEST(named_parts_come_from_left_to_right)
{
    const Type *type = type_parse("const a::B<c::D, 2>::E (*)(F<int> &)");
    g_autoptr(GPtrArray) parts = type_named_parts(type);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    FOR_EACH (const Type, part, parts)
        g_ptr_array_add(names, part->name);
    assert_new_string(strings_join(names, "|"), "a::B|c::D|a::B<c::D, 2>::E|F|int");
}

UNIT_TEST(endless_nesting_is_kept_as_text)
{
    static const char *const layers[][2] = {
        {"A<", ">"},  {"", "*"},     {"", "[1]"}, {"A<int>::", ""},
        {"A (", ")"}, {"", " B::*"}, {"A<", ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(layers); i++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int count = 0; count < 20000; count++)
            g_string_append(text, layers[i][0]);
        g_string_append(text, "int");
        for (int count = 0; count < 20000; count++)
            g_string_append(text, layers[i][1]);
        const Type *type = type_parse(text->str);
        const char *printed = type_text(type);
        g_autoptr(GPtrArray) parts = type_named_parts(type);
        ck_assert(g_str_equal(printed, text->str));
        ck_assert_uint_lt(parts->len, 100);
    }
}

#define PICK(random, choices) (choices)[g_rand_int_range(random, 0, G_N_ELEMENTS(choices))]

static Type *random_type(GRand *random, int depth);

static GPtrArray *random_list(GRand *random, int depth)
{
    GPtrArray *types = ARRAY_OF(type_tree_free);
    for (int count = g_rand_int_range(random, 0, 3); count > 0; count--)
        g_ptr_array_add(types, random_type(random, depth - 1));
    return types;
}

static Type *random_type(GRand *random, int depth)
{
    static const char *const names[] = {"a::B", "C", "unsigned int", "decltype(nullptr)"};
    static const char *const suffixes[][2] = {{"", ""}, {"3", " const &"}, {"2", " noexcept"}};
    Type *type = g_new0(Type, 1);
    type->kind = depth > 0 ? g_rand_int_range(random, 0, TYPE_OPAQUE) : TYPE_NAMED;
    if (type->kind <= TYPE_MEMBER_POINTER) {
        type->is_const = g_rand_boolean(random);
        type->is_volatile = g_rand_boolean(random);
    }
    if (type->kind == TYPE_NAMED) {
        type->name = g_strdup(PICK(random, names));
        type->arguments = depth > 0 ? random_list(random, depth) : NULL;
        return type;
    }
    bool is_function = type->kind == TYPE_FUNCTION;
    type->name = g_strdup(type->kind >= TYPE_ARRAY ? PICK(random, suffixes)[is_function] : "");
    type->arguments = is_function ? random_list(random, depth) : NULL;
    type->owner = type->kind == TYPE_MEMBER_POINTER ? type_tree_new("n::Owner<int>") : NULL;
    /* Only a function's result may be a reference. */
    do {
        type_tree_free((Type *)type->inner);
        type->inner = random_type(random, depth - 1);
    } while (!is_function && type_passing(type->inner) != PASSED_BY_VALUE);
    return type;
}

UNIT_TEST(any_tree_comes_back_from_its_text)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(11);
    for (int round = 0; round < 5000; round++) {
        Type *type = random_type(random, round % 6);
        const char *text = type_text(type);
        g_autofree char *drawing = drawing_of(type);
        const Type *parsed = type_parse(text);
        assert_new_string(drawing_of(parsed), drawing);
        type_tree_free(type);
    }
}
