# make -C examples/make
OPEXTRACT ?= opextract
NET := ../../testdata/headers

# Runs again only when the metadata changes.
build/ops.csv: build/ops.json
	$(OPEXTRACT) audit $< --format csv > $@

# The JSON is rewritten only on change, so a stamp records when the step last ran.
build/ops.json: build/ops.stamp ;

build/ops.stamp: Makefile $(if $(wildcard build/ops.json),,missing)
	$(OPEXTRACT) $(NET)/net/ops -I$(NET) --base net::Op --out build/ops.json \
	    --cache-dir build --depfile build/ops.d --depfile-target $@
	touch $@

.PHONY: missing
.DELETE_ON_ERROR:
-include build/ops.d
