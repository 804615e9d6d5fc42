package ir

// Op is an operation. Unless noted, operands have the type of the result.
type Op uint8

const (
	OpInvalid Op = iota

	OpConst       // the bits in Int
	OpAddress     // of the *Symbol in Aux, plus Int; images lie below 2 GiB
	OpSlotAddress // of the *Slot in Aux, plus Int

	OpParam  // parameter number Int; these come first in the entry block
	OpPhi    // one argument for each predecessor
	OpCopy   // its argument; lives only within a pass
	OpResult // result number Int of a call; right after it, or first in an Invoke's normal successor
	OpCaught // word number Int from the unwinder; right after a pad's phis. Word 0 is the exception

	OpAdd
	OpSub
	OpMul
	OpDiv // integer division is by neither zero nor an overflowing -1: it stays behind its checks
	OpDivU
	OpRem // integers only
	OpRemU
	OpMulHigh // the high half of the double-width product
	OpMulHighU
	OpNeg
	OpAnd
	OpOr
	OpXor
	OpNot
	OpShl // shift counts are I32, taken modulo the width
	OpShr
	OpShrU
	OpRotateLeft
	OpPopCount
	OpLeadingZeros // of zero, the width
	OpTrailingZeros
	OpByteSwap

	OpAbs // this group is for floats only
	OpSqrt
	OpFloor
	OpCeil
	OpTrunc
	OpRoundEven
	OpMulAdd // a*b + c, rounded once

	// Predicates take two values of one type and give an I32, 0 or 1. For
	// floats, U means "or unordered", and so does Ne.

	OpEq
	OpNe
	OpLt
	OpLe
	OpLtU
	OpLeU
	OpAddOverflows
	OpAddOverflowsU
	OpSubOverflows
	OpMulOverflows
	OpMulOverflowsU
	OpSelect // (I32 condition, if not zero, if zero)

	OpExtend       // the low Width of an I32 or I64, extended to the result's type
	OpTruncate     // I64 to I32
	OpIntToFloat   // from a signed integer
	OpFloatToInt   // toward zero; the least integer when out of range or NaN
	OpFloatConvert // between F32 and F64
	OpBitcast      // between an integer and a float of one size

	OpLowLane     // a vector that starts with its smaller operand; the rest is unspecified
	OpExtractLane // (vector): the value of Width at byte Int, which is a multiple of its size
	OpInsertLane  // (vector, value): the vector with that Width of value at byte Int
	OpMachine     // a pure instruction of the target, which Int stands for

	OpLoad            // (address), at displacement Int, of Width; it never throws
	OpStore           // (address, value), at displacement Int, of Width
	OpMove            // (to, from): Int bytes, equal or disjoint; aligned words move whole
	OpZero            // (address): Int bytes
	OpCompareExchange // (address, expected, new) of Width, giving the old value; a full fence
	OpExchange        // (address, new), likewise
	OpExchangeAdd     // (address, addend), likewise
	OpFence
	OpStackAllocate // (I64 size): undefined bytes, 16-aligned, that last until the function returns
	OpPrefetch      // (address): a hint, which never faults
	OpKeepAlive     // (value): a use that the collector can see

	OpThreadPointer // the running thread; a register of its own
	OpFramePointer  // points at the caller's frame pointer, with the return address above it

	OpCall      // (target, arguments...), with the *Signature in Aux
	OpCheck     // (I32 failed): if not zero, calls the *Symbol in Aux, which takes nothing and never returns
	OpNullCheck // (address): touches the byte there, or is folded into an access; a page fault throws. Int is 1 for a PointerCheck

	opCount
)

type opTraits uint8

const (
	pure        opTraits = 1 << iota // a function of its operands alone
	commutative                      // its first two operands may be swapped
	effect                           // must run even if nothing uses it
)

const variadic = -1

var ops = [opCount]struct {
	name   string
	args   int
	traits opTraits
}{
	OpInvalid:         {"invalid", 0, 0},
	OpConst:           {"const", 0, pure},
	OpAddress:         {"address", 0, pure},
	OpSlotAddress:     {"slotaddress", 0, pure},
	OpParam:           {"param", 0, 0},
	OpPhi:             {"phi", variadic, 0},
	OpCopy:            {"copy", 1, pure},
	OpResult:          {"result", 1, 0},
	OpCaught:          {"caught", 0, 0},
	OpAdd:             {"add", 2, pure | commutative},
	OpSub:             {"sub", 2, pure},
	OpMul:             {"mul", 2, pure | commutative},
	OpDiv:             {"div", 2, pure},
	OpDivU:            {"divu", 2, pure},
	OpRem:             {"rem", 2, pure},
	OpRemU:            {"remu", 2, pure},
	OpMulHigh:         {"mulhigh", 2, pure | commutative},
	OpMulHighU:        {"mulhighu", 2, pure | commutative},
	OpNeg:             {"neg", 1, pure},
	OpAnd:             {"and", 2, pure | commutative},
	OpOr:              {"or", 2, pure | commutative},
	OpXor:             {"xor", 2, pure | commutative},
	OpNot:             {"not", 1, pure},
	OpShl:             {"shl", 2, pure},
	OpShr:             {"shr", 2, pure},
	OpShrU:            {"shru", 2, pure},
	OpRotateLeft:      {"rotateleft", 2, pure},
	OpPopCount:        {"popcount", 1, pure},
	OpLeadingZeros:    {"leadingzeros", 1, pure},
	OpTrailingZeros:   {"trailingzeros", 1, pure},
	OpByteSwap:        {"byteswap", 1, pure},
	OpAbs:             {"abs", 1, pure},
	OpSqrt:            {"sqrt", 1, pure},
	OpFloor:           {"floor", 1, pure},
	OpCeil:            {"ceil", 1, pure},
	OpTrunc:           {"trunc", 1, pure},
	OpRoundEven:       {"roundeven", 1, pure},
	OpMulAdd:          {"muladd", 3, pure | commutative},
	OpEq:              {"eq", 2, pure | commutative},
	OpNe:              {"ne", 2, pure | commutative},
	OpLt:              {"lt", 2, pure},
	OpLe:              {"le", 2, pure},
	OpLtU:             {"ltu", 2, pure},
	OpLeU:             {"leu", 2, pure},
	OpAddOverflows:    {"addoverflows", 2, pure | commutative},
	OpAddOverflowsU:   {"addoverflowsu", 2, pure | commutative},
	OpSubOverflows:    {"suboverflows", 2, pure},
	OpMulOverflows:    {"muloverflows", 2, pure | commutative},
	OpMulOverflowsU:   {"muloverflowsu", 2, pure | commutative},
	OpSelect:          {"select", 3, pure},
	OpExtend:          {"extend", 1, pure},
	OpTruncate:        {"truncate", 1, pure},
	OpIntToFloat:      {"inttofloat", 1, pure},
	OpFloatToInt:      {"floattoint", 1, pure},
	OpFloatConvert:    {"floatconvert", 1, pure},
	OpBitcast:         {"bitcast", 1, pure},
	OpLowLane:         {"lowlane", 1, pure},
	OpExtractLane:     {"extractlane", 1, pure},
	OpInsertLane:      {"insertlane", 2, pure},
	OpMachine:         {"machine", variadic, pure},
	OpLoad:            {"load", 1, 0},
	OpStore:           {"store", 2, effect},
	OpMove:            {"move", 2, effect},
	OpZero:            {"zero", 1, effect},
	OpCompareExchange: {"compareexchange", 3, effect},
	OpExchange:        {"exchange", 2, effect},
	OpExchangeAdd:     {"exchangeadd", 2, effect},
	OpFence:           {"fence", 0, effect},
	OpStackAllocate:   {"stackallocate", 1, effect},
	OpPrefetch:        {"prefetch", 1, effect},
	OpKeepAlive:       {"keepalive", 1, effect},
	OpThreadPointer:   {"threadpointer", 0, pure},
	OpFramePointer:    {"framepointer", 0, pure},
	OpCall:            {"call", variadic, effect},
	OpCheck:           {"check", 1, effect},
	OpNullCheck:       {"nullcheck", 1, effect},
}

func (op Op) String() string { return ops[op].name }

// IsPure reports whether op is a function of its operands alone.
func (op Op) IsPure() bool { return ops[op].traits&pure != 0 }

// IsCommutative reports whether op's first two operands may be swapped.
func (op Op) IsCommutative() bool { return ops[op].traits&commutative != 0 }

// HasEffect reports whether v must run even if nothing uses it.
func (v *Value) HasEffect() bool { return ops[v.Op].traits&effect != 0 || v.Flags&Volatile != 0 }
