//go:build cgo

package main

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/testmatrix"
	"github.com/sightgrid/sightgrid/lookahead"
	"github.com/sightgrid/sightgrid/matrix"
)

const width, depth = 60, 4

var bsp = []byte("the bytes of a map")

// corridor is a floor on which cells see up to 12 columns away. A double door,
// of models 3 and 7, stands between columns 29 and 30.
func corridor() testmatrix.Spec {
	return testmatrix.Spec{
		Header: matrix.Header{
			MapName: "corridor", MapSHA256: sha256.Sum256(bsp), Beta: 200 * time.Millisecond, MaxSpeed: 320,
			Doors: []matrix.Door{{Models: []int{3, 7}, SecondsToOpen: 5}},
		},
		Grid:    testmatrix.Floor(grid.Square, width, depth),
		Visible: func(a, b grid.CellID) bool { return max(a%width-b%width, b%width-a%width) <= 12 },
		Hides:   func(_ int, a, b grid.CellID) bool { return a%width < 30 != (b%width < 30) },
	}
}

func openBytes(sgm, bsp []byte) (h handle, code status) {
	code = sightgrid_open_bytes(cBytes(unsafe.SliceData(sgm)), size(len(sgm)), cBytes(unsafe.SliceData(bsp)), size(len(bsp)), &h)
	return h, code
}

func openPath(path string) (h handle, code status) {
	code = sightgrid_open(cText(path), cBytes(&bsp[0]), size(len(bsp)), &h)
	return h, code
}

func cText(text string) *cChar { return (*cChar)(unsafe.Pointer(unsafe.StringData(text + "\x00"))) }

func cBytes(first *byte) *cVoid { return (*cVoid)(unsafe.Pointer(first)) }

func openCorridor(t *testing.T) handle { return openSpec(t, corridor()) }

// openSpec also keeps the test on one thread, as a C caller is.
func openSpec(t *testing.T, spec testmatrix.Spec) handle {
	t.Helper()
	runtime.LockOSThread()
	h, code := openBytes(spec.Encode(t), bsp)
	want(t, code, ok, "")
	t.Cleanup(func() { sightgrid_close(h) })
	return h
}

func want(t *testing.T, got, code status, text string) {
	t.Helper()
	if got != code || !strings.Contains(lastError(), text) {
		t.Fatalf("status %d with last error %q; want %d with %q", got, lastError(), code, text)
	}
}

func toC(v mgl32.Vec3) cVector { return *(*cVector)(unsafe.Pointer(&v)) }

func anywhere(random *rand.Rand) mgl32.Vec3 {
	return mgl32.Vec3{random.Float32() * 64 * width, random.Float32() * 64 * depth, 24 + random.Float32()*60}
}

func TestSightIsTheMatrixsWithDoorsOpenAndClosed(t *testing.T) {
	h, m := openCorridor(t), corridor().Build(t)
	const pairs = 2000
	random := rand.New(rand.NewPCG(1, 1))
	origins := make([]cVector, 2*pairs)
	for i := range origins {
		origins[i] = toC(anywhere(random))
	}
	origins[0] = toC(mgl32.Vec3{float32(math.NaN())})
	places, visible := make([]cPlace, len(origins)), make([]cBool, pairs)
	want(t, sightgrid_locate(h, &origins[0], size(len(origins)), &places[0]), ok, "")

	for _, doors := range []struct {
		models []cInt32
		closed bool
	}{{nil, false}, {[]cInt32{7, 99, 3}, true}, {[]cInt32{3}, false}} {
		want(t, sightgrid_set_closed_doors(h, unsafe.SliceData(doors.models), size(len(doors.models))), ok, "")
		var bits cUint64
		want(t, sightgrid_closed_door_bits(h, &bits), ok, "")
		if bits == 1 != doors.closed {
			t.Fatalf("models %v give door bits %b", doors.models, bits)
		}
		var closed matrix.DoorSet
		if doors.closed {
			closed.Add(matrix.DoorAt(0))
		}
		want(t, sightgrid_visible(h, &places[0], &places[pairs], pairs, &visible[0]), ok, "")
		for i, got := range visible {
			if a, b := vec3(origins[i]), vec3(origins[pairs+i]); bool(got) != m.Sees(a, b, &closed) {
				t.Fatalf("with models %v, %v and %v: visible is %v", doors.models, a, b, got)
			}
		}
	}
}

func TestDecisionsAreThePlannersUnderEachPolicy(t *testing.T) {
	for number, policy := range []lookahead.Policy{lookahead.Predict, lookahead.Paper, lookahead.Static} {
		h := openCorridor(t)
		var options cOptions
		want(t, sightgrid_default_options(cPolicy(number), &options), ok, "")
		options.ignore_teammates, options.sleeps_ms[0], options.min_awake_ms = true, 300, 200
		want(t, sightgrid_set_accuracy(h, 0.95), ok, "")
		want(t, sightgrid_configure(h, &options), ok, "")
		o := lookahead.DefaultOptions(policy)
		o.TargetAccuracy = 0.95
		o.IgnoreTeammates, o.Sleeps[0], o.MinAwake = true, 300*time.Millisecond, 200*time.Millisecond
		planner, err := lookahead.New(corridor().Build(t), o)
		if err != nil {
			t.Fatal(err)
		}

		random, slept := rand.New(rand.NewPCG(2, 2)), 0
		for now := cInt64(0); now < 50_000; now += 100 {
			var players [3]lookahead.Player
			var inC [3]cPlayer
			for i := range players {
				presence, age, team := cPresence([]int{0, 1, 1, 1, 1, 2}[random.IntN(6)]), random.Int32N(100), random.Int32N(3)
				p := lookahead.Player{
					Status: presences[presence], Origin: anywhere(random), Velocity: mgl32.Vec3{random.Float32() * 300},
					Age: duration(cInt32(age)), Team: team, KeepAwake: random.IntN(9) == 0,
				}
				players[i], inC[i] = p, cPlayer{
					presence: presence, origin: toC(p.Origin), velocity: toC(p.Velocity),
					age_ms: cInt32(age), team: cInt32(team), keep_awake: cBool(p.KeepAwake),
				}
			}
			if now%1000 == 0 {
				planner.Leave(1)
				want(t, sightgrid_leave(h, 1), ok, "")
			}
			players[2].MaxSpeed, players[2].MayTeleport = 416, now%3000 == 0
			want(t, sightgrid_set_powers(h, 2, 416, now%3000 == 0), ok, "")
			if now%700 == 0 {
				planner.Wake(0, duration(now))
				planner.ExpectReset(duration(now + 300))
				want(t, cmp.Or(sightgrid_wake(h, 0, now), sightgrid_expect_reset(h, now+300)), ok, "")
			}
			var sleeps [3]cInt32
			want(t, sightgrid_decide(h, now, &inC[0], 3, &sleeps[0]), ok, "")
			for i, sleep := range planner.Decide(duration(now), players[:]) {
				if got, why := explain(t, h, i, 200), planner.Explain(i).String(); duration(sleeps[i]) != sleep || got != why {
					t.Fatalf("%v at %d ms: player %d sleeps %d ms (%s), want %v (%s)", policy, now, i, sleeps[i], got, sleep, why)
				}
				var left cInt32
				var alpha cDouble
				want(t, cmp.Or(sightgrid_remaining(h, cInt32(i), now+30, &left), sightgrid_current_alpha(h, &alpha)), ok, "")
				if duration(left) != planner.RemainingAt(i, duration(now+30)) || float64(alpha) != planner.CurrentAlpha() {
					t.Fatalf("%v at %d ms: player %d has %d ms left, and alpha is %v", policy, now, i, left, alpha)
				}
				slept += min(int(sleep), 1)
			}
		}
		if slept == 0 {
			t.Errorf("nobody slept under %v", policy)
		}
	}
}

func explain(t *testing.T, h handle, player, room int) string {
	t.Helper()
	buffer := bytes.Repeat([]byte{'?'}, room+1)
	want(t, sightgrid_explain(h, cInt32(player), (*cChar)(unsafe.Pointer(&buffer[0])), size(room)), ok, "")
	text, _, terminated := bytes.Cut(buffer, []byte{0})
	if !terminated || buffer[room] != '?' {
		t.Fatalf("%d bytes of room hold %q", room, buffer)
	}
	return string(text)
}

func TestAnExplanationIsCutToFit(t *testing.T) {
	if got := explain(t, openCorridor(t), 5, 4); got != "not" {
		t.Errorf("got %q", got)
	}
}

func TestADecisionAllocatesNothing(t *testing.T) {
	h := openCorridor(t)
	players := []cPlayer{{presence: 1, origin: toC(mgl32.Vec3{32, 32, 24})}, {presence: 1, origin: toC(mgl32.Vec3{3000, 32, 24})}}
	sleeps, now := make([]cInt32, 2), cInt64(0)
	allocations := testing.AllocsPerRun(20, func() {
		now += 5000
		sightgrid_decide(h, now, &players[0], 2, &sleeps[0])
	})
	if allocations > 0 || sleeps[0] == 0 {
		t.Errorf("%v allocations, for sleeps %v", allocations, sleeps)
	}
}

func TestAFileOpensOnlyIfWholeAndForThisMap(t *testing.T) {
	runtime.LockOSThread()
	sgm, path := corridor().Encode(t), filepath.Join(t.TempDir(), "corridor.sgm")
	_, code := openPath(path)
	want(t, code, unreadable, path)

	if err := os.WriteFile(path, sgm, 0o644); err != nil {
		t.Fatal(err)
	}
	h, code := openPath(path)
	want(t, code, ok, "")
	var info cInfo
	want(t, sightgrid_describe(h, &info), ok, "")
	if info != (cInfo{cells: width * depth, doors: 1, max_speed: 320, gravity: 800}) {
		t.Errorf("described as %+v", info)
	}
	want(t, sightgrid_close(h), ok, "")

	want(t, sightgrid_open_without_map(cText(path), &h), ok, "")
	want(t, sightgrid_close(h), ok, "")

	for _, other := range [][]byte{nil, bsp[1:]} {
		_, code = openBytes(sgm, other)
		want(t, code, wrongMap, "corridor")
	}
	for i := range sgm {
		flipped := bytes.Clone(sgm)
		flipped[i] ^= 0x10
		for _, damaged := range [][]byte{sgm[:i], flipped} {
			if h, code := openBytes(damaged, bsp); code != badFile || h != 0 {
				t.Fatalf("damage at byte %d gives handle %d and status %d", i, h, code)
			}
		}
	}
}

func TestABadHandleGivesAnErrorAndTheSafeAnswer(t *testing.T) {
	closed := openCorridor(t)
	want(t, sightgrid_close(closed), ok, "")
	openCorridor(t)
	for _, h := range []handle{0, closed, 0xdeadbeef} {
		var options cOptions
		sightgrid_default_options(0, &options)
		place, visible, sleep, bits := cPlace{count: 1}, cBool(false), cInt32(600), cUint64(1)
		for _, code := range []status{
			sightgrid_describe(h, new(cInfo)), sightgrid_locate(h, new(cVector), 1, &place),
			sightgrid_visible(h, &place, &place, 1, &visible), sightgrid_set_closed_doors(h, nil, 0),
			sightgrid_closed_door_bits(h, &bits), sightgrid_configure(h, &options),
			sightgrid_decide(h, 0, new(cPlayer), 1, &sleep), sightgrid_leave(h, 0),
			sightgrid_explain(h, 0, new(cChar), 1), sightgrid_close(h),
		} {
			want(t, code, badHandle, "is not open")
		}
		if place.count != 0 || !visible || sleep != 0 || bits != 0 {
			t.Errorf("handle %d left place %v, visible %v, sleep %d and doors %b", h, place, visible, sleep, bits)
		}
	}
}

func TestABadArgumentIsNamed(t *testing.T) {
	h := openCorridor(t)
	refused := func(text string, code status) {
		t.Helper()
		want(t, code, badArgument, text)
	}
	refused("path is a null", sightgrid_open(nil, nil, 0, new(handle)))
	refused("sgm is a null", sightgrid_open_bytes(nil, 9, nil, 0, new(handle)))
	refused("bsp is a null", sightgrid_open_bytes(nil, 0, nil, 9, new(handle)))
	refused("handle is a null", sightgrid_open_bytes(nil, 0, nil, 0, nil))
	refused("info is a null", sightgrid_describe(h, nil))
	refused("origins is a null", sightgrid_locate(h, nil, 1, new(cPlace)))
	refused("places is a null", sightgrid_locate(h, new(cVector), 1, nil))
	refused("over the limit", sightgrid_locate(h, new(cVector), ^size(0), new(cPlace)))
	refused("a is a null", sightgrid_visible(h, nil, new(cPlace), 1, new(cBool)))
	refused("b is a null", sightgrid_visible(h, new(cPlace), nil, 1, new(cBool)))
	refused("visible is a null", sightgrid_visible(h, new(cPlace), new(cPlace), 1, nil))
	for _, place := range []cPlace{{count: 5}, {count: -1}, {count: 1, cells: [4]cInt32{-1}}, {count: 2, cells: [4]cInt32{0, width * depth}}} {
		refused("pair 0", sightgrid_visible(h, new(cPlace), &place, 1, new(cBool)))
	}
	refused("models is a null", sightgrid_set_closed_doors(h, nil, 1))
	refused("bits is a null", sightgrid_closed_door_bits(h, nil))
	refused("options is a null", sightgrid_default_options(0, nil))
	refused("no policy 3", sightgrid_default_options(3, new(cOptions)))
	refused("options is a null", sightgrid_configure(h, nil))
	refused("no policy 3", sightgrid_configure(h, &cOptions{policy: 3}))
	refused("sleep_count is 41", sightgrid_configure(h, &cOptions{sleep_count: 41}))
	refused("alpha is 2", sightgrid_configure(h, &cOptions{alpha: 2}))
	refused("players is a null", sightgrid_decide(h, 0, nil, 1, new(cInt32)))
	refused("sleep_ms is a null", sightgrid_decide(h, 0, new(cPlayer), 1, nil))
	refused("presence 7", sightgrid_decide(h, 0, &cPlayer{presence: 7}, 1, new(cInt32)))
	refused("now_ms", sightgrid_decide(h, math.MaxInt64, nil, 0, nil))
	refused("4097 players", sightgrid_decide(h, 0, &make([]cPlayer, 4097)[0], 4097, &make([]cInt32, 4097)[0]))
	refused("accuracy is 99", sightgrid_set_accuracy(h, 99))
	refused("alpha is a null", sightgrid_current_alpha(h, nil))
	refused("player is -1", sightgrid_set_powers(h, -1, 0, false))
	refused("at_ms", sightgrid_expect_reset(h, math.MinInt64))
	refused("sleep_ms is a null", sightgrid_remaining(h, 0, 0, nil))
	refused("text is a null", sightgrid_explain(h, 0, nil, 1))
	refused("no room", sightgrid_explain(h, 0, new(cChar), 0))
}

func TestAPanicBecomesAnErrorAndFreesTheHandle(t *testing.T) {
	h := openCorridor(t)
	want(t, use(h, func(*match) status { panic("oh") }), internal, "oh")
	want(t, sightgrid_leave(h, 0), ok, "")
}

func TestThreadsShareAHandleButNotTheirErrors(t *testing.T) {
	h := openCorridor(t)
	var threads sync.WaitGroup
	for _, text := range []string{"one", "two", "three"} {
		threads.Go(func() {
			runtime.LockOSThread()
			fail(internal, "%s", text)
			for now := range cInt64(200) {
				player := cPlayer{presence: 1, origin: toC(mgl32.Vec3{32, 32, 24})}
				if code := sightgrid_decide(h, now, &player, 1, new(cInt32)); code != ok || lastError() != text {
					t.Errorf("thread %s has status %d and last error %q", text, code, lastError())
				}
			}
		})
	}
	threads.Wait()
}
