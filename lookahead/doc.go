// Package lookahead tells a game server who cannot meet whom in the next moments. An
// [Interest] says which players a client need not be sent, and a [Planner] how long
// a player's phone can let its radio sleep.
//
// Make one [Planner] for a match, and call it every frame or every few:
//
//	planner, err := lookahead.New(m, lookahead.DefaultOptions(lookahead.Predict))
//	...
//	for player, sleep := range planner.Decide(now, players) {
//		if sleep > 0 {
//			tellToSleep(player, sleep)
//		}
//	}
//
// The planner remembers who is asleep and who must stay awake to catch up.
// [Planner.Explain] says why somebody was refused.
//
// Every doubt means no sleep: a NaN, a position with no cell or a long silence
// keeps a player's opponents awake. A sleep is still a forecast, not a
// promise. The planner learns from its match, and takes as much risk as
// [Options.TargetAccuracy] allows. Package simulate measures the outcome on
// recorded matches.
//
// docs/simulation.md describes the policies.
package lookahead
