package reflection

import (
	"slices"
	"strings"

	"github.com/redline/redline/aot/cil"
	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/symbols"
	"github.com/redline/redline/aot/types"
)

// How much of a type can be run. Its description is always whole.
//
//   - The program's own types: everything.
//   - Types that its own code names: every public member.
//   - Data, which is what its own code names or makes and what their properties
//     hold: constructors, properties and fields. That serves serializers.
//   - Any other that is described: members whose name is a literal, in the
//     program's own code or in a function that looks members up; see isNamed.

// maxDataDepth ends the walk through properties whose types grow for ever.
const maxDataDepth = 5

func (c *Catalog) keepMembers() {
	c.keepOwnTypes()
	for _, t := range c.ownNamed.keys {
		c.keepData(t, true)
		c.want(c.reflect(t), isPublic)
	}
	for _, t := range c.ownTypeArguments.keys {
		if c.program.IsNamed(t) {
			c.keepData(t, true)
		}
	}
	// A subject of type object may be anything that the program makes.
	mayBeAnything := c.subjects.has(c.Types.Object)
	for _, t := range c.ownAllocated.keys {
		if !t.IsDelegate() && !isCompilerHelper(t) && !t.AssignableTo(c.Types.Core("System.Exception")) {
			c.keepData(t, mayBeAnything && !c.isTool(t))
		}
	}
	for _, t := range c.ownResults.keys {
		if mayBeAnything && t.Definition != nil && t.Definition.Namespace == "System.Collections.Generic" && !t.IsAbstract() && t.IsReference() {
			c.keepData(t, true) // such as what ToDictionary makes for it
		}
	}
	for _, t := range c.searched.keys {
		c.want(c.reflect(t), isConstructor)
	}
	for t := range c.described {
		isLibrary := t.Definition != nil && !c.isFramework(t.Definition.Assembly)
		if isLibrary && c.program.IsNamed(t) {
			c.want(c.reflect(t), isConstructor)
		}
		if c.program.IsNamed(t) && (isStaticClass(t) || c.isAttribute(t)) {
			c.changed = c.searched.add(t, struct{}{}) || c.changed // there is little else to do with either
		}
		if t.Definition != nil && !t.IsOpen && c.describe(func() *types.Type { return t }) != nil && t.IsDelegate() {
			c.keepDelegate(t)
		}
	}
	c.keepReferenced()
}

func isStaticClass(t *types.Type) bool {
	return t.Definition != nil && t.IsAbstract() && t.Definition.Flags&metadata.TypeSealed != 0
}

func (c *Catalog) isAttribute(t *types.Type) (is bool) {
	types.Try(func() { is = t.AssignableTo(c.Types.Core("System.Attribute")) })
	return is
}

// isTool reports whether t is one of the framework's classes that no one serializes, such as a reader: it is neither generic nor a collection.
func (c *Catalog) isTool(t *types.Type) bool {
	return t.Definition != nil && c.isFramework(t.Definition.Assembly) && t.IsReference() && t.Args == nil &&
		!t.AssignableTo(c.Types.Core("System.Collections.IEnumerable"))
}

// isCompilerHelper reports whether t is a closure, a state machine or the like, as anonymous types are not.
func isCompilerHelper(t *types.Type) bool {
	return t.Definition != nil && strings.ContainsAny(t.Definition.Name, "<@$") && !strings.Contains(t.Definition.Name, "AnonymousType")
}

func (c *Catalog) keepOwnTypes() {
	for t := range c.described {
		if !c.isOwnType(t) {
			continue
		}
		c.listTypes(t.Definition.Assembly)
		// Keeping all of each instantiation that another's members mention need never end.
		if t.Depth <= maxDataDepth && (t.Args == nil || c.program.IsAllocated(t) || c.program.IsNamed(t)) {
			c.want(c.reflect(t), everything)
			c.wantFields(c.reflect(t))
		}
	}
	for _, m := range c.ownInstances.keys {
		c.method(m).wanted = true
	}
}

// keepReferenced keeps the members that code refers to by token, or makes delegates of.
func (c *Catalog) keepReferenced() {
	for _, handle := range c.handles.keys {
		switch member := handle.Origin.(symbols.Handle).Member.(type) {
		case *types.Method:
			c.reflect(member.Type)
			c.method(member).wanted = true
		case *types.Field:
			c.reflect(member.Owner)
			c.field(member).wanted = true
		}
	}
	if c.program.Requested(cil.KeepDelegateTargets) {
		for _, m := range c.targets.keys {
			if record := c.method(m); record.Entry == nil {
				record.Entry = c.keep(c.entryOf(m))
			}
		}
	}
}

func (c *Catalog) keepData(t *types.Type, isSubject bool) {
	if wasSubject, seen := c.data[t]; seen && (wasSubject || !isSubject) || t.IsOpen || t.Depth > maxDataDepth {
		return
	}
	c.data[t] = isSubject
	if isSubject && canHoldData(t) {
		c.changed = c.subjects.add(t, struct{}{}) || c.changed
	}
	if t.Elem != nil {
		c.keepData(t.Elem, isSubject)
	}
	for _, argument := range t.Args {
		c.keepData(argument, isSubject)
	}
	types.Try(func() {
		for _, implemented := range t.Interfaces() {
			if implemented.Is("System.Collections.Generic.IEnumerable`1") && t != c.Types.String {
				c.keepData(implemented.Args[0], false)
			}
		}
	})
	if t.IsEnum() {
		c.keepData(t.Underlying(), false)
	}
	record := c.reflect(t)
	if record == nil || isMetaObject(t) {
		return
	}
	if t.Args != nil && isSubject && t.Definition != nil {
		c.reflect(t.Definition.Type) // which says whether a member may be null
	}
	for ancestor := range t.Ancestors {
		if record = c.reflect(ancestor); record != nil {
			c.keepDataMembers(record, isSubject)
		}
	}
}

func canHoldData(t *types.Type) bool {
	if t.IsArray() {
		return canHoldData(t.Elem)
	}
	return t.Definition != nil && !t.IsVoid() && !t.IsByRefLike() && !isStaticClass(t) && !isMetaObject(t)
}

// isMetaObject reports whether t belongs to reflection itself, where properties lead to everything.
func isMetaObject(t *types.Type) bool {
	return t.Definition != nil && (t.Is("System.Type") || t.Definition.Namespace == "System.Reflection" ||
		t.Definition.Namespace == expressionsNamespace || t.IsDelegate())
}

func (c *Catalog) keepDataMembers(record *Type, isSubject bool) {
	if record.Definition == nil {
		return
	}
	inFramework := c.isFramework(record.Definition.Assembly)
	c.want(record, func(m *Method) bool { return isConstructor(m) && (isPublic(m) || !inFramework) })
	for _, nested := range record.Nested {
		if nested != nil && !inFramework { // such as the cases and tags of an F# union
			c.reflect(nested)
		}
	}
	// The framework's generic types hold the program's data; its other types are values.
	follow := func(t *types.Type) {
		if t != nil && (!inFramework || slices.Contains(record.Args, t) || record.IsValueType() && record.Args != nil) {
			c.keepData(t, isSubject)
		}
	}
	for _, property := range record.Properties {
		for _, accessor := range []*Method{property.First, property.Second} {
			if accessor != nil && !accessor.IsStatic() && (isPublic(accessor) || !inFramework) {
				accessor.wanted = true
				if isPublic(accessor) || c.isOwnType(record.Type) && c.hasAttributes(record, property.Token) {
					follow(property.Type)
				}
			}
		}
	}
	for _, field := range record.Fields {
		if isOpen := field.Flags&metadata.FieldAccessMask == metadata.FieldPublic; !field.IsStatic() && (isOpen || !inFramework) {
			field.wanted = true
			if isOpen || c.isOwnType(record.Type) && !strings.HasPrefix(field.Name, "<") && c.hasAttributes(record, field.Token) {
				follow(field.FieldType)
			}
		}
	}
}

// hasAttributes reports whether a member is marked by other than the compiler, as a serializer's private ones are.
func (c *Catalog) hasAttributes(owner *Type, member metadata.Token) bool {
	return slices.ContainsFunc(owner.Definition.Assembly.File.Attributes(member), func(a metadata.Attribute) bool {
		return a.Namespace != types.CompilerServices
	})
}

func (c *Catalog) keepDelegate(t *types.Type) {
	isBindable := c.program.Requested(cil.KeepDelegates) && c.program.IsNamed(t)
	isInterpreted := c.program.Requested(cil.KeepSpreaders) && c.isLambdaType(t)
	if !isBindable && !isInterpreted && !(c.program.Requested(cil.KeepDynamicInvoke) && c.program.IsAllocated(t)) {
		return
	}
	record := c.reflect(t)
	if record == nil {
		return
	}
	c.program.Allocate(t)
	c.want(record, func(m *Method) bool { return m.Name == "Invoke" })
	types.Try(func() {
		if isBindable && record.Shuffle == nil {
			record.Shuffle = c.keep(symbols.Shuffle{Delegate: t})
		}
		if isInterpreted && record.Spreader == nil {
			record.Spreader = c.keep(symbols.Spreader{Signature: c.erase(symbols.Invoke(t))})
		}
	})
}

// isLambdaType reports whether an expression tree may be compiled to a delegate of type t.
func (c *Catalog) isLambdaType(t *types.Type) bool {
	return c.program.IsNamed(t) || c.data[t]
}

func everything(*Method) bool { return true }

func isPublic(m *Method) bool { return m.Flags&metadata.MethodAccessMask == metadata.MethodPublic }

func isConstructor(m *Method) bool { return m.Name == ".ctor" }

func (c *Catalog) want(record *Type, accept func(*Method) bool) {
	if record == nil {
		return
	}
	for _, m := range record.Methods {
		if accept(m) {
			m.wanted = true
		}
	}
}

func (c *Catalog) wantFields(record *Type) {
	if record != nil {
		for _, field := range record.Fields {
			field.wanted = true
		}
	}
}

// keepTypeNames resolves the literals that Type.GetType may be given, and lists what each assembly defines.
func (c *Catalog) keepTypeNames() {
	for _, name := range c.typeNames {
		if name.text == "" || strings.ContainsAny(name.text, "\n{:") {
			continue
		}
		for _, from := range []*types.Assembly{name.user, c.Types.CoreLib} {
			t := c.describe(func() *types.Type { return from.TypeNamed(name.text) })
			if t == nil {
				continue
			}
			c.keep(symbols.TypeObject{Type: t})
			if include(&c.searched, t); c.isOwn(name.user) {
				include(&c.ownNamed, t)
			}
			break
		}
	}
	c.typeNames = nil
	for t := range c.described {
		if t.Definition != nil && t.Definition.Assembly != c.Runtime {
			c.listTypes(t.Definition.Assembly)
		}
	}
}

// listTypes records the names of an assembly's types, and describes all of them if it is the program's own.
func (c *Catalog) listTypes(a *types.Assembly) {
	if c.assemblies.has(a) {
		return
	}
	record := &Assembly{Assembly: a}
	c.changed = c.assemblies.add(a, record)
	for token := range a.File.Rows(metadata.TableTypeDef).All() {
		if token == metadata.TableTypeDef.Token(1) {
			continue // <Module>
		}
		definition := a.Definition(token)
		record.TypeNames = append(record.TypeNames, definition.FullName)
		if c.isOwn(a) {
			record.Types = append(record.Types, c.describe(func() *types.Type { return definition.Type }))
		}
	}
}
