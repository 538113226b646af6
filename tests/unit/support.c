#include "support/arrays.h"
#include "support/lexer.h"
#include "support/paths.h"
#include "support/text.h"
#include "unit.h"

static char *split(const char *text)
{
    g_autoptr(GArray) tokens = lexer_split(text);
    g_autoptr(GPtrArray) texts = strings_new();
    FOR_EACH_VALUE (const Token, token, tokens)
        g_ptr_array_add(texts, token_text(*token));
    return strings_join(texts, "|");
}

UNIT_TEST(lexer_keeps_literals_whole)
{
    assert_new_string(split("f(1'000, 1e-5f, .5, u8\"a\\\"//\"_s, '\\'')"),
                      "f|(|1'000|,|1e-5f|,|.5|,|u8\"a\\\"//\"_s|,|'\\''|)");
    assert_new_string(split("R\"x(a)\"\n)x\" b"), "R\"x(a)\"\n)x\"|b");
}

UNIT_TEST(lexer_drops_comments_and_splices)
{
    assert_new_string(split("\xEF\xBB\xBFx /* y */ ::z // a \\\r\n b\r\n-> \\\n c"), "x|::|z|->|c");
}

UNIT_TEST(lexer_ends_an_unclosed_literal_with_its_line)
{
    assert_new_string(split("#error don't\nint"), "#|error|don|'t|int");
}

UNIT_TEST(relative_paths_compare_whole_names)
{
    assert_new_string(path_relative("/a/b/c.h", "/a"), "b/c.h");
    assert_new_string(path_relative("/a/bc/d.h", "/a/b"), "../bc/d.h");
    assert_new_string(path_relative("/a/b.h", "/"), "a/b.h");
    assert_new_string(path_relative("/x.h", "/a/b"), "../../x.h");
    ck_assert(path_is_within("/a/b", "/a") && !path_is_within("/ab", "/a"));
    ck_assert_uint_eq(path_shared_depth("/a/b/c", "/a/b/d"), 2);
}

UNIT_TEST(terminal_controls_are_replaced)
{
    assert_new_string(text_printable("a\033[2J\t\xE9"), "a\uFFFD[2J\t\uFFFD");
    ck_assert_uint_eq(text_width("a\u5377e\u0301"), 4);
}

UNIT_TEST(distance_counts_edits)
{
    ck_assert_uint_eq(text_distance("exclude", "exclude"), 0);
    ck_assert_uint_eq(text_distance("exlcudes", "exclude"), 3);
    ck_assert_uint_eq(text_distance("", "base"), 4);
}

UNIT_TEST(absolute_paths_keep_links_unless_they_are_left_again)
{
    assert_new_string(path_absolute("/proc/self/./fd/"), "/proc/self/fd");
    assert_new_string(path_absolute("/proc/self/root/../a..//b"), "/a../b");
    assert_new_string(path_absolute("/proc/self/root/.."), "/");
}
