package main

// #include "bridge.h"
import "C"

import (
	"cmp"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/lookahead"
)

func (m *match) needInterest() {
	if m.interest == nil {
		m.interest = lookahead.NewInterest(m.matrix)
	}
}

//export sightgrid_set_poses
func sightgrid_set_poses(h C.sightgrid_handle, poses *C.const_pose, count C.size_t) C.sightgrid_status {
	if count > C.SIGHTGRID_MAX_PLAYERS {
		return tooManyPlayers(count)
	}
	in, code := array("poses", poses, count)
	if code != ok {
		return code
	}
	return use(h, func(m *match) status {
		m.poses = m.poses[:0]
		for _, p := range in {
			m.poses = append(m.poses, lookahead.Pose{
				Gun: float32(p.gun), Yaw: float32(p.yaw), HasYaw: bool(p.has_yaw),
				Grappling: bool(p.grappling), Flying: bool(p.flying), Carried: vec3(p.carried),
			})
		}
		return ok
	})
}

//export sightgrid_set_movement
func sightgrid_set_movement(h C.sightgrid_handle, friction, acceleration, airAcceleration C.float) C.sightgrid_status {
	return use(h, func(m *match) status {
		movement := grid.Movement{
			Friction: float32(friction), Acceleration: float32(acceleration), AirAcceleration: float32(airAcceleration), Burst: m.matrix.Movement.Burst,
		}
		if err := movement.Validate(); err != nil {
			return fail(badArgument, "%v", err)
		}
		m.needInterest()
		m.interest.Movement = movement
		return ok
	})
}

//export sightgrid_fog
func sightgrid_fog(h C.sightgrid_handle, players *C.const_player, clients *C.const_client, count C.size_t, horizon, maxLag C.int32_t, send *C.bool) C.sightgrid_status {
	if count > C.SIGHTGRID_MAX_PLAYERS {
		return tooManyPlayers(count)
	}
	in, inCode := array("players", players, count)
	connections, clientsCode := array("clients", clients, count)
	out, outCode := output("send", send, count*count, true)
	if code := cmp.Or(outCode, inCode, clientsCode); code != ok {
		return code
	}
	if longest := millis(lookahead.MaxLook); min(horizon, maxLag) < 0 || max(horizon, maxLag) > longest {
		return fail(badArgument, "horizon_ms is %d and max_lag_ms is %d: each must be from 0 to %d", horizon, maxLag, longest)
	}
	return use(h, func(m *match) status {
		if !m.matrix.Grid.Proven {
			return fail(badFile, "the matrix does not prove who is hidden, which fog needs: compile it again with the default sampling")
		}
		if code := m.setPlayers(in); code != ok {
			return code
		}
		m.needInterest()
		m.interest.Horizon, m.interest.MaxLag = duration(horizon), duration(maxLag)
		m.interest.SetClosedDoors(m.closed)
		for i, c := range connections {
			m.interest.SetClient(i, lookahead.Client{
				Latency: duration(c.latency_ms), Prediction: duration(c.prediction_ms),
				Camera: float32(c.camera), Spectating: bool(c.spectating),
			})
			var pose lookahead.Pose
			if i < len(m.poses) {
				pose = m.poses[i]
			}
			m.interest.SetPose(i, pose)
		}
		m.interest.Update(m.players)
		for viewer := range in {
			for other := range in {
				out[viewer*len(in)+other] = cBool(m.interest.Wants(viewer, other))
			}
		}
		return ok
	})
}
