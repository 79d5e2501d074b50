// Package simulate replays recorded matches through package lookahead, and
// scores each sleep against what the players really saw.
//
// A [Match] is a trace and the matrix of its map. [Match.Run] replays it under
// one [Config], and [Sweep] pools several matches under several. [Match.Fog]
// replays it under fog of war instead.
//
// The planner hears only what a server would: nothing from a sleeper, and the
// rest as the [Link] delivers it. docs/simulation.md and docs/fog.md define the figures.
package simulate
