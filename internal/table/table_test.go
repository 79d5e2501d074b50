package table_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"math"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/sightgrid/sightgrid/internal/table"
)

var schema = table.Schema{Columns: []table.Column{{Name: "x"}, {Name: "y"}}, HeaderOptional: true}

func readAll(in io.Reader) (rows [][2]float64, err error) {
	r, err := table.NewReader("t.csv", in, schema)
	if err != nil {
		return nil, err
	}
	for r.Next() {
		rows = append(rows, [2]float64{r.Float(0), r.Float(1)})
	}
	return rows, r.Err()
}

const clean = "x,y\n1.5,-2\n3,1234.25\n"

func gzippedClean() string {
	var file bytes.Buffer
	w := gzip.NewWriter(&file)
	_, _ = io.WriteString(w, clean)
	_ = w.Close()
	return file.String()
}

func TestTablesAsPeopleSaveThemReadLikeACleanOne(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, text := range map[string]string{
		"clean":               clean,
		"gzip":                gzippedClean(),
		"UTF-16":              utf16,
		"byte-order mark":     "\uFEFF" + clean,
		"Windows line ends":   strings.ReplaceAll(clean, "\n", "\r\n"),
		"old Mac line ends":   strings.ReplaceAll(clean, "\n", "\r"),
		"tabs":                "x\tnote\ty\n1.5\t\t-2\n3\t\t1234.25",
		"spaces":              "  x    y\n1.5   -2\n  3 1234.25\n",
		"semicolons":          strings.ReplaceAll(clean, ",", ";"),
		"decimal commas":      "x;y\n1,5;-2\n3;1234,25\n",
		"titles":              "My \"best\" lines,\n,\n# made today\nsep=,\n" + clean,
		"header in a comment": "# " + clean,
		"no header":           "\n# made today\n1.5,-2,extra\n3,1234.25\n",
		"order and case":      "Note, Y , X\n\"a,\nb\", -2, 1.5\n,\"1234.25\",3e0,\n",
		"empty rows":          "x,y\n\n1.5,-2\n  \n,\n3,1234.25\n,,,\n",
	} {
		for _, in := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			if rows, err := readAll(in); err != nil || !reflect.DeepEqual(rows, [][2]float64{{1.5, -2}, {3, 1234.25}}) {
				t.Errorf("%s: got %v, %v", name, rows, err)
			}
		}
	}
}

func TestABadTableIsRefusedWithItsLineAndCause(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"", "the input is empty"},
		{"x,z\n1,2\n", "found no header row with the columns y"},
		{"#DIV/0!,2\n3,4\n", "is not 2 numbers"},
		{"x;y\n-1.152;896\n", `line 2: the point in "-1.152" may be`},
		{"1,oops\n3,4\n", `line 1, "1,oops", is not 2 numbers`}, // not a title: that would drop a row
		{"x,y,X\n", "line 1: two columns are called x"},
		{"title\r\nx,y\r\n\r\n1,n/a\r\n", `line 4: y is "n/a"`},
		{"1,2\n3\n", "line 2: y has no value"},
		{"x,y\nNaN,1\n", `line 2: x is "NaN"`},
		{"x,y\n1e39,1\n", `line 2: x is "1e39"`},
		{"x,y\n1,234.5,6\n", "line 2: 3 fields, but the header has 2"},
		{"x,y\n\"1,234\",6\n", `line 2: x is "1,234"`},
		{"x;y\n1.000;2\n1,5;2\n", `line 3: x is "1,5"`},
		{"x,y\n1,2\n\"3,4\n5,6\n", "line 3: extraneous or missing"},
		{gzippedClean()[:len(gzippedClean())-4], "unexpected EOF"},
		{strings.Repeat("1", 2<<20), "a row is longer than"},
		{"x,y\n\"" + strings.Repeat("1,2\n", 1<<19), "a row is longer than"},
	} {
		if _, err := readAll(strings.NewReader(c.text)); err == nil || !strings.HasPrefix(err.Error(), "t.csv: ") || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.30q: got %v, want %q", c.text, err, c.want)
		}
	}
}

func TestWholeNumbersAndFlagsAreExact(t *testing.T) {
	columns := []table.Column{{Name: "n"}, {Name: "is_on"}, {Name: "absent", Optional: true}}
	r, err := table.NewReader("t.csv", strings.NewReader("n,Is On\n18446744073709551615,TRUE\n12.0,0.0\n1.5,1\n"), table.Schema{Columns: columns})
	if err != nil || !r.Has(1) || r.Has(2) {
		t.Fatal(err)
	}
	var got []any
	for r.Next() {
		got = append(got, r.Uint(0), r.Bool(1))
	}
	if want := []any{uint64(math.MaxUint64), true, uint64(12), false}; !reflect.DeepEqual(got[:4], want) || r.Err() == nil {
		t.Errorf("got %v, %v; want %v and an error", got, r.Err(), want)
	}
}

func FuzzReader(f *testing.F) {
	for _, seed := range []string{clean, gzippedClean(), "1;2\r3,5;4", "\xff\xfex\x00,\x00y\x00", "t\n# x y\n\"1\" 2\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		rows, _ := readAll(strings.NewReader(text))
		for _, row := range rows {
			if sum := row[0] + row[1]; math.IsNaN(sum) || math.IsInf(sum, 0) {
				t.Errorf("read %v", row)
			}
		}
	})
}
