package viewer

import (
	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/internal/draw/plan"
)

// landmark is a [plan.Landmark] as the page labels it.
type landmark struct {
	plan.Landmark
	// Letters pair a teleporter with its exit. On the page, a number is always a player.
	Letters string `json:"letters,omitempty"`
	// Title is what the Go box knows it by, besides its class.
	Title string `json:"title,omitempty"`
}

func landmarksOf(p *plan.Plan, entities []entity.Entity) []landmark {
	marks, exits := []landmark{}, map[string]string{}
	for _, from := range p.Landmarks(entities) {
		mark := landmark{Landmark: from, Title: from.Entity.Name}
		mark.At[2] = float32(whole(mark.At[2]))
		switch mark.Kind {
		case plan.Pad:
			mark.Title = "jump pad"
		case plan.Teleporter, plan.TeleporterExit:
			if exits[from.Name] == "" {
				exits[from.Name] = letters(len(exits))
			}
			mark.Letters = exits[from.Name]
			mark.Title = "teleporter " + mark.Letters
			if mark.Kind == plan.TeleporterExit {
				mark.Title = "exit " + mark.Letters
			}
		}
		marks = append(marks, mark)
	}
	return marks
}

// letters counts A to Z and then AA, AB and so on. It skips I and O, which look like digits.
func letters(n int) string {
	const alphabet = "ABCDEFGHJKLMNPQRSTUVWXYZ"
	last := alphabet[n%len(alphabet):][:1]
	if n < len(alphabet) {
		return last
	}
	return letters(n/len(alphabet)-1) + last
}
