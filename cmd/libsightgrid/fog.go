package main

// #include "bridge.h"
import "C"

import (
	"cmp"
	"time"

	"github.com/sightgrid/sightgrid/lookahead"
)

//export sightgrid_client_for
func sightgrid_client_for(ping, updatesPerSecond C.int32_t, hindsight C.bool) C.sightgrid_client {
	c := lookahead.ClientFor(duration(ping), int(updatesPerSecond))
	if hindsight {
		c = c.WithHindsight()
	}
	const roundUp = time.Millisecond - 1
	return cClient{latency_ms: millis(c.Latency + roundUp), prediction_ms: millis(c.Prediction + roundUp), interval_ms: millis(c.Interval), hindsight: hindsight}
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
				Gun: float32(p.gun), Yaw: float32(p.yaw), HasYaw: bool(p.has_yaw), Pitch: float32(p.pitch), HasPitch: bool(p.has_pitch),
				TeleportBit: bool(p.teleport_bit), Grappling: bool(p.grappling), Flying: bool(p.flying), Carried: vec3(p.carried),
			})
		}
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
		if err := m.matrix.CheckProof(); err != nil {
			return fail(badFile, "there can be no fog, as the matrix is %v", err)
		}
		if code := m.setPlayers(in); code != ok {
			return code
		}
		if m.interest == nil {
			m.interest = lookahead.NewInterest(m.matrix)
		}
		m.interest.Movement, m.interest.Gravity = m.physics.movement(m.matrix.Movement), m.physics.gravity
		m.interest.Horizon, m.interest.MaxLag = duration(horizon), duration(maxLag)
		m.interest.SetClosedDoors(m.closed)
		for i, c := range connections {
			m.interest.SetClient(i, lookahead.Client{
				Latency: duration(c.latency_ms), Prediction: duration(c.prediction_ms),
				Interval: duration(c.interval_ms), LongestMove: duration(c.longest_move_ms),
				Hindsight: bool(c.hindsight), Skipped: bool(c.skipped), Camera: float32(c.camera), Spectating: bool(c.spectating),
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
