package lookahead

import "time"

// A Client is what an [Interest] needs to know of a viewer's connection. [ClientFor] works
// one out from a ping.
//
// A Client with neither Latency nor Hindsight, such as the zero one, has not been described.
// It gets the most lag that is allowed for, which is safe but withholds few players.
type Client struct {
	// Latency is how long the client may go on showing an update, counted from the moment
	// that the update describes. Everybody can move for that long. Without Hindsight it is
	// at least the time between updates. With Hindsight it is only how far the client may
	// run past its newest update while the next is on its way.
	Latency time.Duration
	// Prediction is how much further the client runs its own player ahead: the ping, and
	// the update that it keeps in hand.
	Prediction time.Duration
	// Interval is the time since the client's previous update, or 0 if that is not known.
	// It lets fog work out where a gun points.
	Interval time.Duration
	// LongestMove is the most time that one of the client's commands covers, which is one of
	// its frames. Long ones take a player further. 0 stands for Quake III's limit of 66 ms.
	LongestMove time.Duration

	// Hindsight says that the server can mend the client's previous update. A client starts
	// to draw an update only when the next is about to arrive, since it draws everybody on a
	// straight path between the two. So fog can wait until that path is known. The server must
	// then send the previous update again, just ahead of this one, whenever [Interest.Wants]
	// names a player whom the previous one lacked.
	Hindsight bool
	// Skipped says that the client gets no update in this frame. Nothing is decided for it,
	// and its next update counts as following the last that was not skipped.
	Skipped bool

	// Camera is how far the view now strays from the player, in map units, beyond
	// what the matrix was compiled for: as when the dead watch their own body.
	Camera float32
	// Spectating says that the client's Player, though Absent, has the Origin and
	// Velocity of a free camera.
	Spectating bool
}

// overrun is how far past its newest update a client on a steady connection runs. Quake
// III's aims to stay 5 ms short of it.
const overrun = 10 * time.Millisecond

// ClientFor returns the Client of a steady connection with some ping, which is the time for
// a round trip, and so many updates a second. The client is taken to work as Quake III's
// does: it draws the others between its last two updates, and predicts its own player.
func ClientFor(ping time.Duration, updatesPerSecond int) Client {
	if 0 < ping && ping < time.Microsecond {
		ping = MaxLook // no network is so quick, so this is milliseconds without their unit
	}
	interval := time.Second / time.Duration(max(updatesPerSecond, 1))
	return Client{Latency: interval, Prediction: ping + interval, Interval: interval}
}

// WithHindsight returns a client from [ClientFor] as it is on a server that has Hindsight.
func (c Client) WithHindsight() Client {
	c.Hindsight, c.Latency = true, min(c.Latency, overrun)
	return c
}

// latency is Latency, or the longest for a client that has not been described.
func (c *Client) latency() time.Duration {
	if c.Latency <= 0 && !c.Hindsight {
		return MaxLook
	}
	return c.Latency
}
