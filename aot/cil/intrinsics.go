package cil

import (
	"maps"
	"strings"

	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/types"
)

// An intrinsic emits what a call of m means. It may decline, having emitted
// nothing, and the call is then an ordinary one. It also gives the method its
// own body, for callers that reach it through a pointer.
type intrinsic func(e *emitter, m *types.Method, args []operand) (result operand, ok bool)

// intrinsics maps the names of methods, with every overload, to their expansions.
type intrinsics map[string]intrinsic

// intrinsicTable lists the intrinsics of CoreLib and korlib/managed, by type.
func intrinsicTable() map[string]intrinsics {
	table := map[string]intrinsics{}
	for _, part := range []map[string]intrinsics{memoryIntrinsics(), numericIntrinsics(), vectorIntrinsics(), typeIntrinsics(), runtimeIntrinsics(), cultureIntrinsics()} {
		for name, methods := range part {
			if table[name] == nil {
				table[name] = intrinsics{}
			}
			maps.Copy(table[name], methods)
		}
	}
	return table
}

// traits are what every call of a method needs to know of it.
type traits struct {
	expansion     intrinsic
	mayBeConstant bool
}

func (f *Frontend) traitsOf(m *types.Method) *traits {
	return m.Traits.Get(func() any {
		if m.Type.IsArray() {
			return &traits{expansion: arrayAccessor}
		}
		return &traits{f.findExpansion(m), mayBeConstant(f.Body(m).MethodDef)}
	}).(*traits)
}

// expansion returns m's intrinsic, or nil.
func (f *Frontend) expansion(m *types.Method) intrinsic { return f.traitsOf(m).expansion }

func (f *Frontend) findExpansion(m *types.Method) intrinsic {
	owner := m.Owner
	switch assembly := owner.Assembly; {
	case m.ImplFlags&metadata.ImplCodeTypeMask == metadata.ImplRuntime && m.Type.IsDelegate():
		return delegateMethod
	case f.KernelFunction(m.MethodDef) != "":
		return kernelCall
	case m.RVA == 0 && m.HasAttribute(types.CompilerServices, "UnsafeAccessorAttribute"):
		return unsafeAccessor
	case f.Body(m) != m:
		return nil
	case assembly.IsFramework && owner.FullName == "System.SR" && m.Name == "GetResourceString":
		return resourceString
	case assembly == f.Types.CoreLib && isHardwareClass(owner.FullName):
		return f.hardwareIntrinsic(m.MethodDef)
	case assembly == f.Types.CoreLib || assembly == f.Runtime:
		if found := f.intrinsics[owner.FullName][m.Name]; found != nil {
			return found
		}
	}
	return f.featureSwitch(m.MethodDef)
}

func isHardwareClass(name string) bool {
	rest, ok := strings.CutPrefix(name, "System.Runtime.Intrinsics.")
	return ok && strings.Contains(rest, ".")
}

func constantly(value bool) intrinsic {
	return func(e *emitter, _ *types.Method, _ []operand) (operand, bool) { return e.boolean(value), true }
}

// featureSwitch folds the getter of a property that stands for a switch which the configuration sets.
func (f *Frontend) featureSwitch(def *types.MethodDef) intrinsic {
	name, isGetter := strings.CutPrefix(def.Name, "get_")
	if !isGetter || !def.IsStatic() || def.OpenSignature().Result.Kind != metadata.ElementBoolean {
		return nil
	}
	assembly := def.Owner.Assembly
	for property := range assembly.File.Properties(def.Owner.Token).All() {
		if assembly.File.Property(property).Name != name {
			continue
		}
		if arguments, ok := assembly.Attribute(property, "System.Diagnostics.CodeAnalysis", "FeatureSwitchDefinitionAttribute"); ok {
			key, _ := arguments.Fixed[0].(string)
			if value := strings.ToLower(f.switches[key]); value == "true" || value == "false" {
				return constantly(value == "true")
			}
		}
	}
	return nil
}
