// A view of the game's players and entities.
#ifndef GAME_H
#define GAME_H

#include <stdbool.h>

#include "abi.h"

extern int game_slots; // how many clients the server has room for

// Takes note of where the game keeps its entities and clients, and how many entities it uses.
void game_locate(char *entities, int entity_count, int entity_size, char *clients, int client_size);

// Call it once the game has initialised. It returns whether the game has said where its players are.
bool game_start(void);

int game_entity_count(void);

// Makes the engine send the entities below a number, even if the game itself uses fewer.
void game_extend_entities(int count);

Entity *game_entity(int number);
const PlayerState *game_player(int client);

// Sets eye to where a client looks from.
void game_eye(int client, float eye[3]);

bool game_is_playing(int client); // alive or dead, but neither absent nor a spectator
bool game_is_alive(int client);
bool game_is_free_camera(int client); // a spectator who follows nobody
bool game_is_bot(int client);
int game_team(int client); // 0 when everyone is an opponent

#endif
