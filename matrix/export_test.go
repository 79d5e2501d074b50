package matrix

import "github.com/sightgrid/sightgrid/internal/prover"

// AssortedScenery has a record of each kind, for a file with two doors.
var AssortedScenery = assortedScenery

// SceneryOf returns the scenery of a whole file that has some, as the reader finds it.
func SceneryOf(file []byte) (*prover.Scenery, error) {
	c, err := parseContainer(file)
	if err != nil {
		return nil, err
	}
	content, err := decompress(c.scenery, maxSceneryBytes)
	if err != nil {
		return nil, err
	}
	return decodeScenery(content, MaxDoors)
}
