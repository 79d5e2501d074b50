// Sends a sleeping client nothing. The engine has no call for that, but it sends
// no snapshots to bots. So a sleeper passes for one from the end of each frame
// until the engine next calls the game, which never finds out.
#ifndef DOWNLINK_H
#define DOWNLINK_H

#include <stdint.h>

void downlink_start(void);
void downlink_forget(int client);

// Begins a silence after this frame's snapshot, which carries the command.
void downlink_sleep(int client, int now, int sleep_ms);

// Ends the silence of the clients that are sending moves, and returns a bit for
// each. They have woken early, or the command was lost.
uint64_t downlink_woken(int now);

// Call the first as a frame ends, and the second before every call to the game.
void downlink_mute(int now);
void downlink_unmute(void);

#endif
