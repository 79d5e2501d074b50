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

// Whether a player's own client plays the event in their entity without being sent it.
bool game_predicts_event(const Match *match, int client);

// Clears the event in a player's entity, as the game itself does after 300 ms.
void game_end_event(const Match *match, int client);

// When a player has two events at once, the game sends the second in a copy of their entity.
static inline bool entity_is_event_copy(const Entity *entity) {
	return entity->type > ENTITY_EVENT && entity->flags & FLAG_PLAYER_EVENT;
}

static inline float distance_squared(const float a[3], const float b[3]) {
	float x = a[0] - b[0], y = a[1] - b[1], z = a[2] - b[2];
	return x * x + y * y + z * z;
}

#endif
