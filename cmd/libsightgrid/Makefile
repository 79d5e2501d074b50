# make           builds $(OUT)/libsightgrid.so
# make install   installs it under $(PREFIX), with its header and pkg-config file
OUT ?= ../../dist/lib
PREFIX ?= /usr/local

.PHONY: library install

# The header that Go writes beside the library is not the public one.
library:
	CGO_ENABLED=1 go build -buildmode=c-shared -trimpath \
		-ldflags='-s -extldflags=-Wl,-soname,libsightgrid.so' -o "$(OUT)/libsightgrid.so" .
	rm -f "$(OUT)/libsightgrid.h"

install: library
	install -d "$(DESTDIR)$(PREFIX)/include" "$(DESTDIR)$(PREFIX)/lib/pkgconfig"
	install -m 644 sightgrid.h "$(DESTDIR)$(PREFIX)/include"
	install "$(OUT)/libsightgrid.so" "$(DESTDIR)$(PREFIX)/lib"
	sed 's|@PREFIX@|$(PREFIX)|' sightgrid.pc.in >"$(DESTDIR)$(PREFIX)/lib/pkgconfig/sightgrid.pc"
