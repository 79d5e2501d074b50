#include "level/inputs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

static void list_scripts(Inputs *inputs, const char *ending) {
	char *names = engine_list_files("scripts", ending);
	for (const char *name = names; name && *name; name += strlen(name) + 1) {
		if (strpbrk(name, "/\\")) continue; // an archive chooses the name, and it is about to be a path on disk
		InputFile *grown = realloc(inputs->scripts, (inputs->script_count + 1) * sizeof *grown);
		if (!grown) break;
		inputs->scripts = grown;
		InputFile *script = &grown[inputs->script_count++];
		*script = (InputFile){0};
		snprintf(script->path, sizeof script->path, "scripts/%s", name);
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

// The engine finds a map in an archive whatever its capitals, but on Linux a loose file only by its exact name.
static void find_operators_matrix(InputFile *sgm, const char *map) {
	char exact[MAX_CVAR + 4], *names = engine_list_files("maps", ".sgm");
	snprintf(exact, sizeof exact, "%s.sgm", map);
	const char *found = NULL;
	for (const char *name = names; name && *name; name += strlen(name) + 1)
		if (strcasecmp(name, exact) == 0 && (!found || strcmp(name, exact) == 0)) found = name;
	snprintf(sgm->path, sizeof sgm->path, "maps/%s", found ? found : exact);
	free(names);
}

static void read_whole(InputFile *file, const char *path) {
	file->bytes = engine_read_file(path, &file->size);
	if (!file->bytes) file->size = 0;
}

// The engine tells clients to download each archive that was read while the map loaded. They need the map's
// anyway, and it makes an exception for .shader files. So only those are read now, and the rest are left for later.
void inputs_start(Inputs *inputs, const char *map, const char *name) {
	char path[sizeof inputs->map.path];
	snprintf(path, sizeof path, "maps/%s.bsp", map);
	snprintf(inputs->name, sizeof inputs->name, "%s", name);
	snprintf(inputs->map.path, sizeof inputs->map.path, "maps/%s.bsp", name);
	read_whole(&inputs->map, path);
	list_scripts(inputs, ".shader");
	for (; inputs->files_read < inputs->script_count; inputs->files_read++)
		read_whole(&inputs->scripts[inputs->files_read], inputs->scripts[inputs->files_read].path);

	list_scripts(inputs, ".shaderx"); // Quake3e's clients read these too
	list_scripts(inputs, ".mtr");     // and ioquake3's second renderer these
	find_operators_matrix(&inputs->sgm, map);
	find_folders(inputs);
}

bool inputs_continue(Inputs *inputs, size_t limit) {
	enum { BYTES_IN_A_FRAME = 256 << 10 }; // which take a millisecond or two to inflate
	if (inputs->files_read > inputs->script_count) return true;
	InputFile *file = inputs->files_read < inputs->script_count ? &inputs->scripts[inputs->files_read] : &inputs->sgm;
	if (!inputs->open) {
		free(file->bytes);
		inputs->open = engine_open(file->path, &file->size);
		inputs->bytes_read = 0;
		file->bytes = inputs->open && file->size <= limit ? calloc(file->size + 1, 1) : NULL;
	}
	if (file->bytes) {
		size_t left = file->size - inputs->bytes_read, piece = left < BYTES_IN_A_FRAME ? left : BYTES_IN_A_FRAME;
		engine_read(inputs->open, file->bytes + inputs->bytes_read, piece);
		inputs->bytes_read += piece;
		if (piece < left) return false;
	}
	inputs_pause(inputs);
	return ++inputs->files_read > inputs->script_count;
}

void inputs_pause(Inputs *inputs) {
	engine_close(inputs->open);
	inputs->open = 0;
}

void inputs_free(Inputs *inputs) {
	for (size_t i = 0; i < inputs->script_count; i++) free(inputs->scripts[i].bytes);
	free(inputs->scripts);
	free(inputs->map.bytes);
	free(inputs->sgm.bytes);
	*inputs = (Inputs){0};
}
