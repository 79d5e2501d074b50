// Package client is the phone's side of a game whose server lets radios sleep
// and whose network loses packets.
//
// It has four parts, and each works without the others:
//
//   - a [Sleeper] obeys the server's sleep commands;
//   - an [Avatar] keeps another player moving while their updates are missing;
//   - [Pending] gives feedback on actions whose outcome is still on its way;
//   - an [Endpoint] groups messages into datagrams and sends the important ones
//     more than once. The server needs one for each phone too.
//
// The package opens no socket, draws nothing, starts no goroutine and reads no
// clock. The host passes the time in, as a [time.Duration] since any moment it
// likes, from a clock that never goes back and keeps running while the radio is
// off. No type here is safe for concurrent use.
//
// The sleep cycle is from Thirugnanam et al., "Dynamic lookahead mechanism for
// conserving power in multi-player mobile games" (INFOCOM 2012), section IV.
// The rest is from Lonapalawong and Davison, "Improving response time in a
// client/server 3D mobile game" (CyberGames 2007).
package client
