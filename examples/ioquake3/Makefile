# Builds the game module and libsightgrid.so, side by side in $(OUT).
OUT ?= ../../dist/ioquake3
ARCH ?= $(shell uname -m)
CFLAGS ?= -O2 -g
LIBRARY = ../../cmd/libsightgrid
WARNINGS = -Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes -Werror

.PHONY: module

module:
	$(MAKE) -C $(LIBRARY) OUT="$(abspath $(OUT))"
	$(CC) -std=gnu11 $(WARNINGS) $(CFLAGS) -I$(LIBRARY) -shared -fPIC -fvisibility=hidden *.c \
		-o "$(OUT)/qagame$(ARCH).so" -L"$(OUT)" -lsightgrid -ldl -Wl,-z,nodelete,-z,defs,-rpath,'$$ORIGIN'
