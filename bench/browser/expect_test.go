package browser_test

import (
	"slices"
	"strings"
)

// expectText checks that an element has some words in it.
func (b browser) expectText(selector, want string) {
	b.Helper()
	if got := b.text(selector); !strings.Contains(got, want) {
		b.Errorf("%s says %q, want %q in it", selector, got, want)
	}
}

// expectAnswer is expectText for words that must also be on the screen, without scrolling.
func (b browser) expectAnswer(selector, want string) {
	b.Helper()
	b.expectText(selector, want)
	if !evaluate[bool](b, `{
		const e = document.querySelector(%q), lines = [...e.getClientRects()];
		const shows = ({ x, top, bottom }) => [top + 3, bottom - 3].every((y) => e.contains(document.elementFromPoint(x + 2, y)));
		lines.length > 0 && lines.every(shows)
	}`, selector) {
		b.Errorf("%s is not all on the screen: %q", selector, b.text(selector))
	}
}

// expectOnScreen checks that all of a control shows, without scrolling.
func (b browser) expectOnScreen(selector string) {
	b.Helper()
	if !evaluate[bool](b, `{
		const e = document.querySelector(%q), { left, right, top, bottom, width, height } = e.getBoundingClientRect();
		const [x, y] = [left + width / 2, top + height / 2];
		[[left + 2, y], [right - 2, y], [x, top + 2], [x, bottom - 2]].every((at) => e.contains(document.elementFromPoint(...at)))
	}`, selector) {
		b.Errorf("%s is not all on the screen", selector)
	}
}

// expectStatuses goes to a frame, and checks that the first players have the colours which the legend
// gives to some labels: on their chips, and along their lanes. No other label may share those colours.
func (b browser) expectStatuses(frame int, labels ...string) {
	b.Helper()
	b.set("time", "value", frame)
	for player, want := range labels {
		got := evaluate[[2]string](b, `{
			const { timeline, frame } = viewer.playback, copy = new OffscreenCanvas(1, 1).getContext("2d");
			const [x, y] = timeline.pointOf(frame.time, %d);
			copy.drawImage(timeline.canvas, -Math.floor(x + 2), -Math.floor(y));
			const lane = "rgb(" + copy.getImageData(0, 0, 1, 1).data.slice(0, 3).join(", ") + ")";
			const colourOf = (e) => getComputedStyle(e).backgroundColor;
			const labelsOf = (colour) => [...document.getElementById("statuses").children].filter((e) => colourOf(e.firstChild) === colour);
			[colourOf(document.querySelector(%q)), lane].map((colour) => labelsOf(colour).map((e) => e.textContent).join(" or "))
		}`, player, chip(player))
		if got != [2]string{want, want} {
			b.Errorf("in frame %d, the legend calls player %d's chip %q and their lane %q, want %q", frame, player, got[0], got[1], want)
		}
	}
}

// expect checks a condition in the page, and says what is wrong if it is false.
func (b browser) expect(condition, wrong string) {
	b.Helper()
	if !evaluate[bool](b, "Boolean(%s)", condition) {
		b.Error(wrong)
	}
}

// expectHeights checks the range of heights that the map shows.
func (b browser) expectHeights(low, high string) {
	b.Helper()
	if from, to := b.text("#low-value"), b.text("#high-value"); from != low || to != high {
		b.Errorf("the map shows heights from %s to %s, want %s to %s", from, to, low, high)
	}
}

// colourAt returns the colour of the map's marks at a point, which a script gives. It is ""
// where they are not opaque.
func (b browser) colourAt(point string) string {
	b.Helper()
	return evaluate[string](b, `{
		const [x, y] = %s, copy = new OffscreenCanvas(1, 1).getContext("2d");
		copy.drawImage(document.getElementById("marks"), -Math.floor(x), -Math.floor(y));
		const [r, g, b, alpha] = copy.getImageData(0, 0, 1, 1).data;
		alpha < 255 ? "" : "#" + [r, g, b].map((byte) => byte.toString(16).padStart(2, "0")).join("")
	}`, point)
}

// wordsOn returns the texts that a canvas is given while a user does something.
func (b browser) wordsOn(canvas string, act func()) []string {
	b.Helper()
	evaluate[bool](b, `{
		const context = document.getElementById(%q).getContext("2d");
		globalThis.words = new Set();
		context.fillText = (text, ...at) => { words.add(String(text)); CanvasRenderingContext2D.prototype.fillText.call(context, text, ...at) };
		true
	}`, canvas)
	act()
	return evaluate[[]string](b, "[...words]")
}

// expectWords checks that a canvas is given some texts while a user does something.
func (b browser) expectWords(canvas string, act func(), want ...string) {
	b.Helper()
	got := b.wordsOn(canvas, act)
	for _, text := range want {
		if !slices.Contains(got, text) {
			b.Errorf("#%s shows %q, want %q among them", canvas, got, text)
		}
	}
}
