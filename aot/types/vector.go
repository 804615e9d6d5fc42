package types

import "github.com/redline/redline/aot/metadata"

// The kinds of Scalar that are a whole vector register. No signature has them.
const (
	Vector128Kind metadata.ElementType = 0x70 + iota
	Vector256Kind
)

// VectorKind returns the kind of the one Scalar that a vector type is, or zero.
// Vector<T> has 256 bits, as .NET gives it on a processor with AVX2.
func (t *Type) VectorKind() metadata.ElementType {
	if t.Definition == nil || t.Definition.Assembly != t.system.CoreLib {
		return 0
	}
	switch t.Definition.FullName {
	case "System.Runtime.Intrinsics.Vector128`1", "System.Numerics.Vector4":
		return Vector128Kind
	case "System.Runtime.Intrinsics.Vector256`1", "System.Numerics.Vector`1":
		return Vector256Kind
	}
	return 0
}
