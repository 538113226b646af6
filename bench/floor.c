/* The least that reading a library can cost: one parse of a file that includes all of its headers.
 *
 *     floor FILE [CLANG-FLAGS]
 */
#include <clang-c/Index.h>
#include <stdlib.h>

int main(int argc, const char **argv)
{
    CXTranslationUnit unit = NULL;
    unsigned options = CXTranslationUnit_SkipFunctionBodies | CXTranslationUnit_KeepGoing;
    _Exit(argc < 2 || clang_parseTranslationUnit2(clang_createIndex(0, 0), argv[1], argv + 2,
                                                  argc - 2, NULL, 0, options, &unit));
}
