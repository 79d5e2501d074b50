// The real game module, and a view of its players and entities.
#ifndef GAME_H
#define GAME_H

#include <stdbool.h>

#include "abi.h"

// The real game's entry point, or NULL while none is loaded.
extern VmMain *game;

extern int game_slots; // how many clients the server has room for

// If set, it is called as the game puts into the world an entity that is only an
// event. The game has yet to fill in the rest of that entity.
extern void (*game_on_event)(Entity *event);

// If set, it is called with each command that the game sends a client.
extern void (*game_on_command)(const char *command);

// Loads a fresh copy of the game, or ends the match.
void game_load(void);

// Call it once the game has initialised.
void game_started(void);

int game_entity_count(void);
Entity *game_entity(int number);
const PlayerState *game_player(int client);

bool game_is_playing(int client); // alive or dead, but neither absent nor a spectator
bool game_is_alive(int client);
bool game_is_free_camera(int client); // a spectator who follows nobody
bool game_is_bot(int client);
int game_team(int client); // 0 when everyone is an opponent

#endif
