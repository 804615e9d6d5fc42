package metadata

// TypeFlags describe a TypeDef (II.23.1.15).
type TypeFlags uint32

// The values of TypeFlags.
const (
	TypeVisibilityMask          TypeFlags = 0x7
	TypeNotPublic               TypeFlags = 0x0
	TypePublic                  TypeFlags = 0x1
	TypeNestedPublic            TypeFlags = 0x2
	TypeNestedPrivate           TypeFlags = 0x3
	TypeNestedFamily            TypeFlags = 0x4
	TypeNestedAssembly          TypeFlags = 0x5
	TypeNestedFamilyAndAssembly TypeFlags = 0x6
	TypeNestedFamilyOrAssembly  TypeFlags = 0x7

	TypeLayoutMask       TypeFlags = 0x18
	TypeAutoLayout       TypeFlags = 0x0
	TypeSequentialLayout TypeFlags = 0x8
	TypeExplicitLayout   TypeFlags = 0x10

	TypeInterface       TypeFlags = 0x20
	TypeAbstract        TypeFlags = 0x80
	TypeSealed          TypeFlags = 0x100
	TypeSpecialName     TypeFlags = 0x400
	TypeImport          TypeFlags = 0x1000
	TypeSerializable    TypeFlags = 0x2000
	TypeUnicodeClass    TypeFlags = 0x10000
	TypeBeforeFieldInit TypeFlags = 0x100000
	TypeForwarder       TypeFlags = 0x200000
)

// FieldFlags describe a Field (II.23.1.5).
type FieldFlags uint16

// The values of FieldFlags.
const (
	FieldAccessMask         FieldFlags = 0x7
	FieldCompilerControlled FieldFlags = 0x0
	FieldPrivate            FieldFlags = 0x1
	FieldFamilyAndAssembly  FieldFlags = 0x2
	FieldAssembly           FieldFlags = 0x3
	FieldFamily             FieldFlags = 0x4
	FieldFamilyOrAssembly   FieldFlags = 0x5
	FieldPublic             FieldFlags = 0x6

	FieldStatic             FieldFlags = 0x10
	FieldInitOnly           FieldFlags = 0x20
	FieldLiteral            FieldFlags = 0x40
	FieldHasRVA             FieldFlags = 0x100
	FieldSpecialName        FieldFlags = 0x200
	FieldRuntimeSpecialName FieldFlags = 0x400
	FieldHasMarshal         FieldFlags = 0x1000
	FieldHasDefault         FieldFlags = 0x8000
)

// MethodFlags describe a MethodDef (II.23.1.10).
type MethodFlags uint16

// The values of MethodFlags.
const (
	MethodAccessMask         MethodFlags = 0x7
	MethodCompilerControlled MethodFlags = 0x0
	MethodPrivate            MethodFlags = 0x1
	MethodFamilyAndAssembly  MethodFlags = 0x2
	MethodAssembly           MethodFlags = 0x3
	MethodFamily             MethodFlags = 0x4
	MethodFamilyOrAssembly   MethodFlags = 0x5
	MethodPublic             MethodFlags = 0x6

	MethodStatic                MethodFlags = 0x10
	MethodFinal                 MethodFlags = 0x20
	MethodVirtual               MethodFlags = 0x40
	MethodHideBySig             MethodFlags = 0x80
	MethodNewSlot               MethodFlags = 0x100
	MethodStrict                MethodFlags = 0x200
	MethodAbstract              MethodFlags = 0x400
	MethodSpecialName           MethodFlags = 0x800
	MethodRuntimeSpecialName    MethodFlags = 0x1000
	MethodPInvoke               MethodFlags = 0x2000
	MethodRequireSecurityObject MethodFlags = 0x8000
)

// MethodImplFlags say how a MethodDef is implemented (II.23.1.11).
type MethodImplFlags uint16

// The values of MethodImplFlags.
const (
	ImplCodeTypeMask MethodImplFlags = 0x3
	ImplIL           MethodImplFlags = 0x0
	ImplNative       MethodImplFlags = 0x1
	ImplRuntime      MethodImplFlags = 0x3

	ImplUnmanaged              MethodImplFlags = 0x4
	ImplNoInlining             MethodImplFlags = 0x8
	ImplSynchronized           MethodImplFlags = 0x20
	ImplNoOptimization         MethodImplFlags = 0x40
	ImplPreserveSig            MethodImplFlags = 0x80
	ImplAggressiveInlining     MethodImplFlags = 0x100
	ImplAggressiveOptimization MethodImplFlags = 0x200
	ImplInternalCall           MethodImplFlags = 0x1000
)

// ParamFlags describe a Param (II.23.1.13).
type ParamFlags uint16

// The values of ParamFlags.
const (
	ParamIn         ParamFlags = 0x1
	ParamOut        ParamFlags = 0x2
	ParamOptional   ParamFlags = 0x10
	ParamHasDefault ParamFlags = 0x1000
	ParamHasMarshal ParamFlags = 0x2000
)

// GenericParamFlags give a GenericParam's variance and special constraints (II.23.1.7).
type GenericParamFlags uint16

// The values of GenericParamFlags.
const (
	GenericVarianceMask  GenericParamFlags = 0x3
	GenericCovariant     GenericParamFlags = 0x1
	GenericContravariant GenericParamFlags = 0x2

	GenericReferenceType      GenericParamFlags = 0x4
	GenericValueType          GenericParamFlags = 0x8
	GenericDefaultConstructor GenericParamFlags = 0x10
	GenericAllowByRefLike     GenericParamFlags = 0x20
)

// Semantics give the role of an Accessor (II.23.1.12).
type Semantics uint16

// The values of Semantics.
const (
	SemanticsSetter Semantics = 0x1
	SemanticsGetter Semantics = 0x2
	SemanticsOther  Semantics = 0x4
	SemanticsAdd    Semantics = 0x8
	SemanticsRemove Semantics = 0x10
	SemanticsFire   Semantics = 0x20
)
