#include "mod_table.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

extern const char built_in_table[];
__asm__(".pushsection .rodata\nbuilt_in_table: .incbin \"core/mods.txt\"\n.byte 0\n.popsection");

#define SPACES " \t\r,"

enum { DEEPEST_LIKE = 8 };

// A table is gone through once for each entry and each `like`, and it can come from any archive. This bounds that work.
enum { MOST_BYTES_READ = 4 << 20 };

// One entry, with those that it is `like`, while it is being read.
typedef struct {
	Mod mod;
	const char *gamename; // of the running game
	bool has_gamename;    // the entry is for that
	int cvars, missing;   // how many cvars the entry names, and how many of them the game lacks
	Condition conditions[COUNT((ModSource){0}.conditions)];
	int condition_count;
} Entry;

typedef struct {
	const ModSource *source;
	Entry entry;
	int depth; // of `like`
	size_t bytes_read;
	char *fault; // the first that was found, or empty
} Reading;

// A line of a table is a key, some numbers, and perhaps a last word that is no number.
typedef struct {
	const char *key, *word;
	double numbers[EVENT_NUMBER + 1];
	int count;
} Line;

__attribute__((format(printf, 2, 3))) static void complain(Reading *reading, const char *format, ...) {
	va_list arguments;
	va_start(arguments, format);
	if (!reading->fault[0]) vsnprintf(reading->fault, MAX_TEXT, format, arguments);
	va_end(arguments);
}

static bool split_values(char *rest, Line *line) {
	for (const char *word; (word = strtok_r(NULL, SPACES, &rest));) {
		char *end;
		double number = strtod(word, &end);
		if (line->word || line->count == COUNT(line->numbers)) return false;
		if (*end)
			line->word = word;
		else
			line->numbers[line->count++] = number;
	}
	return true;
}

static bool is(const Line *line, const char *key) {
	return strcasecmp(line->key, key) == 0;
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

static bool set_flag(const Line *line, bool *flag) {
	*flag = line->numbers[0] == 1;
	return !line->word && line->count == 1 && (*flag || line->numbers[0] == 0);
}

static bool set_events(const Line *line, Mod *mod, EventKind kind) {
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

static bool set_sounding_event(const Line *line, int count, Mod *mod, EventKind kind) {
	if (!set_sound(line, count, mod->event_sounds, EVENT_NUMBER + 1)) return false;
	mod->events[(int)line->numbers[0]] = kind;
	if (kind == EVENT_PAD) mod->pad_voice = (int)line->numbers[1];
	return true;
}

static bool set_movement(const Line *line, Movement *movement) {
	const double *n = line->numbers;
	if (line->word || (line->count != 3 && line->count != 6) || !below(line, 0, 10000)) return false;
	*movement = (Movement){(float)n[0], (float)n[1], (float)n[2], line->count == 6, {(float)n[3], n[4] > 0, (float)n[5]}};
	return n[0] < 1000 && n[1] < 1000 && n[2] < 1000;
}

// Applies a line that says what the mod's numbers mean.
static bool describe(const Line *line, Mod *mod) {
	static const char *const kinds[] = {[EVENT_UNKNOWN] = "unknown", [EVENT_SILENT] = "silent", [EVENT_NOISE] = "noises",
		[EVENT_VOICE] = "voices", [EVENT_SHOT] = "shots", [EVENT_PICKUP] = "pickups", [EVENT_PAIN] = "pains",
		[EVENT_BLAST] = "blasts", [EVENT_HIT] = "hits", [EVENT_WOUND] = "wounds"};
	for (EventKind kind = 0; kind < COUNT(kinds); kind++)
		if (kinds[kind] && is(line, kinds[kind])) return set_events(line, mod, kind);
	if (is(line, "shown-powerups")) return set_bits(line, 0, &mod->shown_powerups);
	if (is(line, "flight")) return set_bits(line, 0, &mod->flight);
	if (is(line, "beams")) return set_bits(line, 0, &mod->beams);
	if (is(line, "grapples")) return set_bits(line, 0, &mod->grapples);
	if (is(line, "skulls")) return set_flag(line, &mod->has_skulls);
	if (is(line, "hindsight")) return set_flag(line, &mod->hindsight);
	if (is(line, "hum")) return set_sound(line, 1, mod->hums, MOD_BITS);
	if (is(line, "firing-hum")) return set_sound(line, 1, mod->firing_hums, MOD_BITS);
	if (is(line, "powerup-hum")) return set_sound(line, 1, mod->powerup_hums, MOD_BITS);
	if (is(line, "explosion")) return set_sound(line, 1, mod->explosions, MOD_BITS);
	if (is(line, "movement")) return set_movement(line, &mod->movement);
	if (is(line, "pad")) return set_sounding_event(line, 2, mod, EVENT_PAD);
	if (is(line, "arrival")) return set_sounding_event(line, 1, mod, EVENT_ARRIVAL);

	if (line->word || !line->count || !below(line, 0, 1000)) return false;
	const double *n = line->numbers;
	int first = (int)n[0];
	if (is(line, "teams") && first < 16 && set_bits(line, 1, &mod->teams)) {
		mod->team_index = first;
	} else if (is(line, "teleporter") && line->count == 2 && first < 16) {
		mod->teleporter.index = first;
		mod->teleporter.value = (int)n[1];
	} else if (is(line, "guns") && below(line, 1, MOD_BITS)) {
		for (int i = 1; i < line->count; i++) mod->guns[(int)n[i]] = (float)n[0];
	} else if (is(line, "event-type") && line->count == 1 && first >= ENTITY_EVENT && first <= HIGHEST_EVENT_TYPE) {
		mod->event_type = first;
	} else if (is(line, "sound-event") && line->count == 1 && first <= EVENT_NUMBER) {
		mod->events[mod_event(mod, EVENT_SOUND)] = EVENT_UNKNOWN; // a mod has only one
		mod->events[first] = EVENT_SOUND;
	} else if (is(line, "horizon") && line->count == 1) {
		mod->horizon_ms = first;
	} else {
		return false;
	}
	return true;
}

static bool is_registered(const ModSource *source, const char *cvar) {
	for (const char *name = source->registered; name < source->registered + source->registered_size; name += strlen(name) + 1)
		if (strcasecmp(name, cvar) == 0) return true;
	return false;
}

static bool read_entry(Reading *reading, const char *name);

// `like` copies what another mod's numbers mean, but not how that mod is recognised, or that its client has been tried.
static bool inherit(Reading *reading, const char *name) {
	bool hindsight = reading->entry.mod.hindsight;
	bool found = ++reading->depth <= DEEPEST_LIKE && read_entry(reading, name);
	reading->depth--;
	reading->entry.mod.hindsight = hindsight;
	return found;
}

static bool apply(Reading *reading, const Line *line) {
	Entry *entry = &reading->entry;
	if (!line->word || line->count) return describe(line, &entry->mod);
	if (is(line, "like")) return inherit(reading, line->word);
	if (is(line, "gamename")) {
		if (!reading->depth) entry->has_gamename = strcasecmp(line->word, entry->gamename) == 0;
	} else if (is(line, "cvar")) {
		entry->cvars += !reading->depth;
		entry->missing += !reading->depth && !is_registered(reading->source, line->word);
	} else {
		return false;
	}
	return true;
}

bool mod_table_holds(const Condition *condition) {
	char value[MAX_CVAR];
	engine_cvar_text(condition->cvar, value);
	return strcasecmp(value, condition->value) == 0;
}

// Returns the condition that a word such as g_movement=2 states, or NULL.
static const Condition *add_condition(Entry *entry, const char *word) {
	if (!word || entry->condition_count == COUNT(entry->conditions)) return NULL;
	Condition *condition = &entry->conditions[entry->condition_count++];
	if (sscanf(word, "%63[^=]=%63s", condition->cvar, condition->value) != 2) return NULL;
	condition->held = mod_table_holds(condition);
	return condition;
}

// Applies a line, and sets key to the word that any mistake in it is put down to.
static bool read_line(Reading *reading, char *text, const char **key) {
	char *rest;
	bool holds = true;
	for (*key = strtok_r(text, SPACES, &rest); *key && strcasecmp(*key, "when") == 0;) {
		const Condition *condition = add_condition(&reading->entry, strtok_r(NULL, SPACES, &rest));
		const char *next = strtok_r(NULL, SPACES, &rest);
		if (!condition || !next) return false;
		holds &= condition->held;
		*key = next;
	}
	Line line = {.key = *key};
	if (!line.key) return true;
	if (!split_values(rest, &line)) return false;
	if (holds) return apply(reading, &line);

	// A mistake is reported now, and not in the middle of a match, when the cvar changes.
	Entry *entry = &reading->entry;
	Mod before = entry->mod;
	bool right = apply(reading, &line);
	entry->mod = before;
	return right;
}

// Returns the next line of a table, without its comment and the space in front.
static char *next_line(char **rest) {
	char *text = strsep(rest, "\n");
	text[strcspn(text, "#")] = '\0';
	return text + strspn(text, SPACES "\xEF\xBB\xBF"); // an editor may begin the file with a byte-order mark
}

// Whether a line such as "[OSP 1.03]" heads an entry. If so, it sets the name.
static bool is_heading(const char *text, char name[MAX_PATH]) {
	char closed;
	return sscanf(text, "[%63[^]]%c", name, &closed) == 2 && closed == ']';
}

// Applies a table's lines for one entry, and returns whether it has that entry.
static bool read_table(Reading *reading, const char *table, const char *name) {
	if ((reading->bytes_read += strlen(table)) > MOST_BYTES_READ) complain(reading, OPERATORS_TABLE " is too long");
	if (reading->fault[0]) return false;
	bool found = false;
	char *copy = strdup(table), *rest = copy, heading[MAX_PATH] = "";
	for (int number = 1; rest && !reading->fault[0]; number++) {
		char *text = next_line(&rest);
		const char *key;
		if (is_heading(text, heading))
			found |= strcasecmp(heading, name) == 0;
		else if (text[0] == '[' || (text[0] && !heading[0]))
			complain(reading, OPERATORS_TABLE ", line %d: expected a mod's name in brackets", number);
		else if (strcasecmp(heading, name) == 0 && !read_line(reading, text, &key))
			complain(reading, OPERATORS_TABLE ", line %d: \"%s\" is no key, or its values are wrong", number, key);
	}
	free(copy);
	return found;
}

static bool read_entry(Reading *reading, const char *name) {
	bool built_in = read_table(reading, built_in_table, name);
	return (reading->source->operators_table && read_table(reading, reading->source->operators_table, name)) || built_in;
}

static void read_afresh(Reading *reading, const char *name, const char *gamename) {
	Entry *entry = &reading->entry;
	*entry = (Entry){.mod.event_type = ENTITY_EVENT, .gamename = gamename, .has_gamename = strcasecmp(name, gamename) == 0};
	strcpy(entry->mod.name, name);
	read_entry(reading, name);
}

// Of the entries that fit, the best names the most cvars. If two tie, the later one wins, so the operator's does.
bool mod_table_choose(const ModSource *source, char name[MAX_PATH], char fault[MAX_TEXT]) {
	char gamename[MAX_CVAR];
	engine_cvar_text("gamename", gamename);
	Reading reading = {.source = source, .fault = fault};
	const Entry *entry = &reading.entry;
	const char *tables[] = {built_in_table, source->operators_table};
	int most_cvars = -1;
	fault[0] = '\0';
	for (size_t i = 0; i < COUNT(tables) && tables[i]; i++) {
		char *copy = strdup(tables[i]), heading[MAX_PATH];
		for (char *rest = copy; rest && !fault[0];) {
			if (!is_heading(next_line(&rest), heading)) continue;
			read_afresh(&reading, heading, gamename);
			if (!entry->has_gamename || entry->missing || entry->cvars < most_cvars) continue;
			most_cvars = entry->cvars;
			strcpy(name, heading);
		}
		free(copy);
	}
	if (most_cvars < 0) complain(&reading, "the mod \"%s\" is not known. Describe it in " OPERATORS_TABLE, gamename);
	return !fault[0];
}

bool mod_table_read(ModSource *source, const char *name, Mod *mod, char fault[MAX_TEXT]) {
	Reading reading = {.source = source, .fault = fault};
	fault[0] = '\0';
	read_afresh(&reading, name, "");
	*mod = reading.entry.mod;
	memcpy(source->conditions, reading.entry.conditions, sizeof source->conditions);
	source->condition_count = reading.entry.condition_count;
	return !fault[0];
}
