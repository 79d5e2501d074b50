#include "monitor/serverinfo.h"

#include <stdio.h>
#include <string.h>

#include "engine.h"

#define KEY "sightgrid_state"

// The engine adds a browser's challenge to its answer, and a game sets some keys only in mid-match.
enum { SPARE_BYTES = 48 };

static bool has_room(const char *text) {
	const char *ours = strstr(text, "\\" KEY "\\"), *value = ours ? ours + strlen("\\" KEY "\\") : NULL;
	size_t others = strlen(text) - (ours ? (size_t)(value - ours) + strcspn(value, "\\") : 0);
	return others + strlen("\\" KEY "\\limited") + SPARE_BYTES < MAX_INFO;
}

// Whether a key has gone although its cvar still has a value. The text can be short all the same, if that value is long.
static bool has_lost_a_key(const char *before, const char *after) {
	char copy[MAX_INFO], wanted[MAX_INFO + 2], value[MAX_CVAR];
	strcpy(copy, before);
	for (char *rest = copy + (copy[0] == '\\'); rest && *rest; strsep(&rest, "\\")) {
		const char *key = strsep(&rest, "\\");
		snprintf(wanted, sizeof wanted, "\\%s\\", key);
		if (strstr(after, wanted)) continue;
		engine_cvar_text(key, value);
		if (value[0]) return true;
	}
	return false;
}

static void publish(Serverinfo *info, const char *state) {
	if (strcmp(state, info->published) == 0) return;
	snprintf(info->published, sizeof info->published, "%s", state);
	engine_publish(KEY, state);
}

bool serverinfo_frame(Serverinfo *info, const char *state) {
	if (info->full) return false;
	char text[MAX_INFO];
	engine_configstring(CONFIG_SERVERINFO, text);
	if (!text[0]) return false; // the map is still loading
	if (strcmp(text, info->latest) != 0) {
		info->full = !has_room(text) || has_lost_a_key(info->latest, text);
		strcpy(info->latest, text);
	}
	publish(info, info->full ? "" : state);
	return info->full;
}

void serverinfo_stop(Serverinfo *info) {
	publish(info, "");
	*info = (Serverinfo){0};
}
