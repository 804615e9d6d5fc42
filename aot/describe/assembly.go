package describe

import (
	"cmp"
	"crypto/sha1"
	"encoding/hex"
	"fmt"
	"path"
	"slices"
	"unsafe"

	"github.com/redline/redline/aot/cil"
	"github.com/redline/redline/aot/link"
	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
	"github.com/redline/redline/korlib/abi"
)

func (w *World) assembly(symbol *ir.Symbol, assembly *types.Assembly) *link.Object {
	var layout abi.Assembly
	o := link.NewData(symbol, link.ReadOnly, int(unsafe.Sizeof(layout)), wordSize)
	o.PutString(unsafe.Offsetof(layout.FullName), displayName(assembly.File.Assembly()))
	o.PutAddress(unsafe.Offsetof(layout.Record), link.Absolute64, recordOf(w, w.graph.Reflection.Assembly(assembly)), 0)
	o.PutAddress(unsafe.Offsetof(layout.CustomAttributes), link.Absolute64, w.attributesOf(assembly, metadata.AssemblyToken), 0)
	if assembly.IsFramework {
		o.Bytes[unsafe.Offsetof(layout.IsFramework)] = 1
	}
	if !w.graph.Requested(cil.KeepResources) {
		return o
	}
	var rows []metadata.ManifestResource
	for token := range assembly.File.Rows(metadata.TableManifestResource).All() {
		// The framework's messages are folded into its code, and its XML is for trimming tools.
		row := assembly.File.ManifestResource(token)
		if kind := path.Ext(row.Name); !assembly.IsFramework || kind != ".resources" && kind != ".xml" {
			rows = append(rows, row)
		}
	}
	var resource abi.Resource
	at := o.PutSlice(unsafe.Offsetof(layout.Resources), len(rows), unsafe.Sizeof(resource))
	for _, row := range rows {
		o.PutString(at+unsafe.Offsetof(resource.Name), row.Name)
		o.PutString(at+unsafe.Offsetof(resource.Data), string(row.Data))
		at += unsafe.Sizeof(resource)
	}
	return o
}

func displayName(name metadata.AssemblyName) string {
	const tokenSize = 8 // ECMA-335 II.6.3
	token := "null"
	switch {
	case len(name.PublicKey) == tokenSize:
		token = hex.EncodeToString(name.PublicKey)
	case len(name.PublicKey) > 0:
		hash := sha1.Sum(name.PublicKey)
		slices.Reverse(hash[:])
		token = hex.EncodeToString(hash[:tokenSize])
	}
	return fmt.Sprintf("%s, Version=%v, Culture=%s, PublicKeyToken=%s", name.Name, name.Version, cmp.Or(name.Culture, "neutral"), token)
}
