package metadata

// TypeFlags describe a TypeDef (II.23.1.15).
type TypeFlags uint32

// The values of TypeFlags that Redline reads.
const (
	TypeVisibilityMask TypeFlags = 0x7
	TypePublic         TypeFlags = 0x1
	TypeNestedPublic   TypeFlags = 0x2

	TypeLayoutMask     TypeFlags = 0x18
	TypeAutoLayout     TypeFlags = 0x0
	TypeExplicitLayout TypeFlags = 0x10

	TypeInterface       TypeFlags = 0x20
	TypeAbstract        TypeFlags = 0x80
	TypeSealed          TypeFlags = 0x100
	TypeUnicodeClass    TypeFlags = 0x10000
	TypeBeforeFieldInit TypeFlags = 0x100000
)

// FieldFlags describe a Field (II.23.1.5).
type FieldFlags uint16

// The values of FieldFlags that Redline reads.
const (
	FieldAccessMask FieldFlags = 0x7
	FieldPrivate    FieldFlags = 0x1
	FieldPublic     FieldFlags = 0x6

	FieldStatic   FieldFlags = 0x10
	FieldInitOnly FieldFlags = 0x20
	FieldLiteral  FieldFlags = 0x40
	FieldHasRVA   FieldFlags = 0x100
)

// MethodFlags describe a MethodDef (II.23.1.10).
type MethodFlags uint16

// The values of MethodFlags that Redline reads.
const (
	MethodAccessMask MethodFlags = 0x7
	MethodPublic     MethodFlags = 0x6

	MethodStatic      MethodFlags = 0x10
	MethodFinal       MethodFlags = 0x20
	MethodVirtual     MethodFlags = 0x40
	MethodNewSlot     MethodFlags = 0x100
	MethodAbstract    MethodFlags = 0x400
	MethodSpecialName MethodFlags = 0x800
	MethodPInvoke     MethodFlags = 0x2000
)

// MethodImplFlags say how a MethodDef is implemented (II.23.1.11).
type MethodImplFlags uint16

// The values of MethodImplFlags that Redline reads.
const (
	ImplCodeTypeMask MethodImplFlags = 0x3
	ImplIL           MethodImplFlags = 0x0
	ImplRuntime      MethodImplFlags = 0x3

	ImplNoInlining         MethodImplFlags = 0x8
	ImplSynchronized       MethodImplFlags = 0x20
	ImplNoOptimization     MethodImplFlags = 0x40
	ImplAggressiveInlining MethodImplFlags = 0x100
)

// ParamFlags describe a Param (II.23.1.13).
type ParamFlags uint16

// GenericParamFlags give a GenericParam's variance and special constraints (II.23.1.7).
type GenericParamFlags uint16

// The values of GenericParamFlags that Redline reads.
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

// The values of Semantics that Redline reads.
const (
	SemanticsSetter Semantics = 0x1
	SemanticsGetter Semantics = 0x2
	SemanticsAdd    Semantics = 0x8
	SemanticsRemove Semantics = 0x10
	SemanticsFire   Semantics = 0x20
)
