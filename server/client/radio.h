#ifndef RADIO_H
#define RADIO_H

#include <stdbool.h>

// Called as each sleep begins and ends. Nothing is sent or expected in between.
void radio_switch(bool on);

#endif
