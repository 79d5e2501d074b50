#include "level/inputs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "engine.h"

static void read_scripts(Inputs *inputs, const char *ending) {
	char *names = engine_list_files("scripts", ending);
	for (const char *name = names; name && *name; name += strlen(name) + 1) {
		if (strpbrk(name, "/\\")) continue; // an archive chooses the name, and it is about to be a path on disk
		InputFile *grown = realloc(inputs->scripts, (inputs->script_count + 1) * sizeof *grown);
		if (!grown) break;
		inputs->scripts = grown;
		InputFile *script = &grown[inputs->script_count];
		snprintf(script->path, sizeof script->path, "scripts/%s", name);
		script->bytes = engine_read_file(script->path, &script->size);
		inputs->script_count += script->bytes != NULL;
	}
	free(names);
}

// Reads the first of two cvars that has a value.
static void either_cvar(const char *first, const char *second, char text[MAX_CVAR]) {
	engine_cvar_text(first, text);
	if (!text[0]) engine_cvar_text(second, text);
}

// The compiler runs in another folder, so it needs a path from the root.
static void absolute_path(char path[MAX_SYSTEM_PATH], const char *root, const char *game, const char *name) {
	char here[MAX_SYSTEM_PATH / 4] = "";
	if (root[0] != '/' && getcwd(here, sizeof here - 1)) strcat(here, "/");
	snprintf(path, MAX_SYSTEM_PATH, "%s%s/%s/%s", here, root, game, name);
}

static void find_folders(Inputs *inputs) {
	char roots[2][MAX_CVAR], games[2][MAX_CVAR]; // each in the order that the engine searches them
	either_cvar("fs_homedatapath", "fs_homepath", roots[0]);
	engine_cvar_text("fs_basepath", roots[1]);
	engine_cvar_text("fs_game", games[0]);
	either_cvar("fs_basegame", "com_basegame", games[1]);
	if (!games[0][0]) strcpy(games[0], games[1]);

	absolute_path(inputs->cache, roots[0], games[0], "sightgrid-matrices");
	for (int i = 0; i < 4; i++) {
		absolute_path(inputs->config, roots[i % 2], games[i / 2], "sightgrid.toml");
		if (access(inputs->config, F_OK) == 0) return;
	}
	inputs->config[0] = '\0';
}

void inputs_read(Inputs *inputs, const char *map, const char *name) {
	char path[MAX_CVAR + 16];
	snprintf(path, sizeof path, "maps/%s.bsp", map);
	snprintf(inputs->name, sizeof inputs->name, "%s", name);
	snprintf(inputs->map.path, sizeof inputs->map.path, "maps/%s.bsp", name);
	inputs->map.bytes = engine_read_file(path, &inputs->map.size);
	if (!inputs->map.bytes) inputs->map.size = 0;
	read_scripts(inputs, ".shader");
	read_scripts(inputs, ".shaderx"); // Quake3e's clients read these too
	read_scripts(inputs, ".mtr");     // and ioquake3's second renderer these
	find_folders(inputs);
}

void inputs_free(Inputs *inputs) {
	for (size_t i = 0; i < inputs->script_count; i++) free(inputs->scripts[i].bytes);
	free(inputs->scripts);
	free(inputs->map.bytes);
	*inputs = (Inputs){0};
}
