#include "mod.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "engine.h"
#include "match.h"

// A mod that is not in the tables may draw anything round a player, and move them faster than any that is.
static const Mod unknown = {
	.team_index = 3,
	.teams = UINT32_MAX,
	.shown_powerups = UINT32_MAX,
	.beams = UINT32_MAX,
	.movement = {8, 15, 7},
	.horizon_ms = 100,
};

extern const char built_in_table[];
__asm__(".pushsection .rodata\nbuilt_in_table: .incbin \"core/mods.txt\"\n.byte 0\n.popsection");

static const char operators_file[] = "sightgrid-mods.txt";

// A mod's entry, while it is being read from the tables.
typedef struct {
	Mod *mod;
	char *operators_table;
	char fault[MAX_TEXT];
} Reading;

// A line of a table is a key, some numbers, and perhaps a last word that is no number.
typedef struct {
	const char *key, *word;
	double numbers[EVENT_NUMBER + 1];
	int count;
} Line;

static bool split(char *text, Line *line) {
	const char *spaces = " \t\r,";
	char *rest, *end;
	text[strcspn(text, "#")] = '\0';
	*line = (Line){.key = strtok_r(text, spaces, &rest)};
	for (const char *word; (word = strtok_r(NULL, spaces, &rest));) {
		double number = strtod(word, &end);
		if (line->word || line->count == COUNT(line->numbers)) return false;
		if (*end)
			line->word = word;
		else
			line->numbers[line->count++] = number;
	}
	return true;
}

// Whether the numbers from one on are all below a limit, and not negative.
static bool below(const Line *line, int first, int limit) {
	for (int i = first; i < line->count; i++)
		if (!(line->numbers[i] >= 0 && line->numbers[i] < limit)) return false;
	return true;
}

static bool set_bits(const Line *line, int first, uint32_t *bits) {
	if (line->word || !below(line, first, MOD_BITS)) return false;
	*bits = 0;
	for (int i = first; i < line->count; i++) *bits |= 1u << (int)line->numbers[i];
	return true;
}

static bool set_events(Mod *mod, const Line *line, EventKind kind) {
	if (line->word || !below(line, 0, EVENT_NUMBER + 1)) return false;
	for (int i = 0; i < line->count; i++) mod->events[(int)line->numbers[i]] = kind;
	return true;
}

// Sets the sound whose index is the line's first number.
static bool set_sound(const Line *line, int count, Sound *sounds, int limit) {
	if (line->count != count || !below(line, 0, limit) || !line->word || strlen(line->word) >= MAX_PATH) return false;
	strcpy(sounds[(int)line->numbers[0]].path, line->word);
	return true;
}

static bool set_sounding_event(Mod *mod, const Line *line, int count, EventKind kind) {
	if (!set_sound(line, count, mod->event_sounds, EVENT_NUMBER + 1)) return false;
	mod->events[(int)line->numbers[0]] = kind;
	if (kind == EVENT_PAD) mod->pad_voice = (int)line->numbers[1];
	return true;
}

static bool read_entry(Reading *reading, const char *name, int depth);

static bool apply(Reading *reading, const Line *line, int depth) {
	static const char *const kinds[] = {[EVENT_UNKNOWN] = "unknown", [EVENT_SILENT] = "silent", [EVENT_NOISE] = "noises",
		[EVENT_VOICE] = "voices", [EVENT_SHOT] = "shots", [EVENT_PICKUP] = "pickups", [EVENT_PAIN] = "pains",
		[EVENT_BLAST] = "blasts", [EVENT_HIT] = "hits"};
	Mod *mod = reading->mod;
#define IS(name) (strcasecmp(line->key, name) == 0)
	for (EventKind kind = 0; kind < COUNT(kinds); kind++)
		if (kinds[kind] && IS(kinds[kind])) return set_events(mod, line, kind);
	if (IS("like")) return line->word && !line->count && depth < 4 && read_entry(reading, line->word, depth + 1);
	if (IS("shown-powerups")) return set_bits(line, 0, &mod->shown_powerups);
	if (IS("flight")) return set_bits(line, 0, &mod->flight);
	if (IS("beams")) return set_bits(line, 0, &mod->beams);
	if (IS("grapples")) return set_bits(line, 0, &mod->grapples);
	if (IS("hum")) return set_sound(line, 1, mod->hums, MOD_BITS);
	if (IS("firing-hum")) return set_sound(line, 1, mod->firing_hums, MOD_BITS);
	if (IS("powerup-hum")) return set_sound(line, 1, mod->powerup_hums, MOD_BITS);
	if (IS("pad")) return set_sounding_event(mod, line, 2, EVENT_PAD);
	if (IS("arrival")) return set_sounding_event(mod, line, 1, EVENT_ARRIVAL);

	if (line->word || !line->count || !below(line, 0, 1000)) return false;
	const double *n = line->numbers;
	int first = (int)n[0];
	if (IS("teams") && first < 16 && set_bits(line, 1, &mod->teams)) {
		mod->team_index = first;
	} else if (IS("teleporter") && line->count == 2 && first < 16) {
		mod->teleporter.index = first;
		mod->teleporter.value = (int)n[1];
	} else if (IS("guns") && below(line, 1, MOD_BITS)) {
		for (int i = 1; i < line->count; i++) mod->guns[(int)n[i]] = (float)n[0];
	} else if (IS("sound-event") && line->count == 1 && first <= EVENT_NUMBER) {
		mod->sound_event = first;
	} else if (IS("movement") && line->count == 3) {
		for (int i = 0; i < 3; i++) mod->movement[i] = (float)n[i];
	} else if (IS("horizon") && line->count == 1) {
		mod->horizon_ms = first;
	} else {
		return false;
	}
	return true;
#undef IS
}

// Whether a line such as "[OSP 1.03]" heads a mod's entry.
static bool heads(const char *line, const char *name) {
	size_t length = strlen(name);
	return strncasecmp(line + 1, name, length) == 0 && line[1 + length] == ']';
}

// Applies a table's lines for one mod, and returns whether it has any.
static bool read_table(Reading *reading, const char *table, const char *name, int depth) {
	bool found = false, inside = false;
	char *copy = strdup(table), *rest = copy;
	for (int number = 1; rest && !reading->fault[0]; number++) {
		char *text = strsep(&rest, "\n");
		text += strspn(text, " \t\xEF\xBB\xBF"); // an editor may begin the file with a byte-order mark
		Line line;
		if (text[0] == '[')
			found |= inside = heads(text, name);
		else if (inside && (!split(text, &line) || (line.key && !apply(reading, &line, depth))) && !reading->fault[0])
			snprintf(reading->fault, sizeof reading->fault, "%s, line %d: \"%s\" is no key, or its values are wrong", operators_file, number, line.key);
	}
	free(copy);
	return found;
}

static bool read_entry(Reading *reading, const char *name, int depth) {
	bool built_in = read_table(reading, built_in_table, name, depth);
	return (reading->operators_table && read_table(reading, reading->operators_table, name, depth)) || built_in;
}

void mod_load(Mod *mod) {
	char name[MAX_CVAR];
	size_t size;
	engine_cvar_text("gamename", name);
	Reading reading = {.mod = mod, .operators_table = engine_read_file(operators_file, &size)};
	*mod = (Mod){0};
	mod->known = read_entry(&reading, name, 0) && !reading.fault[0];
	free(reading.operators_table);
	strcpy(mod->name, name);
	if (mod->known) return;
	*mod = unknown;
	if (reading.fault[0]) engine_print("%s", reading.fault);
	engine_print("the mod \"%s\" is not known, so only players who are out of earshot are withheld. Describe it in %s", name, operators_file);
}

const char *mod_limited(const Match *match) {
	return match->mod.known ? NULL : "the mod is not known";
}

int mod_sound(Sound *sound) {
	if (sound->path[0] && !sound->number) sound->number = engine_sound(sound->path);
	return sound->number;
}
