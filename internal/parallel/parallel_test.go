package parallel

import (
	"errors"
	"testing"
)

func TestAllReportsTheFirstFailureInTheList(t *testing.T) {
	first, second, secondFailed := errors.New("first"), errors.New("second"), make(chan bool)
	jobs := []func() error{func() error { <-secondFailed; return first }, func() error { close(secondFailed); return second }}
	if Threads(0) > 1 {
		if err := All(2, jobs...); !errors.Is(err, first) {
			t.Errorf("on two threads: %v", err)
		}
	}
	err := All(1, func() error { return nil }, func() error { return first }, func() error {
		t.Error("a job started after a failure")
		return second
	})
	if !errors.Is(err, first) {
		t.Errorf("on one thread: %v", err)
	}
}
