// The real game module, and a view of its players and entities.
#ifndef GAME_H
#define GAME_H

#include <stdbool.h>

#include "abi.h"

// The real game's entry point, or NULL while none is loaded.
extern VmMain *game;

// Loads a fresh copy of the game, or ends the match. The game says where its
// players are as it initialises, so until game_started its calls are overheard.
void game_load(void);
void game_started(void);

int game_entity_count(void); // of those that the map spawned
const Entity *game_entity(int number);
const PlayerState *game_player(int client);

bool game_is_playing(int client); // alive or dead, but neither absent nor a spectator
bool game_is_alive(int client);
bool game_is_bot(int client);
int game_team(int client); // 0 when everyone is an opponent

#endif
