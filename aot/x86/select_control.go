package x86

import (
	"github.com/redline/redline/aot/x86/asm"
	"github.com/redline/redline/ir"
)

// selectStart defines what arrives at the start of b from outside the function.
func (s *selector) selectStart(b *block) {
	switch {
	case b == &s.blocks[0]:
		s.receiveParameters(b.source)
		s.defineArrivals()
	case b.isPad():
		s.frame.hasPads = true
		for _, v := range b.source.Values {
			if v.Op == ir.OpCaught {
				s.receive(v, asm.IntegerParameters[v.Int])
			}
		}
		s.defineArrivals()
		s.readMailboxes(b.source)
	}
}

func (s *selector) receiveParameters(entry *ir.Block) {
	types := s.function.Symbol.Signature.Params
	var buffer [16]variable
	places := buffer[:0]
	var assigner asm.Assigner
	for _, t := range types {
		places = append(places, parameterPlace(&assigner, t))
	}
	for _, v := range entry.Values {
		if v.Op != ir.OpParam {
			continue
		}
		if place := places[v.Int]; place.isRegister() {
			s.receive(v, asm.Register(place))
		} else if parameter := s.values[v.ID].variable; parameter != none {
			state := &s.variables[parameter]
			state.home, state.offset, state.definition = parameter, firstStackParameter+int32(^place), -1
		}
	}
}

func parameterPlace(assigner *asm.Assigner, t ir.Type) variable {
	r, offset := assigner.Parameter(t)
	if r == asm.NoRegister {
		return stackArgument(offset)
	}
	return variable(r)
}

// receive notes that v arrives in r, if anything uses it.
func (s *selector) receive(v *ir.Value, r asm.Register) {
	if result := s.values[v.ID].variable; result != none {
		s.arrivals = append(s.arrivals, binding{result, variable(r)})
	}
}

// defineArrivals claims all their registers before anything else can. A second
// value from the same register is a copy of the first.
func (s *selector) defineArrivals() {
	var claimed [firstVirtual]variable
	for _, arrival := range s.arrivals {
		if claimed[arrival.place] == none {
			claimed[arrival.place] = arrival.value
			in := s.add(nothing)
			in.result, in.resultRegister = arrival.value, asm.Register(arrival.place)
			in.flags |= constrained
		}
	}
	for _, arrival := range s.arrivals {
		if original := claimed[arrival.place]; original != arrival.value {
			s.duplicate(arrival.value, original)
		}
	}
	s.arrivals = s.arrivals[:0]
}

func (s *selector) selectEnd(b *block) {
	switch end := b.source; end.Kind {
	case ir.Unreachable:
		s.add(trap)
	case ir.Jump:
		phis := s.bindPhis()
		s.add(jump).bindings = phis
	case ir.Branch:
		condition := s.test(end.Controls[0])
		phis := s.bindPhis()
		in := s.add(branch)
		in.condition, in.bindings = condition, phis
	case ir.Switch:
		choice, phis := s.zeroExtended(end.Controls[0]), s.bindPhis()
		in := s.add(jumpTable)
		in.uses[first], in.bindings = choice, phis
	case ir.Return:
		start := len(s.bindings)
		var assigner asm.Assigner
		for _, v := range end.Controls {
			s.bind(v, assigner.Result(v.Type))
		}
		s.constrain(s.add(leave), start, 0)
	}
}

// zeroExtended gives the I32 v with the upper half of its register zero.
func (s *selector) zeroExtended(v *ir.Value) variable {
	switch {
	case s.upperHalfIsZero(v):
		return s.variable(v)
	case v.Op == ir.OpConst:
		return s.number(ir.I64, int64(uint32(v.Int)))
	}
	result := s.newVariable(ir.I32)
	s.unary(asm.MOV, asm.Long, result, direct(s.variable(v)))
	return result
}

// bindPhis gives the bindings with which the last instruction of a block uses
// the arguments of its successors' phis.
func (s *selector) bindPhis() span {
	start := int32(len(s.bindings))
	edges := within(s.edges, s.current.successors)
	for i := range edges {
		e := &edges[i]
		e.phis.start = int32(len(s.bindings))
		for _, phi := range s.blocks[e.to].source.Values {
			if phi.Op != ir.OpPhi {
				break
			}
			switch state, argument := &s.values[phi.ID], phi.Args[e.phiIndex]; {
			case state.uses == 0 || s.isAlias(phi):
			case state.extended:
				s.bindings = append(s.bindings, binding{s.zeroExtended(argument), s.variable(phi)})
			default:
				s.bindings = append(s.bindings, binding{s.variable(argument), s.variable(phi)})
			}
		}
		e.phis.end = int32(len(s.bindings))
	}
	return span{start, int32(len(s.bindings))}
}

// addThrowing adds the instruction for v, through which a stack may be walked.
func (s *selector) addThrowing(k kind, v *ir.Value) *instruction {
	inTry := s.endsBlock(v, ir.Invoke)
	s.sticky |= ordered
	if inTry {
		s.frame.hasTry = true
		s.writeMailboxes()
	}
	in := s.add(k)
	in.inTry = inTry
	return in
}

func (s *selector) endsBlock(v *ir.Value, k ir.BlockKind) bool {
	b := s.current.source
	return b.Kind == k && b.Values[len(b.Values)-1] == v
}

func (s *selector) selectNullCheck(v *ir.Value) {
	place := s.memory(v.Args[0], 0)
	in := s.addThrowing(nullCheck, v)
	in.op, in.size, in.shape, in.immediate = asm.CMP, asm.Byte, shape{asSource, asImmediate}, asm.Immediate(0)
	in.address, in.uses[base], in.uses[index] = place.address, place.base, place.index
	in.flags |= faults
}

func (s *selector) selectCall(v *ir.Value) {
	signature, k := v.Aux.(*ir.Signature), call
	if s.endsBlock(v, ir.TailCall) {
		k = tailCall
	}
	start := len(s.bindings)
	var assigner asm.Assigner
	for _, argument := range v.Args[1:] {
		s.bindings = append(s.bindings, binding{s.variable(argument), parameterPlace(&assigner, argument.Type)})
	}
	target := source{address: address{symbol: v.Callee()}}
	if pointer := v.Args[0]; target.symbol == nil {
		target.base = variable(callTarget)
		if k == call && s.absorbsLoad(pointer, asm.Quad) && isSmall(pointer.Int) && !s.values[pointer.Args[0].ID].nullChecked {
			// A call is a site already, so it could not carry the null check.
			target, pointer = indirect(target.base, int32(pointer.Int)), pointer.Args[0]
		}
		s.bind(pointer, callTarget)
	}

	in := s.addThrowing(k, v)
	in.address, in.uses[base] = target.address, target.base
	in.stackBytes = asm.StackBytes(signature.Params)
	s.frame.outgoing = max(s.frame.outgoing, in.stackBytes)
	s.constrain(in, start, callerSaved)

	for result := s.values[v.ID].partner; result != nil; result = s.values[result.ID].partner {
		var assigner asm.Assigner
		var r asm.Register
		for _, t := range signature.Results[:result.Int+1] {
			r = assigner.Result(t)
		}
		s.receive(result, r)
	}
	s.defineArrivals()
}
