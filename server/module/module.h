// What the game module's two files share.
#ifndef MODULE_H
#define MODULE_H

#include <stdbool.h>

bool module_is_in_quake3e(void);

// Call it when a client connects or changes its userinfo.
void module_read_userinfo(int client);

// Call it before every call to the game, which must never take a sleeper for a bot.
void module_end_silence(void);

#endif
