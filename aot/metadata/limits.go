package metadata

// These limits lie far above real programs. They keep a small file from taking much time or memory.
const (
	maxNesting       = 1000      // of the types in a signature, or the values in an attribute
	maxVariables     = 1<<16 - 1 // parameters or locals, which CIL numbers in 16 bits
	maxTypeArguments = 1000
	maxCodeSize      = 4 << 20
	maxClauses       = 5000
	maxUnpacked      = 256 << 20 // an embedded PDB, or data that the file only implies
	maxPath          = 1 << 15
)
