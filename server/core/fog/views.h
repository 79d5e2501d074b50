// What fog needs to know of a client besides where its player is, in the library's terms.
#ifndef VIEWS_H
#define VIEWS_H

#include <sightgrid.h>

#include "abi.h"

// How far the client's screen is from what the server knows, and the age of its player. Call it once in each frame.
sightgrid_client views_connection(Match *match, int client, int32_t *age_ms);

// How its player looks to others, and what else may move them.
sightgrid_pose views_pose(const Match *match, int client, int now);

#endif
