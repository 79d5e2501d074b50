package lookahead

import "slices"

// resized returns s with length n, keeping its contents.
func resized[T any](s []T, n int) []T { return slices.Grow(s, max(0, n-len(s)))[:n] }

// resizedAfresh is resized, where anything past the old length starts as the zero value.
func resizedAfresh[T any](s []T, n int) []T {
	known := min(len(s), n)
	s = resized(s, n)
	clear(s[known:])
	return s
}

// with returns s with a value at index i. A negative index changes nothing.
func with[T any](s []T, i int, value T) []T {
	if i >= 0 {
		s = resized(s, max(len(s), i+1))
		s[i] = value
	}
	return s
}

// at returns s[i], or the zero value past the end.
func at[T any](s []T, i int) (value T) {
	if i < len(s) {
		return s[i]
	}
	return value
}
