#include "settings.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "engine.h"

Settings settings;

static const struct {
	Cvar *cvar;
	const char *name, *initial;
	bool is_option;
} cvars[] = {
	{&settings.enable, "sightgrid_enable", "1", false},
	{&settings.password, "sightgrid_password", "", false},
	{&settings.fog, "sightgrid_fog", "0", false},
	{&settings.fog_horizon, "sightgrid_fog_horizon", "0", false},
	{&settings.fog_max_lag, "sightgrid_fog_max_lag", "300", false},
	{&settings.bots, "sightgrid_bots", "0", false},
	{&settings.record, "sightgrid_record", "0", false},
	{&settings.measure, "sightgrid_measure", "0", false},
	{&settings.interval, "sightgrid_interval", "100", true},
	{&settings.policy, "sightgrid_policy", "predict", true},
	{&settings.accuracy, "sightgrid_accuracy", "99", true},
	{&settings.alpha, "sightgrid_alpha", "", true},
	{&settings.sleeps, "sightgrid_sleeps", "", true},
	{&settings.ignore_teammates, "sightgrid_ignore_teammates", "0", true},
	{&settings.speed, "g_speed", "320", false},
	{&settings.frame_rate, "sv_fps", "20", false},
};

bool settings_register(void) {
	bool changed = false;
	for (size_t i = 0; i < COUNT(cvars); i++) {
		Cvar before = *cvars[i].cvar;
		engine_register_cvar(cvars[i].cvar, cvars[i].name, cvars[i].initial);
		changed |= cvars[i].is_option && strcmp(before.text, cvars[i].cvar->text) != 0;
	}
	return changed;
}

bool settings_refresh(void) {
	bool changed = false;
	for (size_t i = 0; i < COUNT(cvars); i++) changed |= engine_refresh_cvar(cvars[i].cvar) && cvars[i].is_option;
	return changed;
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

const char *settings_options(sightgrid_options *options, double *accuracy) {
	sightgrid_policy policy;
	if (!parse_policy(settings.policy.text, &policy)) return "sightgrid_policy must be predict, paper or static";
	if (sightgrid_default_options(policy, options) != SIGHTGRID_OK) return sightgrid_last_error();
	if (!parse_number(settings.accuracy.text, " %", accuracy) || !(*accuracy >= 50 && *accuracy <= 100))
		return "sightgrid_accuracy must be a percentage from 50 to 100, such as 99.9";
	*accuracy /= 100;
	if (settings.alpha.text[0] && !parse_number(settings.alpha.text, " ", &options->alpha))
		return "sightgrid_alpha must be a number such as 0.05";
	if (settings.sleeps.text[0] && !parse_sleeps(settings.sleeps.text, options))
		return "sightgrid_sleeps must be a list of milliseconds such as \"200 400 600\"";
	if (settings.interval.value < 1 || settings.interval.value > 10000 || settings.interval.integer < 1)
		return "sightgrid_interval must be from 1 to 10000 milliseconds";
	options->ignore_teammates = settings.ignore_teammates.integer;
	return NULL;
}
