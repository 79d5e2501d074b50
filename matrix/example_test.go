package matrix_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/matrix"
)

func Example() {
	m, err := matrix.Open("../testdata/arena-square.sgm")
	if err != nil {
		log.Fatal(err)
	}
	courtyard, hall := mgl32.Vec3{-300, 0, 24}, mgl32.Vec3{-720, 0, 24}
	fmt.Println("door open:", m.Sees(courtyard, hall, nil))

	var closed matrix.DoorSet
	if door, found := m.DoorOfModel(1); found { // the entity has model "*1"
		closed.Add(door)
	}
	fmt.Println("door closed:", m.Sees(courtyard, hall, &closed))
	// Output:
	// door open: true
	// door closed: false
}
