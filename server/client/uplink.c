// The engine can feign lag: it queues each packet for cl_packetdelay milliseconds.
// Setting that to the time left, after each frame, makes all fall due together.
#include "uplink.h"

#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

#include "cgame.h"
#include "radio.h"

static bool asleep;
static int delay_ms;
static int last_frame, all_due; // on the engine's clock

static int milliseconds(void) {
	return (int)engine(CLIENT_MILLISECONDS);
}

static void set_delay(int ms) {
	char text[16];
	snprintf(text, sizeof text, "%d", ms);
	engine(CLIENT_CVAR_SET, "cl_packetdelay", text);
	delay_ms = ms;
}

static void set_asleep(bool now_asleep) {
	if (now_asleep != asleep) radio_switch(!now_asleep);
	asleep = now_asleep;
}

static void wait_until(int time) {
	while (milliseconds() < time) usleep(500);
}

void uplink_hold(int left_ms, int frame_ms) {
	int drawn = milliseconds();
	if (delay_ms && drawn + delay_ms > all_due) all_due = drawn + delay_ms; // this frame's packet is in the queue
	if (left_ms) wait_until(last_frame + frame_ms);
	int now = milliseconds();
	left_ms -= now - last_frame; // the next packet joins the queue a frame after this one
	last_frame = now;

	if (left_ms > 0) {
		set_asleep(true);
		set_delay(left_ms);
		return;
	}
	set_asleep(false);
	if (!delay_ms) return;
	// A packet with no delay would overtake the queue, and the server would drop the
	// rest as stale. So the delay ends only in a frame that will empty the queue.
	if (all_due > now + 1) {
		set_delay(1);
		return;
	}
	wait_until(all_due + 1);
	set_delay(0);
}

void uplink_stop(void) {
	set_asleep(false);
	if (delay_ms) set_delay(0);
}
