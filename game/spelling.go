package game

import (
	"maps"
	"slices"
	"strings"
)

// pointClasses is the classes of Quake III, Team Arena and OpenArena that have no brushes.
var pointClasses = strings.Fields(`worldspawn light path_corner domination_point func_timer trigger_always
	info_camp info_notnull info_null info_player_dd info_player_dd_blue info_player_dd_red info_player_deathmatch
	info_player_dom_blue info_player_dom_red info_player_intermission info_player_start
	misc_model misc_portal_camera misc_portal_surface misc_teleporter_dest shooter_grenade shooter_plasma shooter_rocket
	target_delay target_give target_kill target_laser target_location target_position target_print target_push target_relay
	target_remove_powerups target_score target_speaker target_teleporter
	team_CTF_blueflag team_CTF_blueplayer team_CTF_bluespawn team_CTF_neutralflag team_CTF_redflag team_CTF_redplayer
	team_CTF_redspawn team_blueobelisk team_neutralobelisk team_redobelisk
	ammo_belt ammo_bfg ammo_bullets ammo_cells ammo_grenades ammo_lightning ammo_mines ammo_nails ammo_rockets ammo_shells ammo_slugs
	holdable_invulnerability holdable_kamikaze holdable_medkit holdable_portal holdable_teleporter
	item_ammoregen item_armor_body item_armor_combat item_armor_shard item_botroam item_doubler item_enviro item_flight
	item_guard item_haste item_health item_health_large item_health_mega item_health_small item_invis item_quad item_regen item_scout
	weapon_bfg weapon_chaingun weapon_gauntlet weapon_grapplinghook weapon_grenadelauncher weapon_lightning weapon_machinegun
	weapon_nailgun weapon_plasmagun weapon_prox_launcher weapon_railgun weapon_rocketlauncher weapon_shotgun`)

// otherPointClasses is those of mods and other games that are items, or that look like a slip
// for one of the above.
var otherPointClasses = strings.Fields(`dlight misc_models item_armor_jacket item_armor_big item_armor_large item_armor_medium item_armor_mega
	item_armor_small item_armor1 item_armor25 item_health_big item_health_medium item_health_ultra item_health1 item_health25 item_health100
	item_bullets item_cells item_invincible item_rockets item_shells item_shield item_strength ammo_cell ammo_hmg
	weapon_hmg weapon_rocket_launcher`)

// knownClasses is a sorted list of classes that a game has. It need not be complete, since a
// class that is far from all of them is let be: it may be a mod's.
type knownClasses struct {
	list      []string
	foldsCase bool
	meant     map[string]string // the answers so far
}

func (p *Profile) knownClasses() knownClasses {
	list := slices.Concat(pointClasses, otherPointClasses, slices.Collect(maps.Keys(quakeClasses)))
	for _, table := range allClasses {
		list = slices.AppendSeq(list, maps.Keys(table))
	}
	list = append(list, slices.DeleteFunc(slices.Clone(p.marks), func(mark string) bool { return strings.Contains(mark, "*") })...)
	slices.Sort(list)
	return knownClasses{list, !p.quakeEntities, map[string]string{}}
}

// meantBy returns the known class that an unknown one is one slip of the keys from, or "".
func (k knownClasses) meantBy(class string) string {
	meant, asked := k.meant[class]
	if asked {
		return meant
	}
	isIt := func(known string) bool { return known == class || k.foldsCase && strings.EqualFold(known, class) }
	isNear := func(known string) bool { return withinOneSlip(strings.ToLower(known), strings.ToLower(class)) }
	if near := slices.IndexFunc(k.list, isNear); near >= 0 && !slices.ContainsFunc(k.list, isIt) {
		meant = k.list[near]
	}
	k.meant[class] = meant
	return meant
}

// withinOneSlip reports whether two words differ by at most one letter that is added, dropped
// or changed, or by two neighbours that are swapped.
func withinOneSlip(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) <= 1 && len(b) <= 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}
