package opcode

// StackEffect returns how many operands op takes and leaves. It does not count
// those that a signature decides, in calls, newobj and ret.
func (op Opcode) StackEffect() (pops, pushes int) {
	switch op {
	case Nop, Break, Jmp, Call, Callvirt, Newobj, Ret, Br, Leave, Endfinally, Rethrow, Invalid,
		Unaligned, Volatile, Tail, Constrained, No, Readonly:
		return 0, 0
	case Ldnull, LdcI4, LdcI8, LdcR4, LdcR8, Ldstr, Ldtoken, Ldftn, Ldarg, Ldarga, Ldloc, Ldloca, Ldsfld, Ldsflda, Arglist, Sizeof:
		return 0, 1
	case Pop, Calli, Brfalse, Brtrue, Switch, Throw, Endfilter, Starg, Stloc, Stsfld, Initobj:
		return 1, 0
	case Dup:
		return 1, 2
	case Stfld, Stobj, Cpobj, StindI:
		return 2, 0
	case Ldelem:
		return 2, 1
	case Stelem, Cpblk, Initblk:
		return 3, 0
	}
	switch {
	case op.In(Beq, BltUn), op.In(StindRef, StindR8):
		return 2, 0
	case op.In(Add, ShrUn), op.In(AddOvf, SubOvfUn), op.In(Ceq, CltUn), op.In(Ldelema, LdelemRef):
		return 2, 1
	case op.In(StelemI, StelemRef):
		return 3, 0
	}
	return 1, 1
}

// In reports whether op is one of the run of opcodes from first to last.
func (op Opcode) In(first, last Opcode) bool { return first <= op && op <= last }
