package game

import "strings"

// behaviour is what a brush entity does, as far as sight and movement go.
type behaviour uint8

const (
	unknown       behaviour = iota // the game has no such class
	inert                          // neither blocks, carries nor moves a player
	static                         // a wall, unless its keys say that it can change
	carries                        // solid, but it may move, break or vanish
	slidingDoor                    // carries, and blocks sight while closed
	turningDoor                    // likewise
	ladder                         // is climbed from inside
	teleports                      // sends a player who touches it to its target
	pushes                         // throws a player who touches it
	hurts                          // may be a death pit
	fires                          // fires its targets at a player who touches or uses it
	warps                          // one end of a seamless passage that can be seen through
	shows                          // a screen that shows the view from its target
	setsGravity                    // for a player who touches it
	scalesGravity                  // likewise, as a multiple of the map's
)

// classList is the brush classes that a game has besides Quake III's.
type classList = []map[string]behaviour

// classes makes a table from the names of each behaviour's classes.
func classes(names map[behaviour]string) map[string]behaviour {
	table := map[string]behaviour{}
	for b, list := range names {
		for class := range strings.FieldsSeq(list) {
			table[class] = b
		}
	}
	return table
}

var (
	quakeClasses = classes(map[behaviour]string{
		inert:       "func_group",
		static:      "func_static",
		carries:     "func_plat func_rotating func_bobbing func_pendulum func_train",
		slidingDoor: "func_door",
		teleports:   "trigger_teleport",
		pushes:      "trigger_push",
		hurts:       "trigger_hurt",
		fires:       "trigger_multiple func_button",
	})
	xonoticClasses = classes(map[behaviour]string{
		inert: `func_illusionary func_clientillusionary func_pointparticles func_rain func_snow func_conveyor trigger_conveyor
			trigger_heal trigger_impulse trigger_keylock trigger_music trigger_race_checkpoint trigger_race_penalty
			trigger_secret trigger_swamp trigger_viewlocation`,
		carries: `func_wall func_clientwall func_breakable func_assault_destructible func_assault_wall func_door_secret
			func_fourier func_vectormamamam`,
		turningDoor:   "func_door_rotating",
		ladder:        "func_ladder func_water",
		fires:         "trigger_once",
		warps:         "trigger_warpzone",
		shows:         "func_camera",
		scalesGravity: "trigger_gravity",
	})
	tremulousClasses = classes(map[behaviour]string{
		inert:       "trigger_ammo trigger_buildable trigger_heal",
		setsGravity: "trigger_gravity",
		turningDoor: "func_door_rotating",
		fires:       "trigger_class trigger_equipment",
	})
	unvanquishedClasses = classes(map[behaviour]string{
		inert:       "env_afx_ammo env_afx_heal sensor_buildable",
		setsGravity: "env_afx_gravity",
		carries:     "func_destructable func_dynamic func_spawn",
		teleports:   "env_afx_teleport",
		pushes:      "env_afx_push",
		hurts:       "env_afx_hurt",
		fires:       "sensor_player",
	})
	wolfensteinClasses = classes(map[behaviour]string{
		inert: `trigger_aidoor trigger_ammo trigger_concussive_dust trigger_deathCheck trigger_flagonly trigger_flagonly_multiple
			trigger_heal trigger_objective_info func_debris`,
		carries: `func_brushmodel func_constructible func_explosive func_leaky func_secret func_train_rotating func_train_particles
			func_tramcar script_mover`,
		turningDoor: "func_door_rotating",
		fires:       "trigger_once func_invisible_user",
	})
	jediClasses = classes(map[behaviour]string{
		inert:   "trigger_asteroid_field trigger_hyperspace trigger_lightningstrike trigger_shipboundary trigger_space",
		carries: "func_breakable func_glass func_usable func_wall",
		fires:   "trigger_once",
	})
	warsowClasses = classes(map[behaviour]string{
		inert:         "trigger_capture_area func_killbox",
		scalesGravity: "trigger_gravity",
		carries:       "func_conveyor func_explosive func_object func_wall",
		turningDoor:   "func_door_rotating",
		fires:         "trigger_once",
	})
	urbanTerrorClasses = classes(map[behaviour]string{carries: "func_ut_train", turningDoor: "func_rotating_door"})

	quakeLiveClasses = classes(map[behaviour]string{inert: "advertisement"})

	allClasses = classList{
		warsowClasses, xonoticClasses, tremulousClasses, unvanquishedClasses, wolfensteinClasses, jediClasses, urbanTerrorClasses,
		quakeLiveClasses,
	}
)

func (p *Profile) behaviourOf(class string) behaviour {
	b := quakeClasses[class]
	for i := 0; b == unknown && i < len(p.classes); i++ {
		b = p.classes[i][class]
	}
	return b
}
