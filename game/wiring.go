package game

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/grid"
)

// FindFaults returns, for each of a map's entities, why it cannot do its job, or "" if it can.
// A fault is the rest of a sentence about the entity, such as "has no target". FindFaults
// takes the same arguments as [FindTerrain].
func FindFaults(m *bsp.Map, profile string, player grid.Player) ([]string, error) {
	l, err := newLevel(m, profile)
	if err != nil {
		return nil, err
	}
	faults, fired, known := make([]string, len(l.Entities)), l.firedNames(), l.profile.knownClasses()
	flags := l.flagsByTeam()
	worked := func(e bsp.Entity) bool {
		names := l.namesOf(e)
		return l.profile.scripted || slices.ContainsFunc(names, func(name string) bool { return fired[name] })
	}
	shutDoors := l.shutDoors(worked)
	for i, e := range l.Entities {
		b, isBrush := l.asBrushEntity(e)
		hasTarget := e.Text("target") != ""
		switch meant := known.meantBy(e.Class); {
		case meant != "":
			faults[i] = "is of a class that the game does not have: did you mean " + meant + "?"
		case KindOf(e) == entity.Flag && !l.profile.scripted:
			faults[i] = faultOfFlag(describe(l.Map, e), flags)
		// A target_teleporter without a target of its own is often just another teleporter's exit.
		case (e.Class == "target_push" || e.Class == "target_teleporter" && hasTarget) && !worked(e):
			faults[i] = "never works: nothing fires it"
		case (e.Class == "target_push" || e.Class == "target_teleporter") && hasTarget:
			faults[i] = l.faultOfTarget(e)
		case !isBrush:
		case b.does == fires && slices.ContainsFunc(l.firedBy(e), leadsNowhere):
			faults[i] = "fires a target_teleporter that has no target"
		case b.does == teleports || b.does == pushes:
			faults[i] = l.faultOfTrigger(b, player)
		case shutDoors[b.number] != "":
			faults[i] = fmt.Sprintf("never moves: nothing fires its name, %.64q", shutDoors[b.number])
		case (b.does == slidingDoor || b.does == turningDoor) && hasTarget:
			faults[i] = l.faultOfTarget(e)
		}
	}
	return faults, nil
}

// faultOfTarget says why an entity's target key leads nowhere, if it does.
func (l *level) faultOfTarget(e bsp.Entity) string {
	together := func(target bsp.Entity) bool { return absentIn(e)|absentIn(target) != entity.AllGameTypes }
	switch name, targets := e.Text("target"), l.targets(e); {
	case name == "":
		return "has no target"
	case len(targets) == 0:
		return fmt.Sprintf("has the target %.64q, and no entity has that name", name)
	case absentIn(e) != entity.AllGameTypes && !slices.ContainsFunc(targets, together):
		return fmt.Sprintf("has the target %.64q, which is only in other game types", name)
	}
	return ""
}

// faultOfTrigger is for a teleporter or a pad that a player works by touching it.
func (l *level) faultOfTrigger(e brushEntity, player grid.Player) string {
	// Other games throw a player along a pad's angles. In a lobby, a teleporter leads to the arena that its key names.
	if e.Text("target") == "" && (e.does == pushes && !l.profile.quakeEntities || e.does == teleports && e.Int("arena", 0) != 0) {
		return ""
	}
	fault := l.faultOfTarget(e.Entity)
	if fault == "" && e.does == pushes && l.profile.quakeEntities && len(l.effectsOf(e, player)) == 0 {
		return "cannot throw a player, since its target is not above its middle"
	}
	return fault
}

func leadsNowhere(e bsp.Entity) bool { return e.Class == "target_teleporter" && e.Text("target") == "" }

// shutDoors finds the doors that wait to be fired, and never are. It gives the name that each
// waits for, by the model of the first door in its team.
func (l *level) shutDoors(isFired func(bsp.Entity) bool) map[int]string {
	names := map[int]string{}
	for _, team := range doorTeams(l) {
		named := slices.IndexFunc(team, func(e brushEntity) bool { return e.Text("targetname") != "" })
		opens := func(e brushEntity) bool { return isFired(e.Entity) || e.Int("health", 0) != 0 } // a shot opens one that has health
		if named >= 0 && !slices.ContainsFunc(team, opens) {
			names[team[0].number] = team[named].Text("targetname")
		}
	}
	return names
}

// firedNames returns the names that something can fire or aim at. A relay passes on only what
// it gets, so its targets count once its own name does. Any other entity is taken to work.
func (l *level) firedNames() map[string]bool {
	fired := map[string]bool{}
	var fire func(name string)
	fireTargets := func(e bsp.Entity) {
		for _, p := range e.Pairs {
			// Games have many such keys: target2, closetarget, onactivate and so on.
			if strings.Contains(p.Key, "target") && !strings.Contains(p.Key, "targetname") || strings.HasPrefix(p.Key, "on") {
				name, _, _ := strings.Cut(strings.ToLower(p.Value), ":") // Unvanquished puts an action after the colon
				fire(name)
				fire(strings.ToLower(p.Value))
			}
		}
	}
	fire = func(name string) {
		if fired[name] {
			return
		}
		fired[name] = true
		for _, e := range l.named[name] {
			fireTargets(e)
		}
	}
	fire("elimination_active") // OpenArena fires this as each round starts
	for _, e := range l.Entities {
		if !matchesAny(e.Class, relays) {
			fireTargets(e)
		}
	}
	return fired
}

// flagsByTeam returns the game types in which each team has a flag.
func (l *level) flagsByTeam() map[string]entity.GameTypes {
	flags := map[string]entity.GameTypes{}
	for _, e := range l.Entities {
		if KindOf(e) == entity.Flag {
			flags[teamOf(e, entity.Flag)] |= entity.AllGameTypes &^ absentIn(e)
		}
	}
	return flags
}

// faultOfFlag finds a team's flag that has no other team's to be played against.
func faultOfFlag(flag entity.Entity, flags map[string]entity.GameTypes) string {
	// A flag that is for capture the flag needs a rival there. Any other needs one somewhere.
	needed := flag.GameTypes()
	if needed&entity.CaptureTheFlag != 0 {
		needed = entity.CaptureTheFlag
	}
	for team, types := range flags {
		if flag.Team == "" || team != "" && team != flag.Team && types&needed != 0 {
			return ""
		}
	}
	return "is the only team's flag: no other team has one"
}
