#include "flags/command_flags.h"
#include "flags/command_index.h"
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

UNIT_TEST(a_command_is_sorted_by_what_its_words_mean)
{
    g_autoptr(GPtrArray) words = words_of(
        "env A=b ccache g++ -Iinc -isystem =/sys -DA=1 -U B --std=gnu++23 -Wp,-DC -mno-avx -Wall "
        "-fconserve-stack -O2 -MD -MF -Dx -o -Iy -Xclang -include-pch -Xclang p.pch -Xclang "
        "-include -Xclang first.h -Xclang -target-feature -Xclang +aes --sysroot=root -fmodules "
        "--include-directory=more @gone -c a.cpp -I");
    g_auto(CommandFlags) flags = command_flags_sort(words, "/b");
    assert_new_string(strings_join(flags.compiler, " "), "g++");
    assert_new_string(strings_join(flags.preprocessor, " "),
                      "-I /b/inc -isystem /b/root/sys -D A=1 -U B -D C -include first.h "
                      "--sysroot /b/root -I /b/more");
    assert_new_string(strings_join(flags.dialect, " "),
                      "-std=gnu++23 -mno-avx -O2 -Wp,-target-feature,+aes");
    assert_new_string(strings_join(flags.toolchain, " "), "-mno-avx --sysroot /b/root");
    assert_new_string(strings_join(flags.ignored, " "), "-fmodules @gone -I");
}

UNIT_TEST(rebasing_moves_only_paths)
{
    g_autoptr(GPtrArray) words = words_of("-Iinc -I=/sys -D A=b/c -fno-rtti --sysroot root");
    g_autoptr(GPtrArray) rebased = flags_rebase(words, "/p");
    assert_new_string(strings_join(rebased, " "),
                      "-I /p/inc -I=/sys -D A=b/c -fno-rtti --sysroot /p/root");
}

UNIT_TEST(a_header_borrows_from_the_best_matching_source)
{
    g_autoptr(GPtrArray) plain = words_of("c++");
    g_autoptr(GPtrArray) with_include = words_of("c++ -I/p/lib/include");
    CompileCommand all[] = {
        {"/", "/p/tool/util.cpp", plain, NULL},
        {"/", "/p/lib/include/lib/glue.c", plain, NULL},
        {"/", "/p/lib/src/core.cpp", with_include, NULL},
        {"/", "/p/lib/src/conv.cpp", with_include, NULL},
        {"/", "/p/lib/test/util.cpp", plain, NULL},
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
