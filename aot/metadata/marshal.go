package metadata

// A NativeType is what MarshalAs asks for (II.23.4), numbered as UnmanagedType is. Zero is the default.
type NativeType uint8

// Some native types.
const (
	NativeBool         NativeType = 0x02
	NativeI1           NativeType = 0x03
	NativeU1           NativeType = 0x04
	NativeI2           NativeType = 0x05
	NativeU2           NativeType = 0x06
	NativeAnsiString   NativeType = 0x14
	NativeWideString   NativeType = 0x15
	NativeSystemString NativeType = 0x16
	NativeInlineString NativeType = 0x17
	NativeInlineArray  NativeType = 0x1E
	NativeUTF8String   NativeType = 0x30
)

// A Marshal is the MarshalAs of a field.
type Marshal struct {
	Type    NativeType
	Count   int        // of an inline string or array
	Element NativeType // of an inline array
}

// FieldMarshal returns how a field is marshalled, which is zero if it does not say.
func (f *File) FieldMarshal(field Token) (m Marshal) {
	row, ok := f.find(TableFieldMarshal, 0, field)
	if !ok {
		return m
	}
	r := f.reader(row.blob(1))
	if m.Type = NativeType(r.byte()); m.Type == NativeInlineString || m.Type == NativeInlineArray {
		m.Count = int(r.compressed())
	}
	if m.Type == NativeInlineArray && len(r.data) > 0 {
		m.Element = NativeType(r.byte())
	}
	return m
}
