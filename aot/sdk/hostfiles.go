package sdk

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/tailscale/hujson"
)

// readJSON decodes one of the host's files, which may have comments, and reports whether it exists.
func readJSON(path string, into any) (bool, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	if data, err = hujson.Standardize(bytes.TrimPrefix(data, []byte("\uFEFF"))); err == nil {
		err = json.Unmarshal(data, into)
	}
	if err != nil {
		return false, fmt.Errorf("%s is damaged: %w; build the program again", path, err)
	}
	return true, nil
}

// readRuntimeConfig checks the frameworks that a runtimeconfig.json asks for, and returns its properties.
func readRuntimeConfig(path string) (map[string]string, error) {
	type framework struct{ Name, Version string }
	var config struct {
		RuntimeOptions struct {
			Framework                      framework
			Frameworks, IncludedFrameworks []framework
			ConfigProperties               map[string]json.RawMessage
		}
	}
	if _, err := readJSON(path, &config); err != nil {
		return nil, err
	}
	options := config.RuntimeOptions
	for _, needed := range slices.Concat([]framework{options.Framework}, options.Frameworks, options.IncludedFrameworks) {
		if needed.Name != "" && needed.Name != frameworkName {
			return nil, fmt.Errorf("%s asks for the shared framework %s, and Redline has only %s: remove that framework reference",
				path, needed.Name, frameworkName)
		}
		var major int
		if _, err := fmt.Sscanf(needed.Version, "%d", &major); err == nil && major > dotnetMajor {
			return nil, newerError(path, major)
		}
	}
	properties := make(map[string]string)
	for name, raw := range options.ConfigProperties {
		var text string
		if json.Unmarshal(raw, &text) != nil {
			text = string(raw) // a number or truth value
		}
		properties[name] = text
	}
	return properties, nil
}

// A library is a package or project in a deps.json, with its assets by path.
type library struct{ Runtime, RuntimeTargets map[string]asset }

type asset struct{ RID, AssetType, LocalPath string }

// applicationAssemblies returns the assemblies that a deps.json lists and that
// exist. Where there is no deps.json, they are all those in its folder.
func applicationAssemblies(depsPath string) ([]string, error) {
	folder := filepath.Dir(depsPath)
	var deps struct {
		RuntimeTarget struct{ Name string }
		Targets       map[string]map[string]library
	}
	if exists, err := readJSON(depsPath, &deps); err != nil {
		return nil, err
	} else if !exists {
		return filesIn(folder, ".dll", ".exe")
	}
	var paths []string
	libraries := deps.Targets[deps.RuntimeTarget.Name]
	for _, name := range slices.Sorted(maps.Keys(libraries)) {
		for _, relative := range libraries[name].assemblies() {
			if assembly := filepath.Join(folder, relative); isFile(assembly) {
				paths = append(paths, assembly)
			}
		}
	}
	return paths, nil
}

// assemblies returns the library's files for the most specific runtime
// identifier that suits linux-x64, or else its portable ones.
func (l library) assemblies() []string {
	var paths []string
	for _, rid := range []string{"linux-x64", "linux", "unix-x64", "unix", "any"} {
		for name, asset := range l.RuntimeTargets {
			if asset.RID == rid && asset.AssetType == "runtime" {
				paths = append(paths, cmp.Or(asset.LocalPath, name))
			}
		}
		if paths != nil {
			return slices.Sorted(slices.Values(paths))
		}
	}
	for name, asset := range l.Runtime {
		paths = append(paths, cmp.Or(asset.LocalPath, path.Base(name)))
	}
	return slices.Sorted(slices.Values(paths))
}
