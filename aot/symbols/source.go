package symbols

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
)

// A source describes a method as .NET's stack traces do.
type source struct {
	def   *types.MethodDef
	lines func() metadata.Lines
}

// source returns nil for the runtime's own methods, which traces leave out.
func (t *Table) source(def *types.MethodDef) ir.Source {
	a := def.Owner.Assembly
	if def.Token == 0 || a == t.Runtime {
		return nil
	}
	s, ok := t.sources.Load(def)
	if !ok {
		s, _ = t.sources.LoadOrStore(def, &source{def, sync.OnceValue(func() (lines metadata.Lines) {
			if !a.IsFramework && a.PDB() != nil {
				lines = a.PDB().Lines(def.Token)
			}
			return lines
		})})
	}
	return s.(*source)
}

func (s *source) Line(offset int32) (string, int) { return s.lines().At(int(offset)) }

func (s *source) Describe() ir.Description {
	def, file := s.def, s.def.Owner.Assembly.File
	hidden := def.ImplFlags&metadata.ImplAggressiveInlining != 0 ||
		file.HasAttribute(def.Token, "System.Diagnostics", "StackTraceHiddenAttribute") ||
		file.HasAttribute(def.Owner.Token, "System.Diagnostics", "StackTraceHiddenAttribute")
	suffix, async := "", false
	if written, isIterator := stateMachineMethod(def.Owner); written != nil {
		if isIterator {
			suffix = "+" + def.Name + "()"
		}
		def, async = written, def.Name == "MoveNext" && slices.ContainsFunc(def.Owner.Formal().Interfaces(), isAsyncStateMachine)
	}
	description := ir.Description{Assembly: def.Owner.Assembly.Name, Name: def.Name, Parameters: parameterList(def) + suffix, Hidden: hidden, Async: async}
	if def.Owner.Token.Row() != 1 { // global methods belong to no type
		description.Type = def.Owner.FullName
	}
	return description
}

func isAsyncStateMachine(t *types.Type) bool {
	return t.Is(types.CompilerServices + ".IAsyncStateMachine")
}

// stateMachineMethod returns the async method or iterator that a compiler turned into the type d.
func stateMachineMethod(d *types.Definition) (written *types.MethodDef, isIterator bool) {
	if d.Enclosing == nil || !strings.HasPrefix(d.Name, "<") && !strings.HasPrefix(d.Name, "VB$") {
		return nil, false
	}
	file := d.Assembly.File
	for _, def := range d.Enclosing.Methods() {
		for _, attribute := range file.Attributes(def.Token) {
			if !strings.HasSuffix(attribute.Name, "StateMachineAttribute") || attribute.Namespace != types.CompilerServices {
				continue
			}
			name, _ := file.Arguments(attribute).Fixed[0].(metadata.TypeName)
			if strings.ReplaceAll(string(name), `\`, "") == d.FullName {
				return def, strings.Contains(attribute.Name, "Iterator")
			}
		}
	}
	return nil, false
}

func parameterList(def *types.MethodDef) string {
	file := def.Owner.Assembly.File
	generics := file.GenericParams(def.Token)
	signature := file.MethodSig(def.MethodDef.Signature)

	params := make([]string, len(signature.Params))
	for i := range params {
		params[i] = shortName(file, &signature.Params[i], def.Owner.Params, generics)
	}
	for token := range def.Params.All() {
		if param := file.Param(token); 0 < param.Sequence && param.Sequence <= len(params) {
			params[param.Sequence-1] += " " + param.Name
		}
	}
	list := "(" + strings.Join(params, ", ") + ")"
	if len(generics) == 0 {
		return list
	}
	names := make([]string, len(generics))
	for i, param := range generics {
		names[i] = param.Name
	}
	return "[" + strings.Join(names, ",") + "]" + list
}

// shortName is Type.Name. It reads only the signature, so that no assembly is loaded for a trace's sake.
func shortName(file *metadata.File, sig *metadata.TypeSig, typeParams, methodParams []metadata.GenericParam) string {
	element := func() string { return shortName(file, sig.Elem, typeParams, methodParams) }
	switch sig.Kind {
	case metadata.ElementClass, metadata.ElementValueType, metadata.ElementGenericInst:
		_, name := file.TypeName(sig.Token)
		return name
	case metadata.ElementSZArray:
		return element() + "[]"
	case metadata.ElementArray:
		return element() + "[" + strings.Repeat(",", max(sig.Rank-1, 0)) + "]"
	case metadata.ElementPtr:
		return element() + "*"
	case metadata.ElementByRef:
		return element() + "&"
	case metadata.ElementMVar:
		typeParams = methodParams
		fallthrough
	case metadata.ElementVar:
		if sig.Index < len(typeParams) {
			return typeParams[sig.Index].Name
		}
		return strconv.Itoa(sig.Index)
	}
	return types.BuiltInName(sig.Kind)
}
