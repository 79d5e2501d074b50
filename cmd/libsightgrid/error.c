#include "bridge.h"

static _Thread_local char last_error[ERROR_SIZE];

char *error_buffer(void) {
	return last_error;
}

const char *sightgrid_last_error(void) {
	return last_error;
}
