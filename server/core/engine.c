#include "engine.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

Syscall *engine;

void engine_print(const char *format, ...) {
	char message[2048], line[sizeof message + 16];
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(message, sizeof message, format, arguments);
	va_end(arguments);
	snprintf(line, sizeof line, "sightgrid: %s\n", message);
	engine(SYS_PRINT, line);
}

bool engine_word_is(int index, const char *word) {
	char given[64];
	engine(SYS_ARGV, (intptr_t)index, given, sizeof given);
	return strcasecmp(given, word) == 0;
}

void engine_send(int client, const char *command) {
	engine(SYS_SERVER_COMMAND, (intptr_t)client, command);
}

void engine_register_cvar(Cvar *cvar, const char *name, const char *initial) {
	engine(SYS_CVAR_REGISTER, cvar, name, initial, (intptr_t)0);
}

bool engine_refresh_cvar(Cvar *cvar) {
	int before = cvar->changes;
	engine(SYS_CVAR_UPDATE, cvar);
	return cvar->changes != before;
}

void engine_cvar_text(const char *name, char text[MAX_CVAR]) {
	engine(SYS_CVAR_TEXT, name, text, (intptr_t)MAX_CVAR);
}

int engine_cvar_number(const char *name) {
	char text[MAX_CVAR];
	engine_cvar_text(name, text);
	return atoi(text);
}

void engine_publish(const char *key, const char *value) {
	engine(SYS_CVAR_REGISTER, NULL, key, "", (intptr_t)(CVAR_SERVERINFO | CVAR_READ_ONLY));
	engine(SYS_CVAR_SET, key, value);
}

// Userinfo reads \key\value\key\value. A value may be empty, or look like a key.
const char *engine_userinfo(int client, const char *key) {
	static char info[MAX_INFO];
	engine(SYS_USERINFO, (intptr_t)client, info, sizeof info);
	for (char *rest = info + (info[0] == '\\'); rest;) {
		const char *name = strsep(&rest, "\\"), *value = strsep(&rest, "\\");
		if (value && strcasecmp(name, key) == 0) return value;
	}
	return "";
}

void engine_configstring(int index, char text[MAX_INFO]) {
	engine(SYS_CONFIGSTRING, (intptr_t)index, text, (intptr_t)MAX_INFO);
}

int engine_configstring_number(int index) {
	char text[MAX_INFO];
	engine_configstring(index, text);
	return atoi(text);
}

int engine_sound(const char *name) {
	for (int number = 1; number < MAX_SOUNDS; number++) {
		char listed[MAX_INFO];
		engine_configstring(CONFIG_SOUNDS + number, listed);
		if (!listed[0]) engine(SYS_SET_CONFIGSTRING, (intptr_t)(CONFIG_SOUNDS + number), name);
		if (!listed[0] || strcmp(listed, name) == 0) return number;
	}
	return 0;
}

void engine_link(Entity *entity) {
	engine(SYS_LINK_ENTITY, entity);
}

void engine_unlink(Entity *entity) {
	if (entity->linked) engine(SYS_UNLINK_ENTITY, entity);
}

bool engine_in_pvs(const float from[3], const float to[3]) {
	return engine(SYS_IN_PVS, from, to);
}

static Trace trace(const float from[3], const float to[3], int passed, int contents) {
	static const float point[3];
	Trace result;
	engine(SYS_TRACE, &result, from, point, point, to, (intptr_t)passed, (intptr_t)contents);
	return result;
}

bool engine_line_is_clear(const float from[3], const float to[3]) {
	Trace t = trace(from, to, NO_ENTITY, CONTENTS_SOLID);
	return t.fraction == 1 && !t.start_solid;
}

void engine_shoot(int shooter, const float from[3], const float to[3], float end[3]) {
	Trace t = trace(from, to, shooter, CONTENTS_SOLID | CONTENTS_BODY);
	memcpy(end, t.end, sizeof t.end);
}

File engine_open(const char *path, size_t *size) {
	File file = 0;
	int length = (int)engine(SYS_FILE_OPEN, path, &file, (intptr_t)FILE_READ);
	*size = file && length > 0 ? (size_t)length : 0;
	return file;
}

void engine_read(File file, void *bytes, size_t size) {
	engine(SYS_FILE_READ, bytes, size, (intptr_t)file);
}

void *engine_read_file(const char *path, size_t *size) {
	File file = engine_open(path, size);
	void *bytes = file ? calloc(*size + 1, 1) : NULL;
	if (bytes) engine_read(file, bytes, *size);
	engine_close(file);
	return bytes;
}

char *engine_list_files(const char *folder, const char *ending) {
	enum { SIZE = 4096 * MAX_PATH }; // ioquake3 lists no more files than that
	char *names = calloc(SIZE + 1, 1);
	if (names) engine(SYS_FILE_LIST, folder, ending, names, (intptr_t)SIZE);
	return names;
}

bool engine_file_exists(const char *path) {
	size_t size;
	File file = engine_open(path, &size);
	engine_close(file);
	return file != 0;
}

File engine_append_to(const char *path) {
	File file = 0;
	engine(SYS_FILE_OPEN, path, &file, (intptr_t)FILE_APPEND_UNBUFFERED);
	return file;
}

void engine_write(File file, const char *text, size_t size) {
	engine(SYS_FILE_WRITE, text, size, (intptr_t)file);
}

void engine_close(File file) {
	if (file) engine(SYS_FILE_CLOSE, (intptr_t)file);
}
