// Package viewer writes a matrix, and perhaps a match played on it, as one HTML
// file that needs no server or network.
//
// Shapes, storeys and every decision of a match are worked out here. The page's
// script, in page/, unpacks plain arrays with the browser's own gzip, looks pairs
// up in them and draws.
package viewer

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/klauspost/compress/gzip"

	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/internal/draw/plan"
	"github.com/sightgrid/sightgrid/internal/review/survey"
	"github.com/sightgrid/sightgrid/matrix"
)

//go:embed page/*.html page/*.css page/*.js
var files embed.FS

// scripts are the page's modules, each after those that it imports.
var scripts = [...]string{
	"dom", "places", "sight", "camera", "floor", "paint", "walls", "pen", "landmarks", "answers", "heights", "search", "findings",
	"sidebar", "keys", "players", "timeline", "roster", "sleep", "fog", "playback", "address", "main",
}

// A Page is a matrix that is ready to be written.
type Page struct {
	model  model
	tiles  *tilePool
	survey *survey.Survey
}

// Map is the map that a matrix was compiled from.
type Map struct {
	Occluders *game.Occluders
	// Path and Flags are how a command names it.
	Path  string
	Flags []string
}

// New returns the page for m, or an error if a browser could not hold it. The
// map, which may be nil, adds the real walls and the places where a player fits.
func New(m *matrix.Matrix, source *Map) (*Page, error) {
	if err := CheckCells(len(m.Grid.Floor())); err != nil {
		return nil, err
	}
	tiles, err := poolTiles(m)
	if err != nil {
		return nil, err
	}
	p, s := plan.New(m.Grid), survey.New(m)
	page := &Page{newModel(s, p, tiles), tiles, s}
	page.model.Los = losCommand(&m.Header, source)
	if source != nil {
		err = page.model.addMap(m, p, source.Occluders)
	}
	return page, err
}

// WriteHTML writes the page.
func (p *Page) WriteHTML(w io.Writer) error {
	style, script := source("style.css"), joinScripts()
	page := strings.NewReplacer(
		"{{policy}}", fmt.Sprintf("default-src 'none'; img-src data:; style-src %s; script-src %s", digest(style), digest(script)),
		"<!--style-->", "<style>"+style+"</style>",
		"<!--script-->", `<script type="module">`+script+"</script>",
	).Replace(source("index.html"))
	before, after, _ := strings.Cut(page, "<!--data-->")

	if _, err := io.WriteString(w, before); err != nil {
		return err
	}
	if err := writePacked(w, "model", func(w io.Writer) error { return json.NewEncoder(w).Encode(p.model) }); err != nil {
		return err
	}
	if err := writePacked(w, "tiles", p.tiles.write); err != nil {
		return err
	}
	_, err := io.WriteString(w, after)
	return err
}

// writePacked writes an element that holds what fill writes, as gzip in base 64.
// No text from a map can end such an element.
func writePacked(w io.Writer, id string, fill func(io.Writer) error) error {
	if _, err := fmt.Fprintf(w, `<script type="application/gzip" id="%s">`, id); err != nil {
		return err
	}
	text := base64.NewEncoder(base64.StdEncoding, w)
	packed := gzip.NewWriter(text)
	if err := fill(packed); err != nil {
		return err
	}
	if err := errors.Join(packed.Close(), text.Close()); err != nil {
		return err
	}
	_, err := io.WriteString(w, "</script>")
	return err
}

// joinScripts makes one module of all, which then need not import each other.
func joinScripts() string {
	var joined strings.Builder
	for _, name := range scripts {
		for line := range strings.Lines(source(name + ".js")) {
			if !strings.HasPrefix(line, "import ") {
				joined.WriteString(line)
			}
		}
	}
	return joined.String()
}

// source returns a file of the page with the line ends that a browser hashes.
func source(name string) string {
	data, err := files.ReadFile("page/" + name)
	if err != nil {
		panic(err) // the files are part of the program
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// digest names a style or script in a Content Security Policy.
func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
