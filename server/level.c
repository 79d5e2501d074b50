#include "level.h"

#include <stdio.h>
#include <stdlib.h>

#include "engine.h"
#include "game.h"
#include "settings.h"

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

const char *level_misfit(void) {
	if (!level.matrix) return level.problem;
	static char text[sizeof level.problem];
	if (!(settings.speed.value <= level.info.max_speed)) {
		snprintf(text, sizeof text, "g_speed is %g, and the matrix was compiled for at most %g", settings.speed.value,
			level.info.max_speed);
		return text;
	}
	// Asking the players, and not g_gravity, takes in whatever a mod does to it.
	for (int client = 0; client < game_slots; client++) {
		if (!game_is_alive(client) || !game_player(client)->speed) continue;
		int gravity = game_player(client)->gravity;
		if (gravity != (int)level.info.gravity) {
			snprintf(text, sizeof text, "gravity is %d, and the matrix was compiled for %g", gravity, level.info.gravity);
			return text;
		}
	}
	return NULL;
}
