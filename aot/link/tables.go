package link

import (
	"github.com/redline/redline/ehtable"
	"github.com/redline/redline/ehtable/encode"
	"github.com/redline/redline/ir"
)

// ExceptionTable names the kernel's ehtable.Table, which the linker defines.
const ExceptionTable = "unwind.Table"

// buildExceptionTables derives the index from the final addresses of code.
func (l *linker) buildExceptionTables() *encode.Tables {
	table := l.byName[ExceptionTable]
	if table == nil {
		return nil
	}
	var methods []encode.Placed
	for _, p := range l.sections[Text].members {
		method := p.object.Method
		if method == nil {
			method = &encode.Method{Name: p.object.Symbol.Name, Code: ehtable.Range{End: ehtable.Address(p.object.size())}}
		}
		methods = append(methods, encode.Placed{Method: method, Address: ehtable.Address(p.address)})
	}
	tables := encode.Build(methods)

	image, object := tables.Image(), table.object
	object.Bytes, object.Size = image.Bytes, len(image.Bytes)
	for _, pointer := range image.Pointers {
		object.PutAddress(pointer.Offset, Absolute64, object.Symbol, int64(pointer.Target))
	}
	for _, reference := range image.References {
		object.PutAddress(reference.Offset, Absolute32, reference.Symbol.(*ir.Symbol), 0)
	}
	return tables
}
