// What fog needs to know of a client besides where its player is, in the library's terms.
#ifndef VIEWS_H
#define VIEWS_H

#include <sightgrid.h>

#include "abi.h"

// How far the client's screen is from what the server knows.
sightgrid_client views_connection(const Match *match, int client, int now);

// How its player looks to others, and what else may move them.
sightgrid_pose views_pose(const Match *match, int client, int now);

// How long its player may have moved on by the time that others' screens show them.
int views_age_ms(const Match *match, int client);

#endif
