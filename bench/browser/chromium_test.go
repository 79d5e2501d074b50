package browser_test

import (
	"context"
	"encoding/json"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// chromium drives the shared tab of Chromium, which is that of a context.
type chromium struct{}

func (chromium) navigate(ctx context.Context, address string) error {
	return chromedp.Do(ctx, chromedp.Navigate(address))
}

func (chromium) resize(ctx context.Context, width, height int64, isPhone bool) error {
	if isPhone {
		return chromedp.Do(ctx, chromedp.EmulateViewport(width, height, chromedp.EmulateMobile, chromedp.EmulateTouch))
	}
	return chromedp.Do(ctx, chromedp.EmulateViewport(width, height))
}

func (chromium) evaluate(ctx context.Context, script string) ([]byte, error) {
	value, err := chromedp.Run(ctx, chromedp.Evaluate[any](script, chromedp.EvalAwaitPromise))
	if err != nil {
		return nil, err
	}
	return json.Marshal(value)
}

func (chromium) press(ctx context.Context, key rune, modifiers ...chromedp.Modifier) error {
	return chromedp.Do(ctx, chromedp.KeyEvent(string(key), chromedp.KeyModifiers(modifiers...)))
}

func (chromium) click(ctx context.Context, x, y float64) error {
	return chromedp.Do(ctx, chromedp.MouseClickXY(x, y))
}

func (c chromium) tap(ctx context.Context, x, y float64) error {
	touchClock = max(touchClock+1, float64(time.Now().UnixMilli())/1000)
	if err := c.touch(ctx, input.DispatchTouchEventTypeTouchStart, [2]float64{x, y}); err != nil {
		return err
	}
	return c.touch(ctx, input.DispatchTouchEventTypeTouchEnd)
}

// touchClock is the time of the last touch, in seconds since 1970.
var touchClock = float64(time.Now().Unix())

// touch sends one event for some fingers, each an x and a y.
func (chromium) touch(ctx context.Context, kind input.DispatchTouchEventType, fingers ...[2]float64) error {
	event := input.DispatchTouchEventParams{Type: kind, TouchPoints: []*input.TouchPoint{}}
	for i, at := range fingers {
		event.TouchPoints = append(event.TouchPoints, &input.TouchPoint{X: at[0], Y: at[1], ID: new(float64(i))})
	}
	// The events carry their own clock, or a busy machine would turn a tap into a long press.
	touchClock += 0.02
	event.Timestamp = input.TimeSinceEpoch(touchClock)
	_, err := chromedp.Call(ctx, input.DispatchTouchEvent, event)
	return err
}

// do and touch are for what only the tests in Chromium need, such as drags and pinches.

func (b browser) do(actions ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	b.must(chromedp.Do(b.ctx, actions...))
}

func (b browser) touch(kind input.DispatchTouchEventType, fingers ...[2]float64) {
	b.Helper()
	b.must(chromium{}.touch(b.ctx, kind, fingers...))
}
