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

	NotIn GameTypes `json:"not_in,omitempty"` // the game types that its keys remove it from
	// Arena is its arena key, or 0. Mods such as CPMA and Rocket Arena play several matches on
	// one map, each in an arena of its own.
	Arena int `json:"arena,omitempty"`
	// Keys is all its keys but the class and the origin, in order of name, as in "angle=90; wait=30".
	// If that is very long, a digest stands for the end.
	Keys string `json:"keys,omitempty"`
}

// KeySeparator parts the keys in [Entity.Keys].
const KeySeparator = "; "

// Falls reports whether it is a flag or an item that the game drops to the floor.
func (e Entity) Falls() bool { return (e.Kind == Item || e.Kind == Flag) && !e.Suspended }

// Pool is the bounds of a brush of lava or slime.
type Pool struct {
	Min mgl32.Vec3 `json:"min"`
	Max mgl32.Vec3 `json:"max"`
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
