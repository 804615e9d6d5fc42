package tests

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/redline/redline/"

// layers gives, for each folder, the folders outside it that its packages may
// import. The longest folder that holds a package is the one that counts.
var layers = map[string][]string{
	"ir":           {},
	"ehtable":      {},
	"korlib":       {"ehtable"},
	"aot":          {"ir", "ehtable", "korlib/abi"},
	"aot/cultures": {"aot", "ir", "korlib/abi", "korlib/culture"}, // it writes the tables that korlib/culture reads
	"aot/metadata": {},
	"aot/sdk":      {"aot/metadata"},
	"aot/x86":      {"aot/link", "ir", "ehtable", "korlib/abi"},
	"aot/link":     {"ir", "ehtable", "korlib/abi"},
	// Kernel code for the Go front end's tests.
	"aot/gofront/internal": {"korlib"},
	"boot":                 {"aot/x86", "aot/link", "ir", "korlib/abi"},
	"qemu":                 {"korlib/abi"},
}

func TestImportsKeepToTheLayers(t *testing.T) {
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "../...").Output()
	if err != nil {
		t.Fatal(err)
	}
	within := func(path, folder string) bool { return strings.HasPrefix(path+"/", module+folder+"/") }
	checked := 0
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		layer := ""
		for folder := range layers {
			if within(paths[0], folder) && len(folder) > len(layer) {
				layer = folder
			}
		}
		if layer == "" {
			continue
		}
		checked++
		allowed := append([]string{layer}, layers[layer]...)
		for _, imported := range paths[1:] {
			if strings.HasPrefix(imported+"/", module) && !slices.ContainsFunc(allowed, func(folder string) bool { return within(imported, folder) }) {
				t.Errorf("%s imports %s, but may import only %v", paths[0], imported, allowed)
			}
		}
	}
	if checked < len(layers) {
		t.Errorf("go list gave only %d packages in the layers", checked)
	}
}
