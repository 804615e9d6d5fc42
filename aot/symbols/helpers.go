package symbols

import (
	"github.com/redline/redline/aot/types"
	"github.com/redline/redline/ir"
)

// A Helper is a C# method that compiled code calls: the one in korlib/managed
// with that name and [Helper]. Traces leave helpers out.
type Helper string

// The helpers, each with its C# signature. MT is MethodTable*.
const (
	// object NewObject(MT type): for types with no finalizer. Inlined late.
	NewObject Helper = "NewObject"
	// object NewFinalizableObject(MT type)
	NewFinalizableObject Helper = "NewFinalizableObject"
	// object NewVector(MT type, nint length): a negative length throws. Inlined late.
	NewVector Helper = "NewVector"
	// object NewArray(MT type, int* arguments, int count): the lengths, or pairs of lower bound and length.
	NewArray Helper = "NewArray"
	// void MoveReferences(ref byte to, ref byte from, nuint size): whole words, with the write barrier.
	MoveReferences Helper = "MoveReferences"

	// void CopyBytes(ref byte to, ref byte from, nuint size)
	CopyBytes Helper = "CopyBytes"
	// void FillBytes(ref byte to, byte value, nuint size)
	FillBytes Helper = "FillBytes"
	// RuntimeType? TypeOfDescriptor(MT type): null for null.
	TypeOfDescriptor Helper = "TypeOfDescriptor"
	// string FindResource(string table, string key): keys and texts alternate in the table, each ending in NUL.
	FindResource Helper = "FindResource"

	// void Throw(object? thrown)
	Throw Helper = "Throw"
	// void Rethrow(object exception)
	Rethrow Helper = "Rethrow"
	// object Unwrap(object exception): what a RuntimeWrappedException holds, or the exception.
	Unwrap Helper = "Unwrap"
	// void EnsureInitialized(void* classInit): takes an abi.ClassInit. Idempotent, and inlined late.
	EnsureInitialized Helper = "EnsureInitialized"

	// void PollAbort(): throws ThreadAbortException if one is due.
	PollAbort Helper = "PollAbort"

	// void ThrowIndexOutOfRange(), and likewise the next three.
	ThrowIndexOutOfRange   Helper = "ThrowIndexOutOfRange"
	ThrowOverflow          Helper = "ThrowOverflow"
	ThrowDivideByZero      Helper = "ThrowDivideByZero"
	ThrowArrayTypeMismatch Helper = "ThrowArrayTypeMismatch"
	// void ThrowFieldTooShort(): for InitializeArray.
	ThrowFieldTooShort Helper = "ThrowFieldTooShort"
	// void ThrowInvalidCast()
	ThrowInvalidCast Helper = "ThrowInvalidCast"
	// void ThrowNullDelegateTarget()
	ThrowNullDelegateTarget Helper = "ThrowNullDelegateTarget"

	// void ThrowUnsupported(string message): PlatformNotSupportedException. The next six are
	// alike, with the exception that their name says.
	ThrowUnsupported             Helper = "ThrowUnsupported"
	ThrowTypeLoad                Helper = "ThrowTypeLoad"
	ThrowMissingMethod           Helper = "ThrowMissingMethod"
	ThrowMissingField            Helper = "ThrowMissingField"
	ThrowInvalidProgram          Helper = "ThrowInvalidProgram"
	ThrowDllNotFound             Helper = "ThrowDllNotFound"
	ThrowAmbiguousImplementation Helper = "ThrowAmbiguousImplementation"

	// object? IsInstance(MT type, object? value): the value, or null.
	IsInstance Helper = "IsInstance"
	// object? Cast(MT type, object? value)
	Cast Helper = "Cast"
	// void CheckUnbox(MT type, object value): for a value that is not null. An enum unboxes as its integer, and the reverse.
	CheckUnbox Helper = "CheckUnbox"
	// void CheckArrayStore(object array, object? value)
	CheckArrayStore Helper = "CheckArrayStore"
	// object? BoxNullable<T>(T? value) where T : struct
	BoxNullable Helper = "BoxNullable"
	// T? UnboxNullable<T>(object? value) where T : struct
	UnboxNullable Helper = "UnboxNullable"

	// bool StructEquals<T>(ref T self, object? other): ValueType.Equals for a T that has none of its own.
	StructEquals Helper = "StructEquals"
	// int StructHashCode<T>(ref T self)
	StructHashCode Helper = "StructHashCode"
	// bool FieldEquals<T>(ref T left, ref T right)
	FieldEquals Helper = "FieldEquals"
	// int HashField<T>(ref T value, int hash)
	HashField Helper = "HashField"

	// void InvokeSpread(object target, byte** arguments, byte* result): the body of a Spreader.
	InvokeSpread Helper = "InvokeSpread"

	// void EnterSynchronized(object monitor), around a Synchronized method.
	EnterSynchronized Helper = "EnterSynchronized"
	// void ExitSynchronized(object monitor)
	ExitSynchronized Helper = "ExitSynchronized"

	// int DoubleToInt32(double value), saturating, and likewise for the other three integers.
	DoubleToInt32  Helper = "DoubleToInt32"
	DoubleToInt64  Helper = "DoubleToInt64"
	DoubleToUInt32 Helper = "DoubleToUInt32"
	DoubleToUInt64 Helper = "DoubleToUInt64"
	// double UInt64ToDouble(ulong value)
	UInt64ToDouble Helper = "UInt64ToDouble"
	// float UInt64ToSingle(ulong value)
	UInt64ToSingle Helper = "UInt64ToSingle"
	// double Remainder(double dividend, double divisor): C's fmod.
	Remainder Helper = "Remainder"
)

var helperFlags = map[Helper]ir.SymbolFlags{
	NewObject:            ir.Allocates | ir.InlineLate | ir.Specialized,
	NewFinalizableObject: ir.Allocates | ir.Registers | ir.NoInline,
	NewVector:            ir.Allocates | ir.HasLength | ir.InlineLate | ir.Specialized,
	NewArray:             ir.Allocates | ir.NoInline,
	EnsureInitialized:    ir.Idempotent | ir.InlineLate | ir.Specialized,
	IsInstance:           ir.Specialized,
	Cast:                 ir.Specialized,
	Throw:                ir.NoReturn | ir.NoInline,
	Rethrow:              ir.NoReturn | ir.NoInline,
}

// Thrower returns the helper that raises the exception for a failure.
func Thrower(failure types.Failure) Helper {
	return [...]Helper{
		types.TypeLoad:                ThrowTypeLoad,
		types.MissingMethod:           ThrowMissingMethod,
		types.MissingField:            ThrowMissingField,
		types.InvalidProgram:          ThrowInvalidProgram,
		types.Unsupported:             ThrowUnsupported,
		types.DllNotFound:             ThrowDllNotFound,
		types.AmbiguousImplementation: ThrowAmbiguousImplementation,
		types.MissingAssembly:         ThrowTypeLoad,
	}[failure]
}

// Functions below the red line that compiled code calls.
const (
	// Resume(exception, a, b, c) ends a finally or fault, with the words that its pad was given.
	Resume = "unwind.Resume"
	// FieldBarrier(slot, value) follows the store of a reference into an object.
	FieldBarrier = "heap.FieldBarrier"
	// IndirectBarrier(slot, value) follows the store of a reference anywhere.
	IndirectBarrier = "heap.IndirectBarrier"
)
