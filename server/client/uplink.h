// Holds the client's packets back while it sleeps, and lets them go in order.
#ifndef UPLINK_H
#define UPLINK_H

// Call it after each frame, with the time left of a sleep, or 0. During a sleep,
// it draws the frame out to last at least frame_ms.
void uplink_hold(int left_ms, int frame_ms);

// Stops holding at once, as the map ends.
void uplink_stop(void);

#endif
