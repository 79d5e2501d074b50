#include "halt.h"

#include <stdio.h>
#include <string.h>

#include "engine.h"

void halt_set(Halt *halt, const char *reason) {
	if (!reason) reason = "";
	if (strcmp(reason, halt->reason) == 0) return;
	snprintf(halt->reason, sizeof halt->reason, "%s", reason);
	if (!halt_report(halt)) engine_print("%s", halt->resumed);
}

bool halt_report(const Halt *halt) {
	if (halt->reason[0]) engine_print("%s: %s", halt->halted, halt->reason);
	return halt->reason[0];
}
