// Package lookahead tells a game server who cannot meet whom in the next moments. An
// [Interest] says which players a client need not be sent, and a [Planner] how long
// a player's phone can let its radio sleep. Both work from the matrix that "sightgrid compile"
// makes of a map of the Quake III family.
//
// Positions are the map's own. x and y are level, and z is up. In Quake III a player is 56
// units tall and runs 320 a second, and their origin is 24 units above their feet.
//
// # Fog of war
//
// Make one [Interest] for a match, and ask it in every frame that sends updates:
//
//	m, err := matrix.OpenFor("arena.sgm", bspBytes)
//	...
//	interest := lookahead.NewInterest(m)
//	players := make([]lookahead.Player, slots) // the zero Player is an empty slot
//
//	// In each frame, once the game has moved everybody:
//	for i, c := range clients {
//		players[i] = lookahead.Player{Status: lookahead.Alive, Origin: c.origin, Velocity: c.velocity}
//		interest.SetClient(i, lookahead.ClientFor(c.ping, updatesPerSecond))
//	}
//	interest.Update(players)
//	for viewer := range clients {
//		for other := range clients {
//			if interest.Wants(viewer, other) {
//				// put other in viewer's update
//			}
//		}
//	}
//
// A server that can send an update again withholds more: see [Client.Hindsight].
//
// # Sleep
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
// recorded matches, and docs/simulation.md describes the policies.
package lookahead
