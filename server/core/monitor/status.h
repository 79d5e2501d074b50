// The console's answers to `sightgrid` and `sightgrid json`.
#ifndef STATUS_H
#define STATUS_H

#include "abi.h"

void status_print(const Match *match);
void status_print_json(const Match *match);

#endif
