// A player high in the air sees more than the matrix's cells do. The library can
// only count that as a risk, but the engine can trace the line.
#ifndef ALOFT_H
#define ALOFT_H

#include <sightgrid.h>

// Takes back the sleep of anyone who is eye to eye with an opponent, one of them aloft.
void aloft_veto(const sightgrid_player players[], int count, int32_t sleep_ms[]);

#endif
