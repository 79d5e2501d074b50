#include "level/matrix.h"

#include <stdio.h>
#include <string.h>

void matrix_prepare_sleep(Matrix *matrix, const SleepOptions *options) {
	memcpy(&matrix->sleep, options, sizeof *options);
	bool refused = options->wanted &&
		(sightgrid_set_accuracy(matrix->handle, options->accuracy) != SIGHTGRID_OK ||
			sightgrid_configure(matrix->handle, &options->options) != SIGHTGRID_OK);
	snprintf(matrix->sleep_refusal, sizeof matrix->sleep_refusal, "%s", refused ? sightgrid_last_error() : "");
}

void matrix_close(Matrix *matrix) {
	if (matrix->handle) sightgrid_close(matrix->handle);
	*matrix = (Matrix){0};
}
