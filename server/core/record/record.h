// Recordings: a trace of the players for `sightgrid simulate`, and the sleeps
// that were ordered meanwhile. They go to traces/ and decisions/ as MAP-NUMBER.csv.
#ifndef RECORD_H
#define RECORD_H

// Writes a row for each player if one is due. A recording starts once there are players.
void record_frame(int now);

// Notes a sleep, if a recording is under way.
void record_sleep(int now, int client, int sleep_ms);

// Ends a recording, if one is under way, and prints its score.
void record_stop(void);

#endif
