# make deps      install the Debian packages that the build and the tests need
# make           build build/opextract
# make demo      extract the sample library in testdata/headers
# make test      run the tests; make/tests.mk has the sanitizer, fuzz and lint targets
# make bench     measure speed and memory
# make install   honours PREFIX and DESTDIR; make/packages.mk has uninstall, dist and deb
#
# LLVM_CONFIG=llvm-config-19 picks a libclang, and BUILD=DIR a build folder.

VERSION := 1.0.0
BUILD ?= build
PYTHON ?= /usr/bin/python3

ifneq ($(filter deps deps-all,$(MAKECMDGOALS)),)
include make/deps.mk
else
include make/program.mk make/tests.mk make/packages.mk
endif
