# Builds the program.

ifndef LLVM_CONFIG
LLVM_CONFIG := $(shell command -v llvm-config-14 || command -v llvm-config || command -v llvm-config-19)
endif
ifeq ($(origin CC),default)
CC := gcc
endif
CFLAGS ?= -O2 -g

LIBRARIES := glib-2.0 json-c libuv libxxhash yaml-0.1
llvm = $(if $(LLVM_CONFIG),$(shell $(LLVM_CONFIG) $(1)))
LLVM_MAJOR := $(firstword $(subst ., ,$(call llvm,--version)))
TESTED_LLVM_MAJORS := 14 19 22
LLVM_LIBDIR := $(call llvm,--libdir)
LLVM_INCLUDEDIR := $(call llvm,--includedir)
# Holds libclang's builtin headers, in include/.
RESOURCE_DIR ?= $(patsubst %/include/stddef.h,%,$(lastword \
    $(wildcard $(LLVM_LIBDIR)/clang/*/include/stddef.h)))

# The file that a program linked with -lclang would load.
LIBCLANG_NAME := $(shell objdump -p $(LLVM_LIBDIR)/libclang.so 2>/dev/null | sed -n 's/^ *SONAME *//p')
LIBCLANG_PATH := $(abspath $(or $(wildcard $(LLVM_LIBDIR)/$(LIBCLANG_NAME)), \
    $(shell $(CC) -print-file-name=$(LIBCLANG_NAME))))
LIBCLANG := -L$(LLVM_LIBDIR) -Wl,-rpath,$(dir $(LIBCLANG_PATH)) -lclang

system_includes = $(patsubst -I%,-isystem %,$(shell pkg-config --silence-errors --cflags $(1)))
PROJECT_FLAGS := -std=c11 -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
    -D_GNU_SOURCE -DOPEXTRACT_VERSION=\"$(VERSION)\" -DOPEXTRACT_RESOURCE_DIR=\"$(RESOURCE_DIR)\" \
    -DOPEXTRACT_LIBCLANG=\"$(LIBCLANG_PATH)\" -DLIBCLANG_MAJOR=$(LLVM_MAJOR) \
    -Iinclude -isystem $(LLVM_INCLUDEDIR) $(call system_includes,$(LIBRARIES))
PROJECT_LIBS := $(shell pkg-config --silence-errors --libs $(LIBRARIES))
COMPILE = $(CC) $(PROJECT_FLAGS) $(CPPFLAGS) $(CFLAGS) -fplt -fvisibility=hidden
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.o,$^) $(PROJECT_LIBS)

SOURCES := $(sort $(wildcard src/*/*.c src/*/*/*.c))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o)
LIBRARY_OBJECTS := $(filter-out %/cli/main.o,$(OBJECTS))
PROGRAM := $(BUILD)/opextract

.PHONY: all demo clean always
.DELETE_ON_ERROR:

all: $(PROGRAM)

# Loading libclang takes longer than all else that a cached run does, so toolchain.c loads it when it
# is needed. Its functions are left undefined, and bound at their first call. The unit tests link it
# in the usual way, which catches a function that it lacks.
$(PROGRAM): $(OBJECTS)
	@echo 'LINK $@'
	@$(LINK) -fuse-ld=bfd -rdynamic -Wl,--unresolved-symbols=ignore-in-object-files,-z,lazy

# The compiler doesn't list a file that EMBED() takes in, so sed adds it to the dependencies.
$(BUILD)/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	@echo 'CC $<'
	@$(COMPILE) -MMD -MP -c -o $@ $<
	@sed -n 's|^EMBED(.*"\(.*\)");$$|$@: \1\n\1:|p' $< >> $(@:.o=.d)

UNTESTED = warning: libclang $(LLVM_MAJOR) is untested, and may give wrong types (tested: \
    $(TESTED_LLVM_MAJORS)). Run "make test-libclang" before you rely on it

# Changes when the flags do, so that objects built for two libclangs are never mixed.
$(BUILD)/flags: always
	@test -f '$(LLVM_INCLUDEDIR)/clang-c/Index.h' && pkg-config --exists $(LIBRARIES) || \
	    { echo 'libclang or another library is missing: run "make deps", or set LLVM_CONFIG.' >&2; exit 1; }
	$(if $(filter-out $(TESTED_LLVM_MAJORS),$(LLVM_MAJOR)),$(warning $(UNTESTED)))
	@mkdir -p $(@D)
	@echo '$(COMPILE) $(LDFLAGS)' | cmp -s - $@ || echo '$(COMPILE) $(LDFLAGS)' > $@

demo: $(PROGRAM)
	$(PROGRAM) testdata/headers -Itestdata/headers --base net::Op --out $(BUILD)/demo.json
	@head -n 40 $(BUILD)/demo.json
	@echo '... The whole document is $(BUILD)/demo.json.'

clean:
	rm -rf $(BUILD)

-include $(wildcard $(BUILD)/*/*/*.d $(BUILD)/src/*/*/*.d)
