// Asks libsightgrid whether two players see each other, whether they must be sent
// to each other, and how long each may sleep.
//
//   cc example.c $(pkg-config --cflags --libs sightgrid) -o example
//   ./example MAP.sgm MAP.bsp X,Y,Z X,Y,Z
#include <sightgrid.h>
#include <stdio.h>
#include <stdlib.h>

enum { PLAYERS = 2 };

// A server would carry on, with nobody sleeping.
static void check(sightgrid_status status) {
	if (status == SIGHTGRID_OK) return;
	fprintf(stderr, "example: %s\n", sightgrid_last_error());
	exit(1);
}

// A server has its map in memory already.
static void *read_map(const char *path, size_t *size) {
	FILE *file = fopen(path, "rb");
	long length = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
	void *bytes = length > 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)length) : NULL;
	if (!bytes) {
		fprintf(stderr, "example: cannot read %s\n", path);
		exit(1);
	}
	*size = fread(bytes, 1, (size_t)length, file);
	fclose(file);
	return bytes;
}

static bool parse_point(const char *text, sightgrid_vector *point) {
	return sscanf(text, "%f,%f,%f", &point->x, &point->y, &point->z) == 3;
}

int main(int argc, char **argv) {
	sightgrid_vector origins[PLAYERS];
	if (argc != 5 || !parse_point(argv[3], &origins[0]) || !parse_point(argv[4], &origins[1])) {
		fputs("usage: example MAP.sgm MAP.bsp X,Y,Z X,Y,Z\n", stderr);
		return 2;
	}

	// When the map loads:
	size_t bsp_size;
	void *bsp = read_map(argv[2], &bsp_size);
	sightgrid_handle match;
	check(sightgrid_open(argv[1], bsp, bsp_size, &match));
	free(bsp);

	// Whenever the game wants to know:
	sightgrid_place places[PLAYERS];
	bool visible;
	check(sightgrid_locate(match, origins, PLAYERS, places));
	check(sightgrid_visible(match, &places[0], &places[1], 1, &visible));
	puts(visible ? "visible" : "hidden");

	// Every frame. Here there are 20 a second, and each client has a ping of 250 ms:
	sightgrid_player players[PLAYERS];
	for (int i = 0; i < PLAYERS; i++) players[i] = (sightgrid_player){.presence = SIGHTGRID_ALIVE, .origin = origins[i]};
	sightgrid_client clients[PLAYERS];
	for (int i = 0; i < PLAYERS; i++) clients[i] = sightgrid_client_for(250, 20, false);
	bool send[PLAYERS * PLAYERS];
	check(sightgrid_fog(match, players, clients, PLAYERS, 0, 400, send));
	printf("player 1 is %s player 0\n", send[0 * PLAYERS + 1] ? "sent to" : "withheld from");

	// Ten times a second:
	int32_t sleep_ms[PLAYERS];
	int64_t now_ms = 0;
	check(sightgrid_decide(match, now_ms, players, PLAYERS, sleep_ms));
	for (int i = 0; i < PLAYERS; i++) {
		char why[200];
		check(sightgrid_explain(match, i, why, sizeof why));
		printf("player %d sleeps %d ms (%s)\n", i, (int)sleep_ms[i], why);
	}

	// When the map ends:
	check(sightgrid_close(match));
	return 0;
}
