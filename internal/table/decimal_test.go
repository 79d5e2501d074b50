package table

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
)

func TestShortDecimalsAreReadAsTheLibraryReadsThem(t *testing.T) {
	const alphabet = "0123456789012345678901234567890123456789..-e"
	random, read := rand.New(rand.NewPCG(1, 1)), 0
	for range 200_000 {
		text := []byte("-")[:random.IntN(2)]
		for range random.IntN(18) {
			text = append(text, alphabet[random.IntN(len(alphabet))])
		}
		got, ok := shortDecimal(string(text))
		if !ok {
			continue
		}
		read++
		if want, err := strconv.ParseFloat(string(text), 64); err != nil || math.Float64bits(got) != math.Float64bits(want) {
			t.Fatalf("%q: got %v, want %v, %v", text, got, want, err)
		}
	}
	if read < 50_000 {
		t.Errorf("only %d numbers took the short way", read)
	}
}
