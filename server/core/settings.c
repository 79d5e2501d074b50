#include "settings.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "engine.h"
#include "match.h"

const char settings_no_password[] = "sightgrid_password is empty";

static const struct {
	size_t offset; // of its Cvar in Settings
	const char *name, *initial;
} cvars[] = {
	{offsetof(Settings, enable), "sightgrid_enable", "1"},
	{offsetof(Settings, password), "sightgrid_password", ""},
	{offsetof(Settings, fog), "sightgrid_fog", "1"},
	{offsetof(Settings, fog_horizon), "sightgrid_fog_horizon", "0"},
	{offsetof(Settings, fog_max_lag), "sightgrid_fog_max_lag", "400"},
	{offsetof(Settings, memory), "sightgrid_memory", "512"},
	{offsetof(Settings, bots), "sightgrid_bots", "0"},
	{offsetof(Settings, record), "sightgrid_record", "0"},
	{offsetof(Settings, measure), "sightgrid_measure", "0"},
	{offsetof(Settings, interval), "sightgrid_interval", "100"},
	{offsetof(Settings, policy), "sightgrid_policy", "predict"},
	{offsetof(Settings, accuracy), "sightgrid_accuracy", "99"},
	{offsetof(Settings, alpha), "sightgrid_alpha", ""},
	{offsetof(Settings, sleeps), "sightgrid_sleeps", ""},
	{offsetof(Settings, ignore_teammates), "sightgrid_ignore_teammates", "0"},
	{offsetof(Settings, speed), "g_speed", "320"},
	{offsetof(Settings, gravity), "g_gravity", "800"},
	{offsetof(Settings, frame_rate), "sv_fps", "20"},
};

static Cvar *cvar_at(Settings *all, size_t index) {
	return (Cvar *)((char *)all + cvars[index].offset);
}

static bool parse_policy(const char *text, sightgrid_policy *policy) {
	static const char *const names[] = {
		[SIGHTGRID_PREDICT] = "predict", [SIGHTGRID_PAPER] = "paper", [SIGHTGRID_STATIC] = "static"};
	for (*policy = 0; *policy < COUNT(names); ++*policy)
		if (strcasecmp(text, names[*policy]) == 0) return true;
	return false;
}

static bool parse_number(const char *text, const char *trailing, double *number) {
	char *end;
	*number = strtod(text, &end);
	return end != text && end[strspn(end, trailing)] == '\0';
}

// Reads "200 400 600", or "200ms,400ms,600ms" as `sightgrid simulate` writes it.
static bool parse_sleeps(const char *text, sightgrid_options *options) {
	for (options->sleep_count = 0; *text; options->sleep_count++) {
		char *end;
		double ms = strtod(text, &end);
		if (end == text || options->sleep_count == SIGHTGRID_MAX_SLEEPS) return false;
		if (strncasecmp(end, "ms", 2) == 0) {
			end += 2;
		} else if (strncasecmp(end, "s", 1) == 0) {
			end += 1;
			ms *= 1000;
		}
		if (!(ms >= 1 && ms < INT32_MAX)) return false;
		options->sleeps_ms[options->sleep_count] = (int32_t)(ms + 0.5);
		text = end + strspn(end, ", ");
	}
	return true;
}

// Returns NULL, or why nobody is to sleep.
static const char *parse_sleep(const Settings *settings, sightgrid_options *options, double *accuracy) {
	if (!settings->password.text[0] && !settings->bots.integer) return settings_no_password;
	if (!settings->enable.integer) return "sightgrid_enable is 0";
	sightgrid_policy policy;
	if (!parse_policy(settings->policy.text, &policy)) return "sightgrid_policy must be predict, paper or static";
	sightgrid_default_options(policy, options);
	if (!parse_number(settings->accuracy.text, " %", accuracy) || !(*accuracy >= 50 && *accuracy <= 100))
		return "sightgrid_accuracy must be a percentage from 50 to 100, such as 99.9";
	*accuracy /= 100;
	if (settings->alpha.text[0] && !parse_number(settings->alpha.text, " ", &options->alpha))
		return "sightgrid_alpha must be a number such as 0.05";
	if (settings->sleeps.text[0] && !parse_sleeps(settings->sleeps.text, options))
		return "sightgrid_sleeps must be a list of milliseconds such as \"200 400 600\"";
	if (settings->interval.value < 1 || settings->interval.value > 10000 || settings->interval.integer < 1)
		return "sightgrid_interval must be from 1 to 10000 milliseconds";
	options->ignore_teammates = settings->ignore_teammates.integer;
	return NULL;
}

static void parse(Settings *settings) {
	memset(&settings->sleep, 0, sizeof settings->sleep);
	settings->no_sleep = parse_sleep(settings, &settings->sleep.options, &settings->sleep.accuracy);
	settings->sleep.wanted = !settings->no_sleep;
}

void settings_register(Settings *settings) {
	for (size_t i = 0; i < COUNT(cvars); i++) engine_register_cvar(cvar_at(settings, i), cvars[i].name, cvars[i].initial);
	parse(settings);
}

void settings_refresh(Settings *settings) {
	bool changed = false;
	for (size_t i = 0; i < COUNT(cvars); i++) changed |= engine_refresh_cvar(cvar_at(settings, i));
	if (changed) parse(settings);
}

int settings_frame_ms(const Match *match) {
	int rate = match->settings.frame_rate.integer;
	return rate < 1 ? 1000 : rate > 1000 ? 1 : 1000 / rate;
}
