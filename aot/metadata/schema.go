package metadata

// A Table is the number of a metadata table (II.22), and the top byte of a Token.
type Table uint8

// The tables of an assembly, then those of a portable PDB that are read or referred to.
const (
	TableModule                 Table = 0x00
	TableTypeRef                Table = 0x01
	TableTypeDef                Table = 0x02
	TableFieldPtr               Table = 0x03
	TableField                  Table = 0x04
	TableMethodPtr              Table = 0x05
	TableMethodDef              Table = 0x06
	TableParamPtr               Table = 0x07
	TableParam                  Table = 0x08
	TableInterfaceImpl          Table = 0x09
	TableMemberRef              Table = 0x0A
	TableConstant               Table = 0x0B
	TableCustomAttribute        Table = 0x0C
	TableFieldMarshal           Table = 0x0D
	TableDeclSecurity           Table = 0x0E
	TableClassLayout            Table = 0x0F
	TableFieldLayout            Table = 0x10
	TableStandAloneSig          Table = 0x11
	TableEventMap               Table = 0x12
	TableEventPtr               Table = 0x13
	TableEvent                  Table = 0x14
	TablePropertyMap            Table = 0x15
	TablePropertyPtr            Table = 0x16
	TableProperty               Table = 0x17
	TableMethodSemantics        Table = 0x18
	TableMethodImpl             Table = 0x19
	TableModuleRef              Table = 0x1A
	TableTypeSpec               Table = 0x1B
	TableImplMap                Table = 0x1C
	TableFieldRVA               Table = 0x1D
	TableEncLog                 Table = 0x1E
	TableEncMap                 Table = 0x1F
	TableAssembly               Table = 0x20
	TableAssemblyProcessor      Table = 0x21
	TableAssemblyOS             Table = 0x22
	TableAssemblyRef            Table = 0x23
	TableAssemblyRefProcessor   Table = 0x24
	TableAssemblyRefOS          Table = 0x25
	TableFile                   Table = 0x26
	TableExportedType           Table = 0x27
	TableManifestResource       Table = 0x28
	TableNestedClass            Table = 0x29
	TableGenericParam           Table = 0x2A
	TableMethodSpec             Table = 0x2B
	TableGenericParamConstraint Table = 0x2C
	TableDocument               Table = 0x30
	TableMethodDebugInformation Table = 0x31
	TableLocalScope             Table = 0x32
	TableLocalVariable          Table = 0x33
	TableLocalConstant          Table = 0x34
	TableImportScope            Table = 0x35

	// TableUserString marks the operand of ldstr, whose row is an offset in the #US heap.
	TableUserString Table = 0x70

	tableCount       = 64
	noTable    Table = 0xFF
)

// A column is what a table's column holds. Values below tableCount are row numbers in that table.
type column uint8

const (
	fixed16 column = tableCount + iota
	fixed32
	stringIndex
	blobIndex
	guidIndex
	typeDefOrRef
	hasConstant
	hasCustomAttribute
	hasFieldMarshal
	hasDeclSecurity
	memberRefParent
	hasSemantics
	methodDefOrRef
	memberForwarded
	implementation
	customAttributeType
	resolutionScope
	typeOrMethodDef
)

// codedTables gives the tables that a coded index may refer to, by tag (II.24.2.6).
var codedTables = [...][]Table{
	typeDefOrRef: {TableTypeDef, TableTypeRef, TableTypeSpec},
	hasConstant:  {TableField, TableParam, TableProperty},
	hasCustomAttribute: {
		TableMethodDef, TableField, TableTypeRef, TableTypeDef, TableParam, TableInterfaceImpl,
		TableMemberRef, TableModule, TableDeclSecurity, TableProperty, TableEvent, TableStandAloneSig,
		TableModuleRef, TableTypeSpec, TableAssembly, TableAssemblyRef, TableFile, TableExportedType,
		TableManifestResource, TableGenericParam, TableGenericParamConstraint, TableMethodSpec,
	},
	hasFieldMarshal:     {TableField, TableParam},
	hasDeclSecurity:     {TableTypeDef, TableMethodDef, TableAssembly},
	memberRefParent:     {TableTypeDef, TableTypeRef, TableModuleRef, TableMethodDef, TableTypeSpec},
	hasSemantics:        {TableEvent, TableProperty},
	methodDefOrRef:      {TableMethodDef, TableMemberRef},
	memberForwarded:     {TableField, TableMethodDef},
	implementation:      {TableFile, TableAssemblyRef, TableExportedType},
	customAttributeType: {noTable, noTable, TableMethodDef, TableMemberRef, noTable},
	resolutionScope:     {TableModule, TableModuleRef, TableAssemblyRef, TableTypeRef},
	typeOrMethodDef:     {TableTypeDef, TableMethodDef},
}

const maxColumns = 9

var schemas = [tableCount]struct {
	name    string
	columns []column
}{
	TableModule:                 {"Module", []column{fixed16, stringIndex, guidIndex, guidIndex, guidIndex}},
	TableTypeRef:                {"TypeRef", []column{resolutionScope, stringIndex, stringIndex}},
	TableTypeDef:                {"TypeDef", []column{fixed32, stringIndex, stringIndex, typeDefOrRef, column(TableField), column(TableMethodDef)}},
	TableFieldPtr:               {"FieldPtr", []column{column(TableField)}},
	TableField:                  {"Field", []column{fixed16, stringIndex, blobIndex}},
	TableMethodPtr:              {"MethodPtr", []column{column(TableMethodDef)}},
	TableMethodDef:              {"MethodDef", []column{fixed32, fixed16, fixed16, stringIndex, blobIndex, column(TableParam)}},
	TableParamPtr:               {"ParamPtr", []column{column(TableParam)}},
	TableParam:                  {"Param", []column{fixed16, fixed16, stringIndex}},
	TableInterfaceImpl:          {"InterfaceImpl", []column{column(TableTypeDef), typeDefOrRef}},
	TableMemberRef:              {"MemberRef", []column{memberRefParent, stringIndex, blobIndex}},
	TableConstant:               {"Constant", []column{fixed16, hasConstant, blobIndex}},
	TableCustomAttribute:        {"CustomAttribute", []column{hasCustomAttribute, customAttributeType, blobIndex}},
	TableFieldMarshal:           {"FieldMarshal", []column{hasFieldMarshal, blobIndex}},
	TableDeclSecurity:           {"DeclSecurity", []column{fixed16, hasDeclSecurity, blobIndex}},
	TableClassLayout:            {"ClassLayout", []column{fixed16, fixed32, column(TableTypeDef)}},
	TableFieldLayout:            {"FieldLayout", []column{fixed32, column(TableField)}},
	TableStandAloneSig:          {"StandAloneSig", []column{blobIndex}},
	TableEventMap:               {"EventMap", []column{column(TableTypeDef), column(TableEvent)}},
	TableEventPtr:               {"EventPtr", []column{column(TableEvent)}},
	TableEvent:                  {"Event", []column{fixed16, stringIndex, typeDefOrRef}},
	TablePropertyMap:            {"PropertyMap", []column{column(TableTypeDef), column(TableProperty)}},
	TablePropertyPtr:            {"PropertyPtr", []column{column(TableProperty)}},
	TableProperty:               {"Property", []column{fixed16, stringIndex, blobIndex}},
	TableMethodSemantics:        {"MethodSemantics", []column{fixed16, column(TableMethodDef), hasSemantics}},
	TableMethodImpl:             {"MethodImpl", []column{column(TableTypeDef), methodDefOrRef, methodDefOrRef}},
	TableModuleRef:              {"ModuleRef", []column{stringIndex}},
	TableTypeSpec:               {"TypeSpec", []column{blobIndex}},
	TableImplMap:                {"ImplMap", []column{fixed16, memberForwarded, stringIndex, column(TableModuleRef)}},
	TableFieldRVA:               {"FieldRVA", []column{fixed32, column(TableField)}},
	TableEncLog:                 {"EncLog", []column{fixed32, fixed32}},
	TableEncMap:                 {"EncMap", []column{fixed32}},
	TableAssembly:               {"Assembly", []column{fixed32, fixed16, fixed16, fixed16, fixed16, fixed32, blobIndex, stringIndex, stringIndex}},
	TableAssemblyProcessor:      {"AssemblyProcessor", []column{fixed32}},
	TableAssemblyOS:             {"AssemblyOS", []column{fixed32, fixed32, fixed32}},
	TableAssemblyRef:            {"AssemblyRef", []column{fixed16, fixed16, fixed16, fixed16, fixed32, blobIndex, stringIndex, stringIndex, blobIndex}},
	TableAssemblyRefProcessor:   {"AssemblyRefProcessor", []column{fixed32, column(TableAssemblyRef)}},
	TableAssemblyRefOS:          {"AssemblyRefOS", []column{fixed32, fixed32, fixed32, column(TableAssemblyRef)}},
	TableFile:                   {"File", []column{fixed32, stringIndex, blobIndex}},
	TableExportedType:           {"ExportedType", []column{fixed32, fixed32, stringIndex, stringIndex, implementation}},
	TableManifestResource:       {"ManifestResource", []column{fixed32, fixed32, stringIndex, implementation}},
	TableNestedClass:            {"NestedClass", []column{column(TableTypeDef), column(TableTypeDef)}},
	TableGenericParam:           {"GenericParam", []column{fixed16, fixed16, typeOrMethodDef, stringIndex}},
	TableMethodSpec:             {"MethodSpec", []column{methodDefOrRef, blobIndex}},
	TableGenericParamConstraint: {"GenericParamConstraint", []column{column(TableGenericParam), typeDefOrRef}},
	TableDocument:               {"Document", []column{blobIndex, guidIndex, blobIndex, guidIndex}},
	TableMethodDebugInformation: {"MethodDebugInformation", []column{column(TableDocument), blobIndex}},
	// A scope's method is a MethodDef. A PDB lacks that table, and has one of the same length in its place.
	TableLocalScope: {"LocalScope", []column{
		column(TableMethodDebugInformation), column(TableImportScope), column(TableLocalVariable), column(TableLocalConstant), fixed32, fixed32,
	}},
	TableLocalVariable: {"LocalVariable", []column{fixed16, fixed16, stringIndex}},
}
