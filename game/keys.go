package game

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/game/entity"
)

// absentIn returns the game types from which an entity's keys remove it.
func absentIn(e bsp.Entity) (absent entity.GameTypes) {
	for key, types := range removingKeys {
		if e.Int(key, 0) != 0 {
			absent |= types
		}
	}
	// A list that has only the game types of some other game says nothing about these.
	if only := entity.GameTypesIn(e.Text("gametype")); only != 0 {
		absent |= entity.AllGameTypes &^ only
	}
	return absent | entity.GameTypesIn(e.Text("!gametype")+" "+e.Text("not_gametype"))
}

var removingKeys = map[string]entity.GameTypes{
	"notfree": entity.WithoutTeams, "notteam": entity.WithTeams, "notsingle": entity.SinglePlayer,
	"notduel": entity.Tournament, "notctf": entity.CaptureTheFlag,
}

// keysOf returns the text of [entity.Entity.Keys]. The model is left out, because the map
// compiler numbers models in whatever order the editor saved them.
func keysOf(e bsp.Entity) string {
	const longest = 256
	var texts []string
	// Where a key is given twice, the order of the two matters to the game.
	for _, p := range slices.SortedStableFunc(slices.Values(e.Pairs), func(a, b bsp.Pair) int { return strings.Compare(a.Key, b.Key) }) {
		if p.Key != "classname" && p.Key != "origin" && (p.Key != "model" || !strings.HasPrefix(p.Value, "*")) {
			texts = append(texts, p.Key+"="+p.Value)
		}
	}
	text := strings.Join(texts, entity.KeySeparator)
	if len(text) > longest {
		return fmt.Sprintf("%.*s…%s", longest, text, digestOf(text))
	}
	return text
}

func digestOf(text string) string { return fmt.Sprintf("%.6x", sha256.Sum256([]byte(text))) }

// OtherEntities returns a short digest for each class that [Landmarks] leaves out. It changes
// if any entity of the class is added, removed, moved or resized, or has a key changed. It
// does not depend on their order.
func OtherEntities(m *bsp.Map) map[string]string {
	texts := map[string][]string{}
	for _, e := range m.Entities {
		if KindOf(e) == "" {
			bounds, _ := ShapeOf(m, e)
			texts[e.Class] = append(texts[e.Class], fmt.Sprint(e.Origin(), bounds, keysOf(e)))
		}
	}
	digests := map[string]string{}
	for class, list := range texts {
		slices.Sort(list)
		digests[class] = digestOf(strings.Join(list, "\x00"))
	}
	return digests
}
