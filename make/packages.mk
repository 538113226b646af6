# Installation and release archives.

PREFIX ?= /usr/local
DESTINATION = $(DESTDIR)$(PREFIX)
RELEASE := opextract-$(VERSION)
RELEASE_FILES := .ci .clang-format .clang-tidy .eslintrc.json CHANGELOG.md CMakeLists.txt LICENSE \
    Makefile README.md bench cmake completion debian docs examples exceptions.txt include make schema \
    runtime setup.cfg src testdata tests

.PHONY: install uninstall dist deb

install: $(PROGRAM)
	install -D -t '$(DESTINATION)/bin' $(PROGRAM)
	install -D -m 644 -t '$(DESTINATION)/lib/cmake/opextract' cmake/*.cmake
	sed 's/@VERSION@/$(VERSION)/' cmake/opextractConfigVersion.cmake.in | \
	    install -m 644 /dev/stdin '$(DESTINATION)/lib/cmake/opextract/opextractConfigVersion.cmake'
	install -D -m 644 -t '$(DESTINATION)/share/opextract' schema/*.json exceptions.txt
	install -D -m 644 -t '$(DESTINATION)/share/man/man1' docs/opextract.1
	install -D -m 644 -t '$(DESTINATION)/share/doc/opextract' README.md CHANGELOG.md LICENSE
	install -D -m 644 -t '$(DESTINATION)/share/doc/opextract/docs' docs/*.md docs/*.png
	install -D -m 644 completion/opextract.bash '$(DESTINATION)/share/bash-completion/completions/opextract'

uninstall:
	rm -f '$(DESTINATION)/bin/opextract' '$(DESTINATION)/share/man/man1/opextract.1' \
	    '$(DESTINATION)/share/bash-completion/completions/opextract'
	rm -rf '$(DESTINATION)/lib/cmake/opextract' '$(DESTINATION)/share/opextract' \
	    '$(DESTINATION)/share/doc/opextract'

dist:
	@mkdir -p $(BUILD)
	tar --create --gzip --file $(BUILD)/$(RELEASE).tar.gz --transform 's|^|$(RELEASE)/|' \
	    --sort name --owner 0 --group 0 --numeric-owner --exclude __pycache__ --exclude build \
	    $(RELEASE_FILES)

# dpkg-shlibdeps finds the libraries' packages. It misses libclang, which is loaded late, and the
# headers that parsing needs, libclang's and the C++ library's, so debian/control names those.
DEB_ROOT := $(BUILD)/deb
# Debian's format requires an address, and the project has none. Set this to publish the package.
DEB_MAINTAINER ?= The opextract authors <nobody@opextract.invalid>
DEB_DATE = $(shell date -Ru $(if $(SOURCE_DATE_EPOCH),--date @$(SOURCE_DATE_EPOCH)))
DEB_FILL = sed -e 's/@VERSION@/$(VERSION)/' -e 's/@MAINTAINER@/$(DEB_MAINTAINER)/'
deb: $(PROGRAM)
	rm -rf $(DEB_ROOT)
	$(MAKE) --no-print-directory install PREFIX=/usr DESTDIR=$(DEB_ROOT)/files
	strip --remove-section .comment $(DEB_ROOT)/files/usr/bin/opextract
	gzip -9n $(DEB_ROOT)/files/usr/share/man/man1/opextract.1
	cd $(DEB_ROOT)/files/usr/share/doc/opextract && mv LICENSE copyright
	$(DEB_FILL) -e 's/@DATE@/$(DEB_DATE)/' debian/changelog | gzip -9n | \
	    install -m 644 /dev/stdin $(DEB_ROOT)/files/usr/share/doc/opextract/changelog.gz
	install -d $(DEB_ROOT)/files/DEBIAN $(DEB_ROOT)/debian
	touch $(DEB_ROOT)/debian/control
	libraries=$$(cd $(DEB_ROOT) && dpkg-shlibdeps --warnings=0 -O files/usr/bin/opextract) && \
	$(DEB_FILL) -e "s/@ARCHITECTURE@/$$(dpkg --print-architecture)/" \
	    -e 's/@LLVM_VERSION@/$(firstword $(subst ., ,$(call llvm,--version)))/g' \
	    -e "s/@LIBRARIES@/$${libraries#shlibs:Depends=}/" debian/control > $(DEB_ROOT)/files/DEBIAN/control
	cd $(DEB_ROOT)/files && find usr -type f | sort | xargs md5sum > DEBIAN/md5sums
	dpkg-deb --root-owner-group --build $(DEB_ROOT)/files $(BUILD)
