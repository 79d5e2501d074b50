package lookahead

import "github.com/sightgrid/sightgrid/lookahead/internal/forecast"

// Options are a Planner's settings. Start from [DefaultOptions]. The fields are
// described at [forecast.Options].
type Options = forecast.Options

// DefaultOptions returns safe settings for a policy.
func DefaultOptions(policy Policy) Options { return forecast.DefaultOptions(policy) }

// A Policy is a way to choose sleeps.
type Policy = forecast.Policy

// The policies, which docs/simulation.md describes.
const (
	Predict = forecast.Predict // weighs each sleep against a forecast of every player
	Paper   = forecast.Paper   // the dynamic lookahead of Thirugnanam et al. (2012)
	Static  = forecast.Static  // the longest sleep, whenever no opponent may be in sight
)

// Limits on Options.Sleeps.
const (
	MaxSleep  = forecast.MaxSleep
	MaxSleeps = forecast.MaxSleeps
)

// AutoAlpha is the Options.Alpha that has Predict choose α as the match goes on, to
// hold Options.TargetAccuracy. Paper takes it for 0.
const AutoAlpha = forecast.AutoAlpha

// A Model holds every number in [Predict] that was fitted to recorded matches. They are
// described at [forecast.Model].
type Model = forecast.Model

// DefaultModel returns the model that docs/simulation.md describes.
func DefaultModel() Model { return forecast.DefaultModel() }
