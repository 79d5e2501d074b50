package bsp

import (
	"fmt"
	"path/filepath"
	"strings"
)

// Load reads the map at path.
func Load(path, mapName string, gameDirs ...string) (*Map, error) {
	f, err := diskFile(path)
	if err != nil {
		return nil, err
	}
	m, err := read(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), f)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}
