// The engine's services, with types.
#ifndef ENGINE_H
#define ENGINE_H

#include <stdbool.h>

#include "abi.h"

enum { MAX_TEXT = 1024 }; // bytes in a message

// Each end sets this. Every argument must be as wide as a pointer.
extern Syscall *engine;

// Prints a line on the server's console.
__attribute__((format(printf, 1, 2))) void engine_print(const char *format, ...);

// Whether a word of the console's command, counting from 0, is the given one.
bool engine_word_is(int index, const char *word);
void engine_send(int client, const char *command);

void engine_register_cvar(Cvar *cvar, const char *name, const char *initial);
bool engine_refresh_cvar(Cvar *cvar); // whether it has changed
void engine_cvar_text(const char *name, char text[MAX_CVAR]);
int engine_cvar_number(const char *name);

// Sets a key of the serverinfo, which anybody can ask the server for.
void engine_publish(const char *key, const char *value);

// Returns a value, which lasts until the next call, or "" if the client has none.
const char *engine_userinfo(int client, const char *key);

void engine_configstring(int index, char text[MAX_INFO]);

// Gives 0 for a value that is absent or is no number.
int engine_configstring_number(int index);

// Returns the number by which clients know a sound, telling them if it is new. 0 is silence.
int engine_sound(const char *name);

// Put an entity in the world, where its origin and box say, and take it out.
void engine_link(Entity *entity);
void engine_unlink(Entity *entity);

// Whether one point is in the other's potentially visible set, with no sealing door between.
bool engine_in_pvs(const float from[3], const float to[3]);

// Whether a point gets from one place to the other, past the world and its movers.
bool engine_line_is_clear(const float from[3], const float to[3]);

// Sets end to where a shot stops, at the world, a mover or any player but the shooter.
void engine_shoot(int shooter, const float from[3], const float to[3], float end[3]);

// Paths are the engine's own: relative to the game's folder, or inside its archives.
typedef int File; // 0 is none

// The engine hides a short read, so give engine_read zeroed memory.
File engine_open(const char *path, size_t *size);
void engine_read(File file, void *bytes, size_t size);

// Returns a whole file, for the caller to free, or NULL.
void *engine_read_file(const char *path, size_t *size);

// Returns the names in a folder that have an ending, for the caller to free, or NULL.
// Each ends with a zero, and the last is empty.
char *engine_list_files(const char *folder, const char *ending);

bool engine_file_exists(const char *path);
File engine_append_to(const char *path);
void engine_write(File file, const char *text, size_t size);
void engine_close(File file);

#endif
