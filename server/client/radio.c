// The one place where a phone would switch its radio. A desktop has none to
// switch, so this only shows the state in the cvar sightgrid_radio.
#include "radio.h"

#include "cgame.h"

void radio_switch(bool on) {
	engine(CLIENT_CVAR_SET, "sightgrid_radio", on ? "1" : "0");
}
