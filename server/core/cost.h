// What a match's frames cost, in processor time on the server's thread. Reading
// that clock is a system call, so it is done only under sightgrid_measure.
#ifndef COST_H
#define COST_H

typedef enum { COST_SERVER, COST_SIGHTGRID } CostPart;

void cost_start(void);

// Charges the time since the last call to one part.
void cost_charge(CostPart part);

void cost_report(void);

#endif
