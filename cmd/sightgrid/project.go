package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/inputs"
	"github.com/sightgrid/sightgrid/internal/config"
	"github.com/sightgrid/sightgrid/internal/say"
)

// project gives a command its maps, and each map its options: the defaults, then
// the tables of sightgrid.toml that apply to the map, then the command line.
type project struct {
	inputs.Finder
	words inputs.Words

	flags      *pflag.FlagSet // compile's, of which the command has some
	configPath string
	mapName    string // see addMapFlag

	file     *config.File
	byTables map[string]*options
}

// newProject gives a command --config, and those of compile's flags that have
// these names. A name that ends in "-" is a prefix, and no name at all means every flag.
func newProject(cmd *cobra.Command, names ...string) *project {
	p := &project{byTables: map[string]*options{}}
	p.GameOf = func(mapName string) inputs.Game {
		o := p.optionsOf(mapName)
		return inputs.Game{Profile: o.Compile.Profile, Dirs: o.games}
	}
	_, p.flags = newOptions()
	cmd.Flags().SortFlags = false
	cmd.Flags().StringVar(&p.configPath, "config", "", "read options from this `FILE` (default: "+config.Name+", here or in a folder above)")
	p.flags.VisitAll(func(flag *pflag.Flag) {
		if len(names) == 0 || slices.ContainsFunc(names, func(name string) bool {
			return name == flag.Name || strings.HasSuffix(name, "-") && strings.HasPrefix(flag.Name, name)
		}) {
			cmd.Flags().AddFlag(flag)
		}
	})
	return p
}

// addMapFlag adds the --map of a command that takes one path, for [project.findAt].
func (p *project) addMapFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&p.mapName, "map", "", "the `NAME` of the map, in an archive or folder that has several")
}

// open reads sightgrid.toml, and must be called before any method that needs options.
// It refuses, as wrong usage, any flag or table with which no map would compile.
func (p *project) open(cmd *cobra.Command) (err error) {
	// An empty value, as from an unset variable, must not fall back on another file.
	if cmd.Flags().Changed("config") && p.configPath == "" {
		return usageErrorf("--config needs a file")
	}
	if p.file, err = config.Read(p.configPath); err != nil {
		return usageError{err}
	}
	general := p.file.For("")
	for _, table := range p.file.Tables {
		o, err := p.under(append(slices.Clip(general), table))
		if err != nil {
			return usageError{err}
		}
		if err := o.validate(); err != nil {
			if alone, _ := p.under(nil); alone.validate() == nil {
				return usageErrorf("%s: %w", p.file.Where(table), err)
			}
			return usageError{err}
		}
	}
	if err := p.optionsOf("").validate(); err != nil {
		return usageError{err}
	}
	return nil
}

// under returns the options that some tables and then the command line give.
func (p *project) under(tables []config.Table) (o *options, err error) {
	o, flags := newOptions()
	for _, table := range tables {
		if err := p.file.Apply(table, flags); err != nil {
			return nil, err
		}
	}
	p.flags.VisitAll(func(given *pflag.Flag) {
		if !given.Changed {
			return
		}
		flag := flags.Lookup(given.Name)
		if list, isList := given.Value.(pflag.SliceValue); isList {
			err = errors.Join(err, flag.Value.(pflag.SliceValue).Replace(list.GetSlice()))
		} else {
			err = errors.Join(err, flags.Set(given.Name, given.Value.String()))
		}
	})
	return o, err
}

// optionsOf returns the options of the maps with a name, or for "" those of the whole run.
func (p *project) optionsOf(mapName string) *options {
	tables, key := p.file.For(mapName), ""
	for _, table := range tables {
		key += table.Pattern + "\x00"
	}
	if p.byTables[key] == nil {
		p.byTables[key], _ = p.under(tables) // open has tried every table
	}
	return p.byTables[key]
}

// hasOptions reports whether a file or a flag says how matrices are to be compiled.
func (p *project) hasOptions() bool { return p.file.Path != "" || p.hasCompileFlags() }

func (p *project) hasCompileFlags() (given bool) {
	p.flags.VisitAll(func(flag *pflag.Flag) { given = given || flag.Changed && flag.Name != "game" })
	return given
}

// findAll finds the maps of a command that takes inputs as compile does.
func (p *project) findAll(paths []string) inputs.Maps {
	found := p.Maps(paths, p.optionsOf("").maps)
	if unmatched := p.file.Unmatched(namesOf(found.All)); len(unmatched) > 0 && len(found.All) > 0 {
		found.Warnings = append(found.Warnings, fmt.Sprintf("%s: none of these maps matches %s", p.file.Path, say.Quoted(unmatched)))
	}
	return found
}

// findAt lists the maps at path, or those of them that --map names. There is at least one.
func (p *project) findAt(path string) ([]*bsp.Source, error) {
	found := p.Maps([]string{path}, slices.DeleteFunc([]string{p.mapName}, func(name string) bool { return name == "" }))
	return found.Picked, errors.Join(found.Problems...)
}

// load reads the one map at path.
func (p *project) load(path string) (*bsp.Map, error) {
	sources, err := p.findAt(path)
	if err != nil {
		return nil, err
	}
	return bsp.LoadOnly(path, sources)
}

func namesOf(sources []*bsp.Source) []string {
	names := make([]string, len(sources))
	for i, source := range sources {
		names[i] = source.Name
	}
	return names
}

// warnOfMap prints what was amiss in reading a map from path.
func warnOfMap(cmd *cobra.Command, path string, m *bsp.Map, further []string) {
	for _, warning := range slices.Concat(m.Warnings, further) {
		warn(cmd, path+": "+warning)
	}
	warn(cmd, m.ScriptFlaws...)
}
