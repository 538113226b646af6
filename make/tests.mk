# Tests and static checks.

UNIT_SOURCES := $(sort $(wildcard tests/unit/*.c))
UNIT_PROGRAM := $(BUILD)/unit-tests
PYTEST = OPEXTRACT='$(abspath $(PROGRAM))' $(PYTHON) -B -m pytest -p no:cacheprovider -q

.PHONY: test test-all test-unit

test: test-unit $(PROGRAM)
	$(PYTEST) -m 'not heavy' tests

# Adds the tests that need the packages of `make deps-all`.
test-all: test-unit $(PROGRAM)
	$(PYTEST) tests

test-unit: $(UNIT_PROGRAM)
	$(UNIT_PROGRAM)

$(UNIT_PROGRAM): $(UNIT_SOURCES:%.c=$(BUILD)/%.o) $(LIBRARY_OBJECTS)
	$(LINK) $(shell pkg-config --libs check)
