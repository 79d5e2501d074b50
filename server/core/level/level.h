// The map being played, and its matrix: the operator's if that fits, or else one that is compiled in the background.
#ifndef LEVEL_H
#define LEVEL_H

#include "level/doors.h"
#include "level/job.h"

// Why there is no matrix in a map's first frames, while its files are read and the operator's matrix is opened.
#define JUST_BEGUN "the match has just begun"

// The game as it is now.
typedef struct {
	float speed;
	int gravity;     // the players'. With nobody alive, the last answer stands.
	bool uneven;     // it differs from player to player
	int pad_gravity; // for which the game aimed its jump pads

	int first_setting; // g_gravity, as the match started
	int last_setting;  // and in the last frame
	int stale_ms;      // until every player has taken that on
	double scale;      // by which the mod multiplies g_gravity
	bool settled;      // a player has shown the scale in this match
} Conditions;

// A compile that has been started.
typedef struct {
	bool exists;
	Physics physics;
	char failure[MAX_TEXT];
} Attempt;

typedef struct {
	char name[MAX_PATH]; // the map's, in lower case and safe in a file's name
	Matrix *matrix;      // NULL while there is none
	Doors doors;

	enum { STAGE_READING, STAGE_OPENING, STAGE_READY } stage;
	Inputs inputs;
	Conditions conditions;
	Matrix operators, compiled;
	Job job;
	Attempt latest;
	char misfit[MAX_TEXT], gravity_misfit[80];
} Level;

// Call it as a match starts, on a new map or after a restart.
void level_start(Match *match, bool same_map);

// Takes over a finished matrix, or starts a compile if none fits. It returns whether level.matrix is a new one.
bool level_update(Match *match);

// Returns why no matrix describes the game as it is now, or NULL.
const char *level_misfit(const Match *match);

// Returns NULL, or says that gravity has changed in mid-match. The matrix then has the right jump pads, but the wrong jumps and falls.
const char *level_gravity_misfit(const Match *match);

// Call these before the game shuts down, and as the server exits.
void level_stop(Match *match);
void level_abandon(Match *match);

#endif
