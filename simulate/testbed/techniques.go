package testbed

import (
	"fmt"
	"strings"
)

// An Arm is one replay's choice of techniques. Radios sleep in every arm.
type Arm struct {
	Name      string
	Reckoning bool // dead reckoning and smoothing
	Blinking  bool // feedback on a shot before its outcome
	Copies    int  // of each shot and outcome; 0 adapts to the loss
	Grouping  bool // a frame's messages share datagrams
	Selective bool // a phone hears only of the players it may soon see
}

// The arms that every report has.
const (
	baseline = "none"
	combined = "all"
)

// Techniques returns the names that [ParseArm] can join.
func Techniques() []string {
	return []string{"reckoning", "blinking", "duplicates", "triplicates", "adaptive", "grouping", "selective"}
}

// ParseArm reads "none", "all", or techniques joined by "+". Of two that set
// the number of copies, the later wins.
func ParseArm(text string) (Arm, error) {
	arm := Arm{Name: strings.ToLower(strings.Join(strings.Fields(text), "")), Copies: 1}
	for name := range strings.SplitSeq(arm.Name, "+") {
		switch name {
		case baseline:
		case combined:
			arm.Reckoning, arm.Blinking, arm.Copies, arm.Grouping, arm.Selective = true, true, 0, true, true
		case "reckoning":
			arm.Reckoning = true
		case "blinking":
			arm.Blinking = true
		case "duplicates":
			arm.Copies = 2
		case "triplicates":
			arm.Copies = 3
		case "adaptive":
			arm.Copies = 0
		case "grouping":
			arm.Grouping = true
		case "selective":
			arm.Selective = true
		default:
			return Arm{}, fmt.Errorf("unknown technique %q: join any of %s with +", name, strings.Join(Techniques(), ", "))
		}
	}
	return arm, nil
}
