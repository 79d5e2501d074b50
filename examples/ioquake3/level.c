#include "level.h"

#include <stdio.h>
#include <stdlib.h>

#include "engine.h"

Level level;

// Both files come through the engine, so the map is the very one that it loaded.
void level_load(void) {
	if (level.matrix) sightgrid_close(level.matrix);
	level = (Level){0};
	engine_cvar_text("mapname", level.map);

	char sgm_path[MAX_CVAR + 16], bsp_path[MAX_CVAR + 16];
	snprintf(sgm_path, sizeof sgm_path, "maps/%s.sgm", level.map);
	snprintf(bsp_path, sizeof bsp_path, "maps/%s.bsp", level.map);
	size_t sgm_size = 0, bsp_size = 0;
	void *sgm = engine_read_file(sgm_path, &sgm_size);
	void *bsp = sgm ? engine_read_file(bsp_path, &bsp_size) : NULL;

	if (!bsp)
		snprintf(level.problem, sizeof level.problem, "cannot read %s", sgm ? bsp_path : sgm_path);
	else if (sightgrid_open_bytes(sgm, sgm_size, bsp, bsp_size, &level.matrix) != SIGHTGRID_OK)
		snprintf(level.problem, sizeof level.problem, "%s: %s", sgm_path, sightgrid_last_error());
	else if (sightgrid_describe(level.matrix, &level.info) == SIGHTGRID_OK)
		engine_print("%s has %d cells and %d doors", sgm_path, level.info.cells, level.info.doors);
	free(sgm);
	free(bsp);
}
