package game

import (
	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/grid"
)

// The comment on each profile names the source that it was checked against.
// [Detect] tries them in this order, so a game comes before one whose classes it
// also has. Where a map may be for either of two games, it gets the one whose measures
// are safe for both: Nexuiz for Xonotic, Tremulous for Unvanquished, and Enemy Territory
// for Return to Castle Wolfenstein.
var profiles = []Profile{
	// Quake III's player, with the classes and keys of every game. Only what kills in
	// all of them is a death pit.
	{
		Name: "generic", Player: grid.QuakePlayer(), Movement: grid.QuakeMovement(), Speed: 320,
		classes: allClasses, nameKeys: moreNames, fireKeys: moreTargets, aimlessPush: 1, turnSpeed: 120, quakeEntities: true,
	},
	// ioquake3, code/game.
	{Name: "quake3", Player: grid.QuakePlayer(), Movement: grid.QuakeMovement(), Speed: 320, format: "IBSP 46", fixedStatics: true, quakeEntities: true},
	// Xonotic's qcsrc, physicsX.cfg and xonotic-server.cfg.
	{
		Name: "xonotic", Movement: grid.Movement{Friction: 6, Acceleration: 15, AirAcceleration: 2}, Speed: 360, EntFiles: true, format: "IBSP 46",
		Player: grid.Player{
			HalfWidth: 16, Bottom: -24, Top: 45, CrouchedTop: 25, Eye: 35, CrouchedEye: 20,
			Step: 31, JumpSpeed: 260, RocketSpeed: 400, Gravity: 800,
		},
		marks:   []string{"trigger_warpzone", "weapon_vortex", "weapon_devastator", "weapon_mortar", "weapon_vaporizer", "weapon_arc"},
		classes: classList{xonoticClasses}, fireKeys: moreTargets, hurt: 10000, aimlessPush: 10, turnSpeed: 50, blendsImages: true,
	},
	// Nexuiz 2.5's qcsrc and physics25.cfg. Its movement is a generous guess. Xonotic plays
	// its maps too, and has all of these classes.
	{
		Name: "nexuiz", Movement: grid.Movement{Friction: 6, Acceleration: 15, AirAcceleration: 7}, Speed: 400, EntFiles: true, format: "IBSP 46",
		Player: grid.Player{
			HalfWidth: 16, Bottom: -24, Top: 45, CrouchedTop: 25, Eye: 35, CrouchedEye: 15,
			Step: 34, JumpSpeed: 300, RocketSpeed: 400, Gravity: 800,
		},
		marks: []string{
			"func_ladder", "info_player_team*", "info_player_race", "item_flag_team*", "dom_controlpoint",
			"weapon_nex", "weapon_hagar", "weapon_crylink", "weapon_electro", "weapon_uzi",
		},
		classes: classList{xonoticClasses}, fireKeys: moreTargets, hurt: 1000, aimlessPush: 10, turnSpeed: 50, blendsImages: true,
	},
	// OpenArena's gamecode.
	{
		Name: "openarena", Player: grid.QuakePlayer(), Movement: grid.QuakeMovement(), Speed: 320, format: "IBSP 46", fixedStatics: true,
		marks: []string{"domination_point", "info_player_dd*", "info_player_dom_*"}, quakeEntities: true,
	},
	// Urban Terror's game code is not published, so this is generic under its name.
	{
		Name: "urban-terror", Player: grid.QuakePlayer(), Movement: grid.QuakeMovement(), Speed: 320, format: "IBSP 46",
		marks:   []string{"info_ut_*", "func_ut_*", "ut_*", "func_rotating_door"},
		classes: allClasses, scripted: true, aimlessPush: 1, turnSpeed: 120,
	},
	// Unvanquished's src/sgame and class files. The player is a sprinting human, and
	// the camera reaches as high as the eye of Tremulous's tallest alien.
	{
		Name: "unvanquished", Movement: amongBuildings, Speed: 384, Camera: 40, EntFiles: true, format: "IBSP 46", Player: humanPlayer,
		marks:   []string{"env_afx_*", "sensor_*", "pos_*", "gfx_*", "sfx_*", "ctrl_*", "team_human_drill", "team_alien_leech"},
		classes: classList{tremulousClasses, unvanquishedClasses}, nameKeys: moreNames, fireKeys: moreTargets, fixedStatics: true, turnSpeed: 120,
		nestsPortals: true,
	},
	// Tremulous's src/game and class files. Unvanquished plays its maps too, so it has that
	// game's taller player, and its mirrors within mirrors.
	{
		Name: "tremulous", Movement: amongBuildings, Speed: 384, Camera: 40, format: "IBSP 46", Player: humanPlayer,
		marks:   []string{"team_human_*", "team_alien_*"},
		classes: classList{tremulousClasses}, fixedStatics: true, turnSpeed: 120, nestsPortals: true,
	},
	enemyTerritory,
	rtcw,
	// Quake Live's game code is not published, so this is generic under its name.
	{
		Name: "quake-live", Player: grid.QuakePlayer(), Movement: grid.QuakeMovement(), Speed: 320, format: "IBSP 47",
		marks:   []string{"advertisement", "weapon_railgun", "weapon_lightning", "weapon_plasmagun", "item_armor_shard"},
		classes: allClasses, aimlessPush: 1, turnSpeed: 120,
	},
	// OpenJK, codemp. A Force jump, which starts at up to 840 units a second, takes
	// the place of a rocket jump.
	// With a saber the view is from 80 units behind a point 16 above the eye.
	{
		Name: "jedi-academy", Speed: 250, Camera: 96, EntFiles: true, LoadOrder: bsp.ArchivesFirst, format: "RBSP 1",
		Movement: grid.Movement{Friction: 6, Acceleration: 10, AirAcceleration: 1, Burst: 840},
		Player: grid.Player{
			HalfWidth: 15, Bottom: -24, Top: 40, CrouchedTop: 16, Eye: 36, CrouchedEye: 12,
			Step: 18, JumpSpeed: 225, RocketSpeed: 615, Gravity: 800,
		},
		classes: classList{jediClasses}, fireKeys: moreTargets, fallKills: true, linearFlags: 4 | 16, scripted: true,
	},
	// qfusion, source/game and source/gameshared.
	{
		Name: "warsow", Speed: 320, format: "FBSP 1",
		Movement: grid.Movement{Friction: 8, Acceleration: 12, AirAcceleration: 1, Burst: 450},
		Player: grid.Player{
			HalfWidth: 16, Bottom: -24, Top: 40, CrouchedTop: 16, Eye: 30, CrouchedEye: 12,
			Step: 18, JumpSpeed: 297.5, RocketSpeed: 400, Gravity: 850,
		},
		classes: classList{warsowClasses}, killFlags: 32 | 64, aimlessPush: 10, turnSpeed: 100,
	},
}

// Return to Castle Wolfenstein's multiplayer source. The speed is a sprint, and
// the camera is a lean. There are no rocket jumps, since a rocket at the feet kills.
var rtcw = Profile{
	Name: "rtcw", Movement: amongBuildings, Speed: 352, Camera: 28, format: "IBSP 47",
	Player: grid.Player{
		HalfWidth: 18, Bottom: -24, Top: 48, CrouchedTop: 24, Eye: 40, CrouchedEye: 16,
		Step: 18, JumpSpeed: 270, Gravity: 800,
	},
	marks:   []string{"ai_*"},
	classes: classList{wolfensteinClasses}, onceFlag: 32, scripted: true,
}

// ET: Legacy, src/game. The lowest stance is prone, with the eye 8 units under the origin. Its
// trigger_push does nothing, but mods such as ETJump bring it back, and a pad too many hides nobody.
var enemyTerritory = Profile{
	Name: "enemy-territory", Movement: rtcw.Movement, Speed: rtcw.Speed, Camera: rtcw.Camera, EntFiles: true, format: rtcw.format,
	Player: grid.Player{
		HalfWidth: 18, Bottom: -24, Top: 48, CrouchedTop: 16, Eye: 40, CrouchedEye: -8,
		Step: 18, JumpSpeed: 270, Gravity: 800,
	},
	marks:   []string{"func_constructible", "misc_cabinet_*", "misc_commandmap_marker", "trigger_ammo", "trigger_heal"},
	classes: rtcw.classes, onceFlag: rtcw.onceFlag, scripted: true, aimlessPush: 1,
}

var humanPlayer = grid.Player{
	HalfWidth: 15, Bottom: -24, Top: 35, CrouchedTop: 16, Eye: 24, CrouchedEye: 7,
	Step: 18, JumpSpeed: 220, RocketSpeed: 400, Gravity: 800,
}

var (
	moreNames   = []string{"name", "targetname2", "alias"}
	moreTargets = []string{"target2", "target3", "target4"}
)

// amongBuildings is Quake III's movement in a game whose players or scripts can put solid things
// where the map has none. Those may turn a player anywhere.
var amongBuildings = grid.Movement{Friction: 6, Acceleration: 10, AirAcceleration: 1}
