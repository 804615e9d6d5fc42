package cil

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
)

// resourceString expands SR.GetResourceString, through which each framework
// assembly gets its messages. The key is nearly always a literal, so an image
// holds only the messages that it can show.
func resourceString(e *emitter, m *types.Method, args []operand) (operand, bool) {
	texts := e.strings(m.Owner.Assembly)
	if key, ok := originOf[symbols.Literal](args[0].value); ok {
		if text, found := texts[key.String()]; found {
			return e.literal(text), true
		}
		return args[len(args)-1], true
	}
	var table strings.Builder
	for _, key := range slices.Sorted(maps.Keys(texts)) {
		table.WriteString(key + "\x00" + texts[key] + "\x00")
	}
	return e.helper(symbols.FindResource, e.literal(table.String()), args[0]), true
}

func (f *Frontend) strings(assembly *types.Assembly) map[string]string {
	read, _ := f.resources.LoadOrStore(assembly, sync.OnceValue(func() map[string]string {
		file := assembly.File
		for token := range file.Rows(metadata.TableManifestResource).All() {
			if resource := file.ManifestResource(token); strings.HasSuffix(resource.Name, ".resources") {
				texts, err := metadata.StringResources(file.Path, resource.Data)
				if err != nil {
					panic(&metadata.FormatError{Path: file.Path, Reason: err.Error()})
				}
				return texts
			}
		}
		return nil
	}))
	return read.(func() map[string]string)()
}
