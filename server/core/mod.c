#include "mod.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "match.h"
#include "mod_table.h"

// A mod that is not in the tables may draw anything round a player, and move them faster than any that is.
static const Mod unknown = {
	.team_index = 3,
	.teams = UINT32_MAX,
	.shown_powerups = UINT32_MAX,
	.beams = UINT32_MAX,
	.event_type = ENTITY_EVENT,
	.movement = {.friction = 8, .acceleration = 15, .air_acceleration = 7},
	.horizon_ms = 100,
};

void mod_overhear_cvar(Match *match, const char *name) {
	ModSource *source = &match->mod_source;
	size_t size = strlen(name) + 1;
	if (match->running || size > sizeof source->registered - source->registered_size) return;
	memcpy(source->registered + source->registered_size, name, size);
	source->registered_size += size;
}

static void read_entry(Match *match, const char *name) {
	char fault[MAX_TEXT];
	if (!mod_table_read(&match->mod_source, name, &match->mod, fault)) mod_limit(match, "%s", fault);
}

void mod_load(Match *match) {
	ModSource *source = &match->mod_source;
	size_t size;
	free(source->operators_table);
	source->operators_table = engine_read_file(OPERATORS_TABLE, &size);

	char name[MAX_PATH], fault[MAX_TEXT];
	if (mod_table_choose(source, name, fault))
		read_entry(match, name);
	else
		mod_limit(match, "%s", fault);
	source->registered_size = 0; // ready for the next game
}

void mod_refresh(Match *match) {
	const ModSource *source = &match->mod_source;
	bool changed = false;
	for (int i = 0; i < source->condition_count; i++) changed |= mod_table_holds(&source->conditions[i]) != source->conditions[i].held;
	if (changed) read_entry(match, match->mod.name);
}

void mod_limit(Match *match, const char *why, ...) {
	va_list arguments;
	va_start(arguments, why);
	vsnprintf(match->mod_source.why_limited, MAX_TEXT, why, arguments);
	va_end(arguments);
	match->mod_source.condition_count = 0;
	match->mod = unknown;
}

const char *mod_limited(const Match *match) {
	return match->mod.name[0] ? NULL : match->mod_source.why_limited;
}

int mod_sound(Sound *sound) {
	if (sound->path[0] && !sound->number) sound->number = engine_sound(sound->path);
	return sound->number;
}
