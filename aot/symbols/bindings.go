package symbols

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/types"
)

// Bindings are what the attributes in korlib/managed say; see Compiler/Attributes.cs there.
type Bindings struct {
	Runtime *types.Assembly
	// Exports are the methods whose addresses the kernel holds, by variable.
	Exports map[string]*types.Method

	helpers        map[Helper]*types.MethodDef
	imports        map[string]*types.MethodDef
	kernel         map[*types.MethodDef]string
	replacements   map[replaced][]replacement
	all            []replacement
	bodies         sync.Map // of *types.MethodDef, for those that share a name with a replacement
	delegateThunks *types.Definition
}

type replaced struct{ typeName, method string }

type replacement struct {
	replaced
	assembly string // empty for any of the framework's
	body     *types.MethodDef
}

// Bind reads the attributes of the compiled korlib/managed.
func Bind(runtime *types.Assembly) (*Bindings, error) {
	b := &Bindings{
		Runtime:      runtime,
		Exports:      map[string]*types.Method{},
		helpers:      map[Helper]*types.MethodDef{},
		imports:      map[string]*types.MethodDef{},
		kernel:       map[*types.MethodDef]string{},
		replacements: map[replaced][]replacement{},
	}
	file := runtime.File
	for token := range file.Rows(metadata.TableCustomAttribute).All() {
		attribute := file.CustomAttribute(token)
		if attribute.Namespace != types.RuntimeNamespace {
			continue
		}
		argument := ""
		if fixed := file.Arguments(attribute).Fixed; len(fixed) > 0 {
			argument, _ = fixed[0].(string)
		}
		switch {
		case attribute.Parent.Table() == metadata.TableMethodDef:
			b.bindMethod(attribute.Name, argument, attribute.Parent)
		case attribute.Name == "ReplacesTypeAttribute":
			types.Substitute(runtime.System.Core(argument).Definition, runtime.Definition(attribute.Parent))
		}
	}
	b.delegateThunks = runtime.Find(types.RuntimeNamespace + ".DelegateThunks")
	return b, b.checkReplacements()
}

func (b *Bindings) bindMethod(attribute, argument string, token metadata.Token) {
	owner := b.Runtime.Definition(b.Runtime.File.Owner(token))
	def := owner.Methods()[token-owner.Methods()[0].Token]
	switch attribute {
	case "HelperAttribute":
		b.helpers[Helper(def.Name)] = def
	case "ImportAttribute":
		b.imports[argument] = def
	case "KernelAttribute":
		b.kernel[def] = argument
	case "ExportAttribute":
		b.Exports[argument] = owner.Type.Method(def)
	case "ReplaceAttribute":
		r := replacement{replaced: replaced{method: def.Name}, body: def}
		if argument != "" {
			r.method = argument
		}
		if class, ok := owner.Attribute(types.RuntimeNamespace, "ReplacesAttribute"); ok {
			r.typeName, _ = class.Fixed[0].(string)
			r.assembly, _ = class.Named["Assembly"].(string)
		}
		b.replacements[r.replaced] = append(b.replacements[r.replaced], r)
		b.all = append(b.all, r)
	}
}

// checkReplacements fails if the framework has changed under one.
func (b *Bindings) checkReplacements() error {
	var problems []error
	for _, r := range b.all {
		assembly := b.Runtime.System.CoreLib
		if r.assembly != "" {
			assembly = b.Runtime.System.Assembly(r.assembly)
		}
		if assembly != nil && !assembly.IsFramework {
			continue // the program has a copy of its own, which stays as it is
		}
		var owner *types.Definition
		if assembly != nil {
			owner = assembly.Find(r.typeName)
		}
		if owner == nil || !slices.ContainsFunc(owner.MethodsNamed(r.method), r.matches) {
			problems = append(problems, fmt.Errorf("%v replaces nothing: this framework has no %s.%s with that signature",
				r.body.Owner.Formal().Method(r.body), r.typeName, r.method))
		}
	}
	return errors.Join(problems...)
}

func (r replacement) matches(def *types.MethodDef) bool {
	assembly := def.Owner.Assembly
	if !assembly.IsFramework || r.assembly != "" && r.assembly != assembly.Name || len(r.body.Owner.Params) != len(def.Owner.Params) {
		return false
	}
	signature := *r.body.OpenSignature()
	if !def.IsStatic() {
		if len(signature.Params) == 0 || !isThis(signature.Params[0], def.Owner) {
			return false
		}
		signature.HasThis, signature.Params = true, signature.Params[1:]
	}
	return signature.Equal(def.OpenSignature())
}

// isThis reports whether a replacement's first parameter can be the this of owner's methods.
func isThis(param *types.Type, owner *types.Definition) bool {
	if owner.Type.IsValueType() {
		return param.Kind == metadata.ElementByRef && param.Elem.Definition == owner
	}
	return param.IsReference() && owner.Formal().AssignableTo(param)
}

// Body returns the method whose code m runs: its replacement, or itself.
func (b *Bindings) Body(m *types.Method) *types.Method {
	candidates := b.replacements[replaced{m.Owner.FullName, m.Name}]
	if candidates == nil || m.Token == 0 {
		return m
	}
	found, ok := b.bodies.Load(m.MethodDef)
	if !ok {
		found = m.MethodDef
		if i := slices.IndexFunc(candidates, func(r replacement) bool { return r.matches(m.MethodDef) }); i >= 0 {
			found = candidates[i].body
		}
		b.bodies.Store(m.MethodDef, found)
	}
	def := found.(*types.MethodDef)
	return def.Owner.Instantiate(m.Type.Args...).Method(def, m.Args...)
}

// Helper returns a helper, instantiated with args.
func (b *Bindings) Helper(name Helper, args ...*types.Type) *types.Method {
	def := b.helpers[name]
	if def == nil {
		panic(fmt.Sprintf("korlib/managed has no [Helper] named %s", name))
	}
	return def.Owner.Type.Method(def, args...)
}

// HelperName returns the helper that def is, or "".
func (b *Bindings) HelperName(def *types.MethodDef) Helper {
	if b.helpers[Helper(def.Name)] != def {
		return ""
	}
	return Helper(def.Name)
}

// Import returns what supplies the framework's P/Invokes of an entry point, or nil.
func (b *Bindings) Import(entryPoint string) *types.Method {
	def := b.imports[entryPoint]
	if def == nil {
		return nil
	}
	return def.Owner.Type.Method(def)
}

// KernelFunction returns the name of the function below the red line that def is bound to, or "".
func (b *Bindings) KernelFunction(def *types.MethodDef) string { return b.kernel[def] }
