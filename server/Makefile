# make          builds the game module and libsightgrid.so, side by side in $(OUT)
# make client   builds the client module there
OUT ?= ../dist/server
ARCH ?= $(shell uname -m)
CFLAGS ?= -O2 -g
LIBRARY = ../cmd/libsightgrid
WARNINGS = -Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes -Werror
SHARED = $(CC) -std=gnu11 $(WARNINGS) $(CFLAGS) -shared -fPIC -fvisibility=hidden

.PHONY: module client phones heap

module:
	$(MAKE) -C $(LIBRARY) OUT="$(abspath $(OUT))"
	$(SHARED) -I$(LIBRARY) *.c -o "$(OUT)/qagame$(ARCH).so" \
		-L"$(OUT)" -lsightgrid -ldl -lm -Wl,-z,nodelete,-z,defs,-rpath,'$$ORIGIN'

client:
	mkdir -p "$(OUT)"
	$(SHARED) client/*.c wrap.c -o "$(OUT)/cgame$(ARCH).so" -ldl -Wl,-z,defs

# For the tests and bot matches.
phones:
	$(SHARED) -I. test/testdata/phones.c engine.c -o "$(OUT)/phones.so" -ldl

heap:
	$(SHARED) -I. test/testdata/heap.c -o "$(OUT)/heap.so"
