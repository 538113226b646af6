/* EMBED(name, "path") compiles a file of the source tree in as the string `name`. The Makefile
 * reads these lines to rebuild the object when the file changes, so keep each on one line. */
#pragma once

#define EMBED(name, path)                                                                          \
    __asm__(".pushsection .rodata\n" #name ":\n.incbin \"" path "\"\n.byte 0\n.popsection");       \
    extern const char name[] __attribute__((visibility("hidden"))) /* NOLINT: a declarator */
