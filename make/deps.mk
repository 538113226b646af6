# Installs Debian packages. The other goals on the command line go to a second make, because what
# make learns of the toolchain as it starts is out of date once the packages are in.

LLVM_VERSION := $(or $(patsubst llvm-config-%,%,$(filter llvm-config-%,$(LLVM_CONFIG))),14)
libclang_packages = libclang-$(1)-dev libclang-common-$(1)-dev llvm-$(1)

PACKAGES := gcc g++ pkg-config $(call libclang_packages,$(LLVM_VERSION)) \
    libuv1-dev libjson-c-dev libglib2.0-dev libxxhash-dev libyaml-dev \
    check cmake meson ninja-build git dpkg-dev pybind11-dev python3-dev \
    python3-pytest python3-pytest-xdist python3-jsonschema python3-jinja2 python3-numpy mypy

# On Arm, the native compiler has this name already.
CROSS_COMPILER := $(if $(filter aarch64,$(shell uname -m)),,g++-aarch64-linux-gnu)

# What test-heavy, lint and fuzz need besides.
ifneq ($(filter deps-all,$(MAKECMDGOALS)),)
PACKAGES += $(call libclang_packages,19) clang-14 libclang-rt-14-dev clang-format-14 clang-tidy-14 \
    flake8 shellcheck eslint node-css-tree libquantlib0-dev libmlir-14-dev libtorch-dev \
    libpugixml-dev chromium chromium-driver \
    python3-selenium fonts-dejavu-core cmark-gfm lintian pre-commit $(CROSS_COMPILER)
endif

APT := $(if $(filter 0,$(shell id -u)),,sudo) env DEBIAN_FRONTEND=noninteractive apt-get
OTHER_GOALS := $(filter-out deps deps-all,$(MAKECMDGOALS))

.PHONY: deps deps-all install-packages other-goals $(OTHER_GOALS)

deps deps-all: install-packages

install-packages:
	@missing=$$(for package in $(PACKAGES); do \
	    dpkg-query -W -f '$${Status}\n' $$package 2>/dev/null | grep -q 'ok installed' || echo $$package; \
	done); \
	if [ -n "$$missing" ]; then \
	    $(APT) update && $(APT) install --yes --no-install-recommends $$missing; \
	else echo 'All packages are installed.'; fi

$(OTHER_GOALS): other-goals
	@:

other-goals: install-packages
	@$(MAKE) --no-print-directory $(OTHER_GOALS)
