# Builds the game module and libsightgrid.so, side by side in $(OUT).
OUT ?= ../../dist/ioquake3
ARCH ?= $(shell uname -m)
CFLAGS ?= -O2 -g
LIBRARY = ../../cmd/libsightgrid
WARNINGS = -Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes -Werror
SHARED = $(CC) -std=gnu11 $(WARNINGS) $(CFLAGS) -shared -fPIC -fvisibility=hidden

.PHONY: module phones

module:
	$(MAKE) -C $(LIBRARY) OUT="$(abspath $(OUT))"
	$(SHARED) -I$(LIBRARY) *.c -o "$(OUT)/qagame$(ARCH).so" \
		-L"$(OUT)" -lsightgrid -ldl -Wl,-z,nodelete,-z,defs,-rpath,'$$ORIGIN'

# For the tests.
phones:
	$(SHARED) -I. test/testdata/phones.c engine.c -o "$(OUT)/phones.so" -ldl
