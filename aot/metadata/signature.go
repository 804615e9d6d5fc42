package metadata

// An ElementType is the first byte of a type in a signature (II.23.1.16).
type ElementType uint8

// The element types.
const (
	ElementVoid        ElementType = 0x01
	ElementBoolean     ElementType = 0x02
	ElementChar        ElementType = 0x03
	ElementI1          ElementType = 0x04
	ElementU1          ElementType = 0x05
	ElementI2          ElementType = 0x06
	ElementU2          ElementType = 0x07
	ElementI4          ElementType = 0x08
	ElementU4          ElementType = 0x09
	ElementI8          ElementType = 0x0A
	ElementU8          ElementType = 0x0B
	ElementR4          ElementType = 0x0C
	ElementR8          ElementType = 0x0D
	ElementString      ElementType = 0x0E
	ElementPtr         ElementType = 0x0F
	ElementByRef       ElementType = 0x10
	ElementValueType   ElementType = 0x11
	ElementClass       ElementType = 0x12
	ElementVar         ElementType = 0x13
	ElementArray       ElementType = 0x14
	ElementGenericInst ElementType = 0x15
	ElementTypedByRef  ElementType = 0x16
	ElementI           ElementType = 0x18
	ElementU           ElementType = 0x19
	ElementFnPtr       ElementType = 0x1B
	ElementObject      ElementType = 0x1C
	ElementSZArray     ElementType = 0x1D
	ElementMVar        ElementType = 0x1E

	elementRequiredModifier ElementType = 0x1F
	elementOptionalModifier ElementType = 0x20
	elementSentinel         ElementType = 0x41
	elementPinned           ElementType = 0x45
)

// A TypeSig is a type as a signature spells it.
type TypeSig struct {
	Kind      ElementType
	Pinned    bool       // a local that pins what it refers to
	ValueType bool       // ValueType, or a GenericInst of one
	Token     Token      // ValueType, Class: the type. GenericInst: the generic definition
	Index     int        // Var, MVar
	Rank      int        // Array
	Elem      *TypeSig   // Ptr, ByRef, SZArray, Array
	Args      []TypeSig  // GenericInst
	Method    *MethodSig // FnPtr
	Modifiers []Modifier
}

// A Modifier is a modreq or modopt.
type Modifier struct {
	Required bool
	Type     Token
}

// A CallingConvention is the low four bits of a signature's first byte.
type CallingConvention uint8

// The calling conventions that Redline tells apart.
const (
	CallC      CallingConvention = 1
	CallVarArg CallingConvention = 5
)

const (
	signatureField         = 0x06
	signatureLocals        = 0x07
	signatureInstantiation = 0x0A
	signatureGeneric       = 0x10
	signatureHasThis       = 0x20
	signatureExplicitThis  = 0x40
)

// A MethodSig is the signature of a method, property or function pointer.
type MethodSig struct {
	Convention   CallingConvention
	HasThis      bool
	ExplicitThis bool // Params begins with this
	GenericCount int
	Return       TypeSig
	Params       []TypeSig
	FixedCount   int // len(Params), less the extra arguments of a vararg call
}

// A Signature is an undecoded signature. Its tokens belong to the File it came from.
type Signature []byte

// IsField reports whether s is a field's signature, as a MemberRef's may be.
func (s Signature) IsField() bool { return len(s) > 0 && s[0] == signatureField }

// FieldSig decodes the type of a field.
func (f *File) FieldSig(signature Signature) *TypeSig {
	if !signature.IsField() {
		f.fail("a field has the signature of something else")
	}
	r := f.reader(signature[1:])
	return r.newTypeSig(0)
}

// MethodSig decodes the signature of a method, property or calli site.
func (f *File) MethodSig(signature Signature) *MethodSig {
	r := f.reader(signature)
	return r.methodSig(0)
}

// CallSignature decodes the signature of what a call, calli or newobj names.
func (f *File) CallSignature(token Token) *MethodSig {
	if token.Table() == TableMethodSpec {
		token = f.row(TableMethodSpec, token).token(0)
	}
	switch token.Table() {
	case TableMethodDef:
		return f.MethodSig(f.MethodDef(token).Signature)
	case TableStandAloneSig:
		return f.MethodSig(f.StandAloneSig(token))
	}
	return f.MethodSig(f.MemberRef(token).Signature)
}

// Locals decodes the types of a Body's locals. The token may be zero.
func (f *File) Locals(standAloneSig Token) []TypeSig {
	if standAloneSig.IsNil() {
		return nil
	}
	return f.typeList(f.StandAloneSig(standAloneSig), signatureLocals)
}

func (f *File) typeList(signature Signature, kind byte) []TypeSig {
	r := f.reader(signature)
	if r.byte() != kind {
		f.fail("a signature is of the wrong kind")
	}
	return r.typeSigs(0)
}

func (r *reader) methodSig(depth int) *MethodSig {
	first := r.byte()
	sig := &MethodSig{
		Convention:   CallingConvention(first & 0xF),
		HasThis:      first&signatureHasThis != 0,
		ExplicitThis: first&signatureExplicitThis != 0,
	}
	if first&signatureGeneric != 0 {
		sig.GenericCount = int(r.compressed())
	}
	sig.Params = r.typeSlots(depth)
	sig.FixedCount = len(sig.Params)
	r.typeSig(&sig.Return, depth)
	for i := range sig.Params {
		if ElementType(r.peek()) == elementSentinel {
			r.skip(1)
			sig.FixedCount = i
		}
		r.typeSig(&sig.Params[i], depth)
	}
	return sig
}

// typeSlots reads the length of a list of types, and makes room for them.
func (r *reader) typeSlots(depth int) []TypeSig {
	count := r.count()
	if count > maxVariables || depth > 0 && count > maxTypeArguments {
		r.file.fail("a signature lists %d types", count)
	}
	return make([]TypeSig, count)
}

func (r *reader) typeSigs(depth int) []TypeSig {
	sigs := r.typeSlots(depth)
	for i := range sigs {
		r.typeSig(&sigs[i], depth)
	}
	return sigs
}

func (r *reader) newTypeSig(depth int) *TypeSig {
	sig := new(TypeSig)
	r.typeSig(sig, depth)
	return sig
}

func (r *reader) typeToken() Token { return r.file.decode(typeDefOrRef, r.compressed()) }

func (r *reader) typeSig(sig *TypeSig, depth int) {
	if depth++; depth > maxNesting {
		r.file.fail("a signature nests more than %d deep", maxNesting)
	}
	for {
		switch sig.Kind = ElementType(r.byte()); sig.Kind {
		case elementRequiredModifier, elementOptionalModifier:
			sig.Modifiers = append(sig.Modifiers, Modifier{sig.Kind == elementRequiredModifier, r.typeToken()})
			continue
		case elementPinned:
			sig.Pinned = true
			continue
		case ElementPtr, ElementByRef, ElementSZArray:
			sig.Elem = r.newTypeSig(depth)
		case ElementValueType, ElementClass:
			sig.ValueType, sig.Token = sig.Kind == ElementValueType, r.typeToken()
		case ElementGenericInst:
			sig.ValueType, sig.Token = ElementType(r.byte()) == ElementValueType, r.typeToken()
			sig.Args = r.typeSigs(depth)
		case ElementVar, ElementMVar:
			sig.Index = int(r.compressed())
		case ElementArray:
			sig.Elem, sig.Rank = r.newTypeSig(depth), int(r.compressed())
			// Sizes and lower bounds are no part of an array type's identity.
			for range 2 {
				for range r.count() {
					r.compressed()
				}
			}
		case ElementFnPtr:
			sig.Method = r.methodSig(depth)
		case ElementTypedByRef, ElementI, ElementU, ElementObject:
		default:
			if sig.Kind < ElementVoid || sig.Kind > ElementString {
				r.file.fail("a signature has element type %#x", uint8(sig.Kind))
			}
		}
		return
	}
}
