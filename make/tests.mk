# Tests, static checks and benchmarks. TESTS narrows the command-line tests, as in
# `make test TESTS='tests/test_cases.py -k sharing'`.

TESTS ?= tests
UNIT_SOURCES := $(sort $(wildcard tests/unit/*.c))
UNIT_PROGRAM := $(BUILD)/unit-tests
PYTEST = OPEXTRACT='$(abspath $(PROGRAM))' $(PYTHON) -B -m pytest -p no:cacheprovider -q \
    --numprocesses auto --maxprocesses 8 --dist loadfile

.PHONY: test test-heavy test-libclang test-unit test-asan test-tsan fuzz lint lint-layers lint-warnings \
    format bench bench-page bench-bindings picture reference

test: test-unit $(PROGRAM)
	$(PYTEST) -m 'not heavy' $(TESTS)

# The slow tests, and those that need the packages of `make deps-all`.
test-heavy: $(PROGRAM)
	$(PYTEST) -m heavy $(TESTS)

# The tests that another version of libclang could fail: those of what is read, and of what the
# compiler is asked.
test-libclang: TESTS := tests/test_generate_python_library.py::test_verbose_names_what_is_left_out \
    $(addprefix tests/test_,cases.py hard_headers.py op_kinds.py generated_libraries.py init.py guards.py \
        compile_commands.py documents.py diff_against.py diff_shapes.py generate_python_members.py \
        generate_python_options.py diff_users.py)
test-libclang: test

test-unit: $(UNIT_PROGRAM)
	$(UNIT_PROGRAM)

$(UNIT_PROGRAM): $(UNIT_SOURCES:%.c=$(BUILD)/%.o) $(LIBRARY_OBJECTS)
	@$(LINK) $(LIBCLANG) $(shell pkg-config --libs check)

# One build serves the tests and the fuzzer.
SANITIZED := BUILD=$(BUILD)/asan CC=clang-14 \
    CFLAGS='-O1 -g -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all'

# G_SLICE hands GLib's small objects to malloc, where the sanitizers can follow them. The leak
# checker misjudges the thread-local storage of a library that is loaded late, as libclang is, and
# then crashes, so it is told not to follow that.
test-asan:
	G_SLICE=always-malloc ASAN_OPTIONS=intercept_tls_get_addr=0 \
	    LSAN_OPTIONS="print_suppressions=0:suppressions='$(CURDIR)/tests/leaks.supp'" \
	    $(MAKE) --no-print-directory test $(SANITIZED)

# The tests that run the work queue hardest.
test-tsan:
	G_SLICE=always-malloc \
	    TSAN_OPTIONS="ignore_noninstrumented_modules=1:suppressions='$(CURDIR)/tests/races.supp'" \
	    $(MAKE) --no-print-directory test BUILD=$(BUILD)/tsan CC=clang-14 CFLAGS='-O0 -g -fsanitize=thread' \
	    TESTS='tests/test_generated_libraries.py tests/test_cases.py tests/test_cache.py \
	        -k "sharing or generated or random"'

FUZZ_SECONDS ?= 60
fuzz:
	$(MAKE) --no-print-directory $(BUILD)/asan/fuzz-readers $(SANITIZED)
	@mkdir -p $(BUILD)/fuzz/corpus
	G_SLICE=always-malloc $(BUILD)/asan/fuzz-readers -max_total_time=$(FUZZ_SECONDS) -max_len=4096 \
	    -seed=1 -verbosity=0 -print_final_stats=1 -artifact_prefix=$(BUILD)/fuzz/ \
	    $(BUILD)/fuzz/corpus tests/fuzz/seeds testdata

$(BUILD)/fuzz-readers: $(BUILD)/tests/fuzz/readers.o $(LIBRARY_OBJECTS)
	@$(LINK) $(LIBCLANG) -fsanitize=fuzzer

C_SOURCES := $(SOURCES) $(wildcard tests/*/*.c bench/*.c)
C_FILES := $(C_SOURCES) $(wildcard include/*/*.h include/*/*/*.h tests/*/*.h runtime/*.[ch]pp)
PAGE := src/report/page

format:
	@clang-format-14 -i $(C_FILES)

lint-layers:
	@awk -f make/layers.awk make/layers.txt $(SOURCES) $(filter include/%,$(C_FILES))
	@# Only the adapter may name pybind11's private namespace. detail::ops is the C++ table's own.
	@! grep -rnP '::detail\b|\bdetail::(?!ops\b)' --exclude=internals.hpp runtime src/generate

# A real build, as some warnings come only from the optimiser.
lint-warnings:
	@$(MAKE) --no-print-directory --silent BUILD=$(BUILD)/lint \
	    CFLAGS='$(filter-out -Werror,$(CFLAGS)) -Werror' $(C_SOURCES:%.c=$(BUILD)/lint/%.o)

lint: lint-layers lint-warnings $(C_SOURCES:%=tidy/%)
	@clang-format-14 --dry-run --Werror $(C_FILES)
	@# No two headers may give one name two meanings.
	@printf '#include "%s"\n' $(shell grep -rlx '.pragma once' include) | \
	    $(CC) $(PROJECT_FLAGS) -Werror -fsyntax-only -xc -
	$(PYTHON) -m flake8
	MYPYPATH=tests $(PYTHON) -m mypy --strict --follow-imports silent \
	    --cache-dir $(BUILD)/mypy $(wildcard bench/*.py make/*.py examples/*/*.py)
	shellcheck --shell bash .ci/run completion/opextract.bash
	NODE_PATH=/usr/share/nodejs eslint --format unix $(wildcard $(PAGE)/*.js tests/*.js)
	NODE_PATH=/usr/share/nodejs node tests/lint_css.js $(wildcard $(PAGE)/*.css)
	@# Passes only while clang-format leaves the page's files alone.
	@clang-format-14 --dry-run --Werror $(wildcard $(PAGE)/*)

# The analyser follows this many states in a function. Its own limit, 225000, takes five times as long.
ANALYSER_STATES ?= 20000
tidy/%: %
	@echo 'TIDY $<'
	@clang-tidy-14 --quiet $< -- $(PROJECT_FLAGS) -fno-caret-diagnostics \
	    -Xclang -analyzer-config -Xclang max-nodes=$(ANALYSER_STATES)

# Writes docs/commands.md, keys.md and opextract.1 again, after a change to --help or the schema.
reference: $(PROGRAM)
	$(PYTHON) -B make/reference.py $(PROGRAM) schema/opextract.schema.json docs

# Takes the README's picture again, from the sample library. It needs `make deps-all`.
picture: $(PROGRAM)
	$(PROGRAM) audit testdata/headers -Itestdata/headers --root testdata/headers --base net::Op \
	    --members --format html --out $(BUILD)/audit.html
	$(PYTHON) -B tests/browser.py $(BUILD)/audit.html 1080 486 docs/audit-page.png

# BENCH holds the options of bench/extraction.py. Without them, documents are measured too.
bench: $(PROGRAM) $(BUILD)/floor
	$(PYTHON) bench/extraction.py --program $(PROGRAM) --floor $(BUILD)/floor \
	    --resource-dir '$(RESOURCE_DIR)' $(BENCH)
	$(if $(BENCH),,$(PYTHON) bench/documents.py --program $(PROGRAM) --floor $(BUILD)/floor)

# The audit page of DOCUMENT, or of a made-up library. It needs `make deps-all`.
bench-page: $(PROGRAM)
	PYTHONPATH=tests $(PYTHON) -B bench/page.py --program $(PROGRAM) $(DOCUMENT)

# Generated bindings against hand-written ones. NANOBIND is its folder, to measure that too.
bench-bindings: $(PROGRAM)
	$(PYTHON) bench/bindings.py --program $(PROGRAM) $(if $(NANOBIND),--nanobind '$(NANOBIND)')

$(BUILD)/floor: $(BUILD)/bench/floor.o
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $< $(LIBCLANG)
