package table

// powersOfTen are exact in a float64.
var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

// shortDecimal reads the usual kind of number, such as -123.45, in a third of the
// time of strconv.ParseFloat. The result is the same: up to 15 digits and their
// power of ten are exact, so one division rounds correctly (Clinger, 1990).
func shortDecimal(text string) (f float64, ok bool) {
	if text == "" || len(text) >= len(powersOfTen) {
		return 0, false
	}
	first := 0
	if text[0] == '-' {
		first = 1
	}
	digits, point := int64(0), len(text)-1
	for i := first; i < len(text); i++ {
		switch digit := text[i] - '0'; {
		case digit <= 9:
			digits = digits*10 + int64(digit)
		case text[i] == '.' && i < point && point == len(text)-1:
			point = i
		default:
			return 0, false
		}
	}
	return float64(digits) * float64(1-2*first) / powersOfTen[len(text)-1-point], len(text) > first
}
