# Judges a recording's sleeps by the engine's own sight lines.
#   awk -f score.awk TRACE.csv DECISIONS.csv
BEGIN { FS = ","; row_ms = 100 }

FNR == 1 {
	for (i = 1; i <= NF; i++) column[$i] = i
	next
}

# The trace. Rows are keyed by the player and the beat of their time.
NR == FNR {
	row = $column["player"] SUBSEP beat($column["time_ms"])
	sees_eye[row] = $column["sees_eye"] != 0
	sees_body[row] = $column["sees_body"] != 0
	played += row_ms
	end = $column["time_ms"] + row_ms
	next
}

# A sleep, cut at the end of the trace.
{
	player = $column["player"]
	start = $column["time_ms"]
	wake = min(start + $column["sleep_ms"], end)
	last = beat(min(wake, end - row_ms))
	met = 0
	for (b = beat(start) + 1; b <= last; b++) met = met || sees_body[player, b]
	slept += wake - start
	if (sees_eye[player, last]) woke_in_sight += wake - start
	if (met) slept_in_sight += wake - start
}

END {
	printf "saved            %6.2f%%\n", played ? 100 * slept / played : 0
	printf "accuracy         %6.2f%%\n", slept ? 100 - 100 * woke_in_sight / slept : 100
	printf "strict accuracy  %6.2f%%\n", slept ? 100 - 100 * slept_in_sight / slept : 100
}

function beat(ms) { return int(ms / row_ms + 0.5) }
function min(a, b) { return a < b ? a : b }
