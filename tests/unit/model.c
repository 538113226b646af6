#include "model/inventory.h"
#include "model/names.h"
#include "model/naming.h"
#include "model/script_keys.h"
#include "report/caret.h"
#include "support/arrays.h"
#include "unit.h"
#include "clang/read/doc_comment.h"

UNIT_TEST(names_split_outside_template_arguments)
{
    const char *name = "a::B<x::Y>::C<int (p::Q, R), '>', D<E, F>>";
    ck_assert_str_eq(name_last_part(name), "C<int (p::Q, R), '>', D<E, F>>");
    assert_new_string(name_scope(name), "a::B<x::Y>");
    assert_new_string(name_without_arguments(name), "a::B<x::Y>::C");
    g_autoptr(GPtrArray) arguments = name_arguments(name);
    assert_new_string(strings_join(arguments, "|"), "int (p::Q, R)|'>'|D<E, F>");
}

UNIT_TEST(names_from_types_drop_whole_words_only)
{
    assert_new_string(naming_from_type("const popart::Op::Settings &", "popart"), "op_settings");
    assert_new_string(naming_from_type("const std::vector<net::Subnet> &", "net"),
                      "std_vector_subnet");
    assert_new_string(naming_from_type("QuantLib::DayCounter", "QuantLib"), "day_counter");
    assert_new_string(naming_from_type("const ConstantOp *", ""), "constant_op");
    assert_new_string(naming_from_type("net::Net &", "net"), "net");
}

static Variable *add_argument(Function *function, const char *type, const char *canonical_type)
{
    Variable *argument = variable_new();
    argument->name = g_strdup("");
    argument->type = type_parse(type);
    argument->canonical_type = type_parse(canonical_type);
    g_ptr_array_add(function->args, argument);
    return argument;
}

UNIT_TEST(an_op_with_only_a_factory_is_named)
{
    g_autoptr(Class) op = class_new();
    op->name = g_strdup("Pool");
    op->qualified_name = g_strdup("net::Pool");
    op->methods = ARRAY_OF(function_free);
    Function *factory = function_new();
    g_ptr_array_add(op->methods, factory);
    const Variable *ruled = add_argument(factory, "const Owner &", "const net::Graph *const &");
    const Variable *unnamed = add_argument(factory, "net::PadMode", "net::PadMode");
    g_autoptr(GHashTable) rules = naming_rules_new();
    naming_rules_add(rules, "::net::Graph*=graph", NULL);
    naming_apply(op, rules);
    ck_assert_str_eq(argument_effective_name(ruled), "graph");
    ck_assert_str_eq(argument_effective_name(unnamed), "pad_mode");
    assert_new_string(derive_display_name(op), "Pool()");
}

UNIT_TEST(only_values_gain_an_ampersand_in_full_args)
{
    g_autoptr(Function) constructor = function_new();
    add_argument(constructor, "int64_t", "long");
    add_argument(constructor, "Callback", "void (*)(int)");
    add_argument(constructor, "std::vector<int *>", "std::vector<int *>");
    add_argument(constructor, "const A &", "const A &");
    assert_new_string(derive_full_args(constructor),
                      "int64_t&, Callback, std::vector<int *>&, const A &");
}

static char *text_of(const char *comment)
{
    g_autoptr(GPtrArray) comments = strings_new();
    strings_add(comments, comment);
    return doc_comment_text(comments);
}

UNIT_TEST(doc_comments_lose_their_markers)
{
    assert_new_string(text_of("/*! One. */"), "One.");
    assert_new_string(text_of("/*****\r\n * One\r\n *   two\r\n ****/"), "One\n  two");
    assert_new_string(text_of("/// \\brief One\n  ///\n  /// a*/b"), "One\n\na*/b");
    assert_new_string(text_of("/**/"), "");
}

UNIT_TEST(a_long_source_line_is_shown_around_its_caret)
{
    g_autoptr(Diagnostic) diagnostic =
        diagnostic_new(SEVERITY_ERROR, (Location){"/p/a.hpp", 7, 5001, 7, 5003}, "bad");
    diagnostic->source_line = g_strnfill(10000, 'x');
    g_autoptr(GString) text = g_string_new(NULL);
    caret_print(text, diagnostic, &(CaretStyle){.folder = "/p"});
    g_auto(GStrv) lines = g_strsplit(text->str, "\n", -1);
    ck_assert_str_eq(lines[0], "a.hpp:7:5001: error: bad");
    ck_assert_uint_eq(strlen(lines[1]), strlen("    7 | ...") + 241 + strlen("..."));
    ck_assert_str_eq(lines[2] + strlen("    7 | ...") + 120, "^~");
}

UNIT_TEST(every_reason_has_an_explanation)
{
    for (Reason reason = 0; reason < REASON_COUNT; reason++)
        ck_assert_msg(reason_explanation(reason), "%s has none", reason_names[reason]);
}
