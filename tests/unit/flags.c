#include "flags/compile_commands.h"
#include "support/arrays.h"
#include "unit.h"

static GPtrArray *words_of(const char *line)
{
    GPtrArray *words = strings_new();
    g_auto(GStrv) parts = g_strsplit(line, " ", -1);
    for (char **part = parts; *part; part++)
        strings_add(words, *part);
    return words;
}

UNIT_TEST(only_flags_that_bear_on_parsing_are_borrowed)
{
    g_autoptr(GPtrArray) words = words_of(
        "ccache g++ -Iinc -isystem /sys -DA=1 -U B --std=gnu++23 -Wp,-DC -march=znver9 -Wall -fconserve-stack -O2 -MD "
        "-MF -Dx -o -Iy -Xclang -include-pch -Xclang p.pch -Xclang -include -Xclang "
        "/b/cmake_pch.hxx --sysroot=root -c a.cpp -I");
    g_autoptr(GPtrArray) flags = command_parse_flags(&(CompileCommand){"/b", "/b/a.cpp", words});
    assert_new_string(
        strings_join(flags, " "),
        "-I /b/inc -isystem /sys -D A=1 -U B -std=gnu++2b -D C -O2 --sysroot /b/root");
}

UNIT_TEST(a_header_borrows_from_the_best_matching_source)
{
    g_autoptr(GPtrArray) plain = words_of("c++");
    g_autoptr(GPtrArray) with_include = words_of("c++ -I/p/lib/include");
    CompileCommand all[] = {
        {"/", "/p/tool/util.cpp", plain},
        {"/", "/p/lib/include/lib/glue.c", plain},
        {"/", "/p/lib/src/core.cpp", with_include},
        {"/", "/p/lib/src/conv.cpp", with_include},
    };
    g_autoptr(GPtrArray) commands = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(all); i++)
        g_ptr_array_add(commands, &all[i]);
    g_autoptr(CommandIndex) index = command_index_new(commands);
    ck_assert_ptr_eq(command_for_header(index, "/p/lib/include/lib/conv.hpp"), &all[3]);
    ck_assert_ptr_eq(command_for_header(index, "/p/lib/include/lib/util.hpp"), &all[2]);
    ck_assert_ptr_eq(command_for_header(index, "/p/tool/conv.hpp"), &all[0]);
    ck_assert_ptr_eq(command_for_header(index, "/p/lib/extra/a.hpp"), &all[2]);
}
