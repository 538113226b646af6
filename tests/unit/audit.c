#include "analysis/default_values.h"
#include "analysis/respelling.h"
#include "unit.h"

typedef struct {
    const char *type, *a, *b;
} Defaults;

static bool have_one_key(Defaults defaults)
{
    g_autofree char *a =
        default_key(defaults.a, type_parse(defaults.type), type_parse(defaults.type));
    g_autofree char *b =
        default_key(defaults.b, type_parse(defaults.type), type_parse(defaults.type));
    return g_str_equal(a, b);
}

UNIT_TEST(respelled_defaults_have_one_key)
{
    static const Defaults cases[] = {
        {"int", "0x10", "16"},
        {"int", "0b1'0000", "020"},
        {"int", "0xE", "14"},
        {"long", "-1", "-1L"},
        {"unsigned long", "-1", "- 1UL"},
        {"int", "{}", "0"},
        {"int", "int()", "{0}"},
        {"long", "static_cast<long>(3)", "((+3))"},
        {"unsigned int", "(unsigned int)3", "3u"},
        {"long", "(long)-1", "-1"},
        {"bool", "false", "{}"},
        {"bool", "true", "1"},
        {"float", "1.0f", "1.f"},
        {"float", "1", "1e0"},
        {"float", "0.1", ".1F"},
        {"float", "1e-5f", "9.99999974E-6F"},
        {"double", "0.5f", "0x1p-1"},
        {"double", "0.0", "{}"},
        {"double", "1.0 / 3", "1. / 0x3"},
        {"const char *", "nullptr", "0"},
        {"n::Op *", "__null", "{}"},
        {"const n::Settings &", "{}", "::n::Settings()"},
        {"n::Settings", "n::Settings{1, 2,}", "{1, 2}"},
        {"std::vector<float>", "{0.1, -2}", "std::vector<float>({.1f, -2.0})"},
        {"std::vector<long>", "std::vector<int64_t>{}", "{}"},
        {"const std::basic_string<char> &", "\"\"", "{}"},
        {"std::string", "std::string(\"a\")", "{\"a\"}"},
        {"std::optional<float>", "nonstd::optional_lite::nullopt", "{}"},
        {"std::optional<float>", "std::optional<float>(1)", "{1.0f}"},
        {"std::shared_ptr<n::Op>", "nullptr", "{}"},
        {"boost::optional<bool>", "boost::none", "ext::nullopt"},
        {"std::vector<double>", "std::vector<Real>(1, 1.0)", "{1.0}"},
        {"std::vector<long>", "std::vector<long>(2, -3)", "{-3, -3}"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        ck_assert_msg(have_one_key(cases[i]), "%s and %s", cases[i].a, cases[i].b);
}

UNIT_TEST(different_defaults_have_different_keys)
{
    static const Defaults cases[] = {
        {"int", "010", "10"},
        {"int", "1", "-1"},
        {"int", "(1) + (2)", "1) + (2"},
        {"int", "a::kSize", "b::kSize"},
        {"int", "a::kSize", "kSize"},
        {"long", "-1u", "-1"},
        {"long", "9007199254740993", "9007199254740992"},
        {"long", "1L << 31", "1 << 31"},
        {"double", "0.1", "0.1f"},
        {"double", "1.0 / 2", "1 / 2"},
        {"double", "(1.0) / 2", "(1) / 2"},
        {"double", "f(0, 1.0, 2)", "f(0, 1, 2)"},
        {"double", "(double)1 / 2", "1 / 2"},
        {"n::V<int>", "n::V<int>::filled<1>()", "{}"},
        {"double", "int(1.5)", "1.5"},
        {"const char *", "\"\"", "nullptr"},
        {"std::string", "\"a b\"", "\"a  b\""},
        {"std::vector<int>", "std::vector<int>(3)", "{3}"},
        {"std::vector<int>", "std::vector<int>(2, 3)", "{2, 3}"},
        {"std::vector<int>", "std::vector<int>(2, 3)", "{3}"},
        {"std::optional<n::Mode>", "n::Mode::none", "{}"},
        {"std::vector<int>", "{0}", "{}"},
        {"std::optional<int>", "0", "{}"},
        {"std::optional<int>", "int()", "{}"},
        {"std::optional<bool>", "false", "std::nullopt"},
        {"std::optional<std::string>", "\"\"", "{}"},
        {"std::optional<int *>", "nullptr", "{}"},
        {"std::variant<int, float>", "1", "1.0f"},
        {"std::variant<float, double>", "1.0", "1.0f"},
        {"std::chrono::seconds", "10s", "10min"},
        {"n::Settings", "n::defaults()", "{}"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        ck_assert_msg(!have_one_key(cases[i]), "%s and %s", cases[i].a, cases[i].b);
}

UNIT_TEST(any_text_has_a_key_that_is_its_own)
{
    static const char *const pieces[] = {"(",  ")",  "{",   "}", "<",           ">",    ",",  "+",
                                         "-",  "::", "int", "T", "static_cast", "0x",   "1.", "'",
                                         "\"", "&",  "*",   " ", "const",       "1e999"};
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int round = 0; round < 5000; round++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int count = g_rand_int_range(random, 0, 8); count > 0; count--)
            g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        g_autofree char *spaced = g_strconcat(" /* c */ ", text->str, NULL);
        ck_assert(have_one_key((Defaults){round % 2 ? "int" : text->str, text->str, spaced}));
        ck_assert(spellings_alike(text->str, spaced));
    }
}

UNIT_TEST(alike_spellings_may_leave_out_scopes)
{
    ck_assert(spellings_alike("std::vector<Op::Mode>", "vector<net::Op::Mode>"));
    ck_assert(!spellings_alike("v1::Mode", "v2::Mode"));
    ck_assert(!spellings_alike("net::Mode", "net::Mode *"));
}
