// The greatest value that something has had lately, which is taken as a sign of what it may do next.
#ifndef PEAK_H
#define PEAK_H

// Time is cut into periods, and a value counts until the end of the period after its own.
enum { PEAK_PERIOD_MS = 2000 };

// All zeroes is a peak of 0.
typedef struct {
	int period;
	int in_period, before;
} Peak;

static inline void peak_note(Peak *peak, int now, int value) {
	if (now / PEAK_PERIOD_MS != peak->period) *peak = (Peak){.period = now / PEAK_PERIOD_MS, .before = peak->in_period};
	if (value > peak->in_period) peak->in_period = value;
}

static inline int peak_value(const Peak *peak) {
	return peak->in_period > peak->before ? peak->in_period : peak->before;
}

#endif
