// Times the C library on a recorded match. ../calls_test.go does the same in Go.
//   in-c FILE.sgm MAP.bsp TRACE.csv PLAYERS
#include <math.h>
#include <sightgrid.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { ROUNDS = 15, MAX_ROWS = 1 << 20, MAX_MAP = 1 << 28 };

static sightgrid_handle match;
static const char *sgm_path;
static char bsp[MAX_MAP];
static size_t bsp_size, rows, players, batch;
static sightgrid_player trace[MAX_ROWS];
static sightgrid_vector origins[MAX_ROWS];
static sightgrid_place places[MAX_ROWS], others[MAX_ROWS];
static sightgrid_box boxes[MAX_ROWS], other_boxes[MAX_ROWS];
static sightgrid_hint hints[SIGHTGRID_MAX_PLAYERS];
static bool visible[MAX_ROWS];

static void check(bool fine, const char *problem) {
	if (fine) return;
	fprintf(stderr, "in-c: %s\n", problem);
	exit(1);
}

static void must(sightgrid_status status) {
	if (status != SIGHTGRID_OK) check(false, sightgrid_last_error());
}

static void read_inputs(const char *bsp_path, const char *trace_path) {
	FILE *map = fopen(bsp_path, "rb"), *csv = fopen(trace_path, "r");
	check(map && csv, "cannot read the map or the trace");
	bsp_size = fread(bsp, 1, sizeof bsp, map);
	for (char line[512]; rows < MAX_ROWS && fgets(line, sizeof line, csv);) {
		sightgrid_vector at, v;
		int alive;
		if (sscanf(line, "%*d,%*d,%f,%f,%f,%f,%f,%f,%*f,%d", &at.x, &at.y, &at.z, &v.x, &v.y, &v.z, &alive) < 7) continue;
		origins[rows] = at;
		boxes[rows] = (sightgrid_box){{at.x - 32, at.y - 32, at.z - 32}, {at.x + 32, at.y + 32, at.z + 32}};
		trace[rows++] = (sightgrid_player){.presence = alive ? SIGHTGRID_ALIVE : SIGHTGRID_DEAD, .origin = at, .velocity = v};
	}
	check(rows && rows % players == 0, "the trace must have every player in every frame");
}

static void close_match(void) {
	if (match) must(sightgrid_close(match));
}

static void open_match(void) {
	must(sightgrid_open(sgm_path, bsp, bsp_size, &match));
}

static void locate(void) {
	for (size_t i = 0; i < rows; i += batch) must(sightgrid_locate(match, origins + i, batch, places + i));
}

static void look_up(void) {
	for (size_t i = 0; i < rows; i += batch) must(sightgrid_visible(match, places + i, others + i, batch, visible + i));
}

static void hides(void) {
	for (size_t i = 0; i < rows; i += batch)
		must(sightgrid_hides(match, boxes + i, other_boxes + i, batch, hints + i % players, visible + i));
}

static void decide(void) {
	int32_t sleep_ms[SIGHTGRID_MAX_PLAYERS];
	for (size_t i = 0; i < rows; i += players)
		must(sightgrid_decide(match, (int64_t)(i / players * 100), trace + i, players, sleep_ms));
}

static void fog(void) {
	enum { MOST = 32 };
	sightgrid_client clients[MOST];
	for (int i = 0; i < MOST; i++) clients[i] = sightgrid_client_for(50, 20, false);
	bool send[MOST * MOST];
	check(players <= MOST, "there are over 32 players");
	for (size_t i = 0; i < rows; i += players) must(sightgrid_fog(match, trace + i, clients, players, 0, 400, send));
}

// Prints the nanoseconds that each of a job's items takes, in its best round.
static void measure(const char *name, void (*before)(void), void (*job)(void), size_t items) {
	double best = INFINITY;
	for (int round = 0; round < ROUNDS; round++) {
		struct timespec start, end;
		if (before) before();
		clock_gettime(CLOCK_MONOTONIC, &start);
		job();
		clock_gettime(CLOCK_MONOTONIC, &end);
		best = fmin(best, (double)(end.tv_sec - start.tv_sec) * 1e9 + (double)(end.tv_nsec - start.tv_nsec));
	}
	printf("%s\t%d\t%.1f ns/op\n", name, ROUNDS, best / (double)items);
}

int main(int argc, char **argv) {
	check(argc == 5 && atoi(argv[4]) > 0, "usage: in-c FILE.sgm MAP.bsp TRACE.csv PLAYERS");
	sgm_path = argv[1];
	players = (size_t)atoi(argv[4]);
	read_inputs(argv[2], argv[3]);

	measure("open", close_match, open_match, 1);
	batch = 1;
	measure("locate", NULL, locate, rows);
	batch = players;
	measure("locate-by-frames", NULL, locate, rows);
	for (size_t i = 0; i < rows; i++) {
		size_t other = i - i % players + (i + 1) % players;
		others[i] = places[other];
		other_boxes[i] = boxes[other];
	}
	measure("visible-by-frames", NULL, look_up, rows);
	measure("hides-by-frames", NULL, hides, rows);
	batch = 1;
	measure("visible", NULL, look_up, rows);
	measure("hides", NULL, hides, rows);
	measure("decide", NULL, decide, rows / players);
	measure("fog", NULL, fog, rows / players);
	return 0;
}
