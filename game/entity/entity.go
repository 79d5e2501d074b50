// Package entity describes the entities that a matrix keeps for reports. It is plain data:
// package game reads it from a map and package matrix stores it, and neither imports the other.
package entity

import "github.com/go-gl/mathgl/mgl32"

// Entity is a spawn point, flag, objective or item of some game type.
type Entity struct {
	Class  string     `json:"class"`
	Origin mgl32.Vec3 `json:"origin"` // as the map gives it, which may be above the floor
	Kind   Kind       `json:"kind"`
	Team   string     `json:"team,omitempty"` // such as "red" or "alien"; empty if it is anyone's

	Name      string `json:"name,omitempty"`      // its targetname, in lower case
	Suspended bool   `json:"suspended,omitempty"` // a flag or item that hangs where the map puts it
	Given     bool   `json:"given,omitempty"`     // an item that the map hands to players, who need not go to it
}

// Trigger is a brush entity that teleports or throws players.
type Trigger struct {
	Target string     `json:"target"` // its target key
	At     mgl32.Vec3 `json:"at"`     // its middle
}

// Kind is what an entity is for.
type Kind string

// The kinds of entity.
const (
	Spawn     Kind = "spawn"
	Flag      Kind = "flag"
	Objective Kind = "objective" // another thing to hold or destroy
	Item      Kind = "item"
)
