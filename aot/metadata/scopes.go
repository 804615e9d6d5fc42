package metadata

// A Scope is a stretch of a method's CIL, and the locals that are named in it.
type Scope struct {
	Begin, End int
	Locals     []NamedLocal
}

// A NamedLocal is a variable of the source, by its index among the method's locals.
type NamedLocal struct {
	Index int
	Name  string
}

// Scopes returns those of a MethodDef, each before the ones inside it. Damaged ones give nil.
func (p *PDB) Scopes(method Token) []Scope {
	if p == nil {
		return nil
	}
	var damaged error
	defer Recover(&damaged)
	rows := p.file.keyed(TableLocalScope, 0, TableMethodDebugInformation.Token(method.Row()))
	return collect(p.file, rows, func(r row) Scope {
		const debuggerHidden = 1
		scope := Scope{Begin: int(r.value(4)), End: int(r.value(4)) + int(r.value(5))}
		for token := range r.list(2).All() {
			if local := p.file.row(TableLocalVariable, token); local.value(0)&debuggerHidden == 0 {
				scope.Locals = append(scope.Locals, NamedLocal{int(local.value(1)), local.string(2)})
			}
		}
		return scope
	})
}
