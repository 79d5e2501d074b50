# make   builds everything that `install`, `run` and `build-engine` need, side by side in $(OUT)
OUT ?= ../dist/server
CFLAGS ?= -O2 -g
LIBRARY = ../cmd/libsightgrid
WARNINGS = -Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes -Werror
# See .ci/checks/sanitizers.
SANITIZERS = $(if $(SIGHTGRID_SANITIZER),-fsanitize=address -fsanitize=undefined -fsanitize=float-cast-overflow -fno-sanitize-recover=all)
SHARED = $(CC) -std=gnu11 -D_GNU_SOURCE $(WARNINGS) $(CFLAGS) $(SANITIZERS) -shared -fPIC -fvisibility=hidden -Icore -Imodule -Wl,-z,defs
HEADERS = $(wildcard */*.h core/*/*.h) $(LIBRARY)/sightgrid.h Makefile
CORE = $(wildcard core/*.c core/*/*.c) core/mods.txt
WITH_LIBRARY = -I$(LIBRARY) -L"$(OUT)" -lsightgrid -ldl -lm -pthread -flto -Wl,-z,nodelete,-rpath,'$$ORIGIN'

.PHONY: all modules library command for-tests

all: modules command
modules: $(addprefix $(OUT)/,qagame.so sightgrid-hook.so cgame.so bots.so)
for-tests: $(addprefix $(OUT)/,phones.so screen.so snapshots.so origin.so)

library:
	$(MAKE) -C $(LIBRARY) OUT="$(abspath $(OUT))"

command:
	go build -trimpath -o "$(OUT)/sightgrid" ../cmd/sightgrid

$(OUT)/qagame.so: $(CORE) $(wildcard module/*.c) $(HEADERS) | library
	$(SHARED) $(filter %.c,$^) -o "$@" $(WITH_LIBRARY)

$(OUT)/sightgrid-hook.so: $(CORE) hook/hook.c $(HEADERS) | library
	$(SHARED) $(filter %.c,$^) -o "$@" -Wl,-soname,$(@F) $(WITH_LIBRARY)

$(OUT)/cgame.so: $(wildcard client/*.c) module/wrap.c
$(OUT)/bots.so: bots.c
$(OUT)/phones.so: test/testdata/phones.c core/engine.c
$(OUT)/screen.so: test/testdata/screen.c module/wrap.c
$(OUT)/origin.so: test/testdata/origin.c
$(OUT)/snapshots.so: test/testdata/snapshots.c
$(addprefix $(OUT)/,cgame.so bots.so phones.so screen.so snapshots.so origin.so): $(HEADERS) | $(OUT)
	$(SHARED) $(filter %.c,$^) -o "$@" -ldl

$(OUT):
	mkdir -p "$@"
