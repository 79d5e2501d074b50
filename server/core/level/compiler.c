#include "level/compiler.h"

#include <dlfcn.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "level/process.h"

static char command[PATH_MAX + 16];

// The sightgrid command lies beside this library.
__attribute__((constructor)) static void find_command(void) {
	Dl_info library;
	if (!dladdr(command, &library)) return;
	char *folder = strdup(library.dli_fname), *slash = folder ? strrchr(folder, '/') : NULL;
	if (slash) *slash = '\0';
	if (slash && realpath(folder, command)) strcat(command, "/sightgrid");
	free(folder);
}

static bool write_input(const char *folder, const InputFile *input) {
	char path[2 * MAX_SYSTEM_PATH];
	snprintf(path, sizeof path, "%s/%s", folder, input->path);
	char *slash = strrchr(path, '/');
	*slash = '\0';
	mkdir(path, 0700);
	*slash = '/';
	FILE *file = fopen(path, "wbe");
	bool written = file && (!input->bytes || fwrite(input->bytes, 1, input->size, file) == input->size);
	return file && fclose(file) == 0 && written;
}

// Makes the scratch folder inside another, and fills it.
static bool copy_inputs_to(Compile *compile, const char *parent) {
	const Inputs *inputs = compile->inputs;
	char folder[sizeof compile->scratch];
	snprintf(folder, sizeof folder, "%s/sightgrid-XXXXXX", parent);
	if (!mkdtemp(folder)) return false;
	strcpy(compile->scratch, folder);
	bool written = write_input(folder, &inputs->map);
	for (size_t i = 0; written && i < inputs->script_count; i++) written = write_input(folder, &inputs->scripts[i]);
	if (!written) compiler_clean_up(compile);
	return written;
}

// In a container, any of these may be read-only or full.
static bool copy_inputs(Compile *compile) {
	const char *parents[] = {getenv("TMPDIR"), "/tmp", compile->inputs->cache, "/dev/shm"};
	for (size_t i = 0; i < COUNT(parents); i++)
		if (parents[i] && parents[i][0] == '/' && copy_inputs_to(compile, parents[i])) return true;
	snprintf(compile->failure, sizeof compile->failure, "the map cannot be compiled without room to write in $TMPDIR, /tmp, /dev/shm or %.800s",
		compile->inputs->cache);
	return false;
}

// The command runs in the scratch folder, so that its errors name the map as the game does.
static bool run_command(Compile *compile) {
	const char *arguments[16] = {command, "compile", "maps", "--quiet", "--beside=false"}, **next = arguments + 5;
	// Given no file, the command would look for one in the folders above the scratch folder.
	const char *config = compile->inputs->config[0] ? compile->inputs->config : "/dev/null";
	const char *flags[][2] = {{"-o", compile->output}, {"--config", config},
		{"--max-speed", compile->physics.speed}, {"--player-gravity", compile->physics.gravity}};
	for (size_t i = 0; i < COUNT(flags); i++) {
		if (!flags[i][1][0]) continue;
		*next++ = flags[i][0];
		*next++ = flags[i][1];
	}
	char said[MAX_TEXT - 64];
	if (process_run(arguments, compile->scratch, compile->cancelled, said, sizeof said)) return true;
	snprintf(compile->failure, sizeof compile->failure, "the map could not be compiled: %s", said);
	return false;
}

// A matrix for an unusual speed or gravity has them in its name, so a server that switches keeps each.
static void name_output(Compile *compile, const char *folder, const char *ending) {
	const Physics *p = &compile->physics;
	snprintf(compile->output, sizeof compile->output, "%s/%s%s%s%s%s%s", folder, compile->inputs->name, p->speed[0] ? "@speed" : "",
		p->speed, p->gravity[0] ? "@gravity" : "", p->gravity, ending);
}

bool compiler_run(Compile *compile) {
	const char *cache = compile->inputs->cache;
	mkdir(cache, 0777);
	if (!copy_inputs(compile)) return false;
	name_output(compile, cache, ".sgm");
	bool exists = access(compile->output, F_OK) == 0, writable = access(cache, W_OK) == 0;
	if ((exists || writable) && run_command(compile)) return true;
	if (*compile->cancelled || (writable && !exists)) return false;

	// The cache is read-only, or the command will not replace the file there, which is not this map's
	// matrix. The failure may also have another cause, so that file stays until there is a better one.
	char cached[sizeof compile->output];
	strcpy(cached, compile->output);
	name_output(compile, writable ? cache : compile->scratch, "@new.sgm");
	if (!run_command(compile)) return false;
	if (writable && rename(compile->output, cached) == 0) strcpy(compile->output, cached);
	return true;
}

static int remove_file(const char *path, UNUSED const struct stat *status, UNUSED int kind, UNUSED struct FTW *walk) {
	return remove(path);
}

void compiler_clean_up(Compile *compile) {
	if (compile->scratch[0]) nftw(compile->scratch, remove_file, 4, FTW_DEPTH | FTW_PHYS);
	compile->scratch[0] = '\0';
}
