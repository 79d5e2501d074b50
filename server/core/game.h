// A view of the game's players and entities.
#ifndef GAME_H
#define GAME_H

#include <stdbool.h>

#include "abi.h"

typedef struct {
	char *entities, *clients;
	int entity_count, entity_size, client_size;
	int slots; // how many clients the server has room for
} Game;

// Takes note of where the game keeps its entities and clients, and how many entities it uses.
void game_locate(Match *match, char *entities, int entity_count, int entity_size, char *clients, int client_size);

// Call it once the game has initialised. It returns whether the game has said where its players are.
bool game_start(Match *match);

int game_entity_count(const Match *match);

// Makes the engine send the entities below a number, even if the game itself uses fewer.
void game_extend_entities(const Match *match, int count);

Entity *game_entity(const Match *match, int number);
const PlayerState *game_player(const Match *match, int client);

// Sets eye to where a client looks from.
void game_eye(const Match *match, int client, float eye[3]);

bool game_is_playing(const Match *match, int client); // alive or dead, but neither absent nor a spectator
bool game_is_alive(const Match *match, int client);
bool game_is_free_camera(const Match *match, int client); // a spectator who follows nobody
bool game_is_bot(const Match *match, int client);
int game_team(const Match *match, int client); // 0 when everyone is an opponent

#endif
