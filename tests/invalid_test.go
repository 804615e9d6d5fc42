package tests

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/redline/redline/aot/sdk/sdktest"
)

// An invalidCase is the body of a method that takes an int32 and returns one,
// with the types that it needs and a part of the message that it must give.
type invalidCase struct{ want, code, types string }

const (
	finallyAB = " B: endfinally E: ldarg.0 ret .try A to B finally handler B to E"
	catchAB   = " E: ldarg.0 ret .try A to B catch [mscorlib]System.Object handler B to E"
	joinAtJ   = " J: pop ldarg.0 ret"
)

var invalidCode = []invalidCase{
	{want: "too little for add", code: "ldarg.0 add ret"},
	{want: "too little for call", code: "call int32 [mscorlib]System.Math::Abs(int32) ret"},
	{want: "too much for ret", code: "ldarg.0 ldarg.0 ret"},
	{want: "too much for localloc", code: "ldarg.0 ldarg.0 localloc pop ret"},
	{want: "too much for endfilter", code: ".try { ldnull throw } filter { ldc.i4.1 endfilter } { pop leave E } E: ldarg.0 ret"},
	{want: "deeper than the method declares", code: ".maxstack 1 ldarg.0 ldarg.0 add ret"},
	{want: "differs in depth", code: "ldarg.0 brtrue J ldc.i4.1 J: ldc.i4.1 ret"},
	{want: "a try begins with operands", code: "ldarg.0 A: pop leave E" + finallyAB},

	{want: "an int32 and an object", code: `ldarg.0 brfalse A ldc.i4.1 br J A: ldstr ""` + joinAtJ},
	{want: "an int32 and an object", code: `ldstr "" ret`},
	{want: "wrong type", code: "ldarg.0 brfalse A ldc.i4.1 br J A: ldc.r8 1.0" + joinAtJ},
	{want: "wrong type", code: "ldarg.0 ldc.r8 1.0 add ret"},
	{want: "wrong type", code: "ldloc.1 ret"},
	{want: "RuntimeTypeHandle is expected", code: "ldarg.0 call class [mscorlib]System.Type [mscorlib]System.Type::GetTypeFromHandle(valuetype [mscorlib]System.RuntimeTypeHandle) pop ldarg.0 ret"},
	{want: "TypedReference is expected", code: "ldarg.0 refanytype pop ldarg.0 ret"},
	{want: "ldloc 9 names no variable", code: "ldloc 9 ret"},
	{want: "starg 1 names no variable", code: "ldarg.0 starg 1 ldarg.0 ret"},
	{want: "same signature", code: "jmp string [mscorlib]System.Convert::ToString(int32)"},

	{want: "runs off the end", code: "ldarg.0 pop"},
	{want: "no instruction starts", code: ".emitbyte 0x2B .emitbyte 1 ldc.i4 0x2A171717 ret"},
	{want: "outside the method", code: ".emitbyte 0x2B .emitbyte 100 ldarg.0 ret"},
	{want: "no instruction has this code", code: ".emitbyte 0x24 ldarg.0 ret"},
	{want: "volatile. is out of place", code: "ldloca 0 ldarg.0 brtrue J volatile. J: ldind.i4 ret"},
	{want: "tail. is out of place", code: "ldarg.0 tail. call int32 [mscorlib]System.Math::Abs(int32) neg ret"},

	{want: "br enters the middle of a try", code: "br J A: nop J: leave E" + finallyAB},
	{want: "leave enters the middle of a try", code: "leave J A: nop J: leave E" + finallyAB},
	{want: "br exits a try", code: "A: br E" + finallyAB},
	{want: "nop enters a handler", code: "A: nop" + finallyAB},
	{want: "leave enters a handler", code: "A: leave B B: pop leave E" + catchAB},
	{want: "br exits a handler", code: "A: ldnull throw B: pop br E" + catchAB},
	{want: "leave exits a handler", code: ".try { leave E } finally { leave E } E: ldarg.0 ret"},
	{want: "leave exits a handler or filter", code: ".try { ldnull throw } filter { leave E } { pop leave E } E: ldarg.0 ret"},
	{want: "starts in a handler", code: "B: endfinally A: leave E E: ldarg.0 ret .try A to E finally handler B to A"},
	{want: "ret is out of place", code: "A: ldarg.0 ret" + finallyAB},
	{want: "endfinally is out of place", code: "A: ldnull throw B: endfinally" + catchAB},
	{want: "endfilter is out of place", code: "ldarg.0 endfilter"},
	{want: "rethrow is out of place", code: ".try { leave E } finally { rethrow } E: ldarg.0 ret"},
	{want: "overlap", code: "A: nop B: leave E C: leave E D: endfinally F: endfinally E: ldarg.0 ret .try A to C finally handler D to F .try B to D finally handler F to E"},
	{want: "overlap", code: "C: leave A A: leave E" + finallyAB + " .try C to A finally handler B to E"},
}

const (
	class    = " extends [mscorlib]System.Object "
	value    = " extends [mscorlib]System.ValueType "
	nameOfT  = "ldtoken T pop ldarg.0 ret"
	sizeOfT  = "sizeof T ret"
	withCtor = "{ .method public specialname rtspecialname instance void .ctor() { ret } "
)

var invalidTypes = []invalidCase{
	{"derives from itself", "ldtoken [ring]Heir pop ldarg.0 ret", ""},
	{"nothing may derive", nameOfT, ".class T extends class TG`1<object> {} .class TG`1<X> extends !0 {}"},
	{"nothing may derive", nameOfT, ".class T extends [mscorlib]System.String {}"},
	{"nothing may derive", nameOfT, ".class T extends [mscorlib]System.IDisposable {}"},
	{"explicit layout", nameOfT, ".class T extends class TG`1<int32> {} .class explicit TG`1<X>" + class + "{}"},
	{"not an interface", nameOfT, ".class T" + class + "implements [mscorlib]System.Random {}"},
	{"implements itself", nameOfT, ".class T" + class + "implements TI {} .class interface abstract TI implements TJ {} .class interface abstract TJ implements TI {}"},
	{"ever larger types", "ldtoken class TG`1<int32> pop ldarg.0 ret", ".class TG`1<X>" + class + "implements class [mscorlib]System.IComparable`1<class TG`1<!0[]>> {}"},
	{"contains itself", sizeOfT, ".class sealed T" + value + "{ .field valuetype TB b } .class sealed TB" + value + "{ .field valuetype T t }"},
	{"contains itself", "sizeof valuetype TG`1<int32> ret", ".class sealed TG`1<X>" + value + "{ .field valuetype TG`1<valuetype TG`1<!0>> next }"},
	{"no field of a primitive type", sizeOfT, ".class sealed T extends [mscorlib]System.Enum { .field valuetype T value__ }"},
	{"too large", sizeOfT, ".class sequential sealed T" + value + "{ .size 2000000000 }"},
	{"overlapped", sizeOfT, ".class explicit sealed T" + value + "{ .field [0] object a .field [0] int64 b }"},
	{"dimensions", "ldtoken int32[" + strings.Repeat(",", 40) + "] pop ldarg.0 ret", ""},
	{"Could not load type 'Forwarded'", "ldtoken [ring]Forwarded pop ldarg.0 ret", ""},
	{"cannot override", "newobj instance void T::.ctor() callvirt instance int32 [mscorlib]System.Object::GetHashCode() ret",
		".class T" + class + withCtor + ".method virtual instance float64 Other(int64) { .override method instance int32 [mscorlib]System.Object::GetHashCode() ldc.r8 1.0 ret } }"},
}

// TestInvalidCode checks that a method with invalid CIL throws when it is called, and that the build says so.
func TestInvalidCode(t *testing.T) {
	t.Parallel()
	warnings := checkInvalid(t, invalidCode, "InvalidProgramException")
	for i := range invalidCode {
		if want := fmt.Sprintf("program.dll: <Module>.Case%d will throw here: Invalid CIL", i); !strings.Contains(warnings, want) {
			t.Errorf("no warning has %q", want)
		}
	}
}

func TestInvalidTypes(t *testing.T) {
	t.Parallel()
	checkInvalid(t, invalidTypes, "TypeLoadException")
}

// checkInvalid builds one program that calls every case, and returns the build's warnings.
func checkInvalid(t *testing.T, cases []invalidCase, exception string) string {
	var methods, calls strings.Builder
	for i, c := range cases {
		// Each case's types get names of their own.
		own := regexp.MustCompile(`\bT[A-Z]?\b`).ReplaceAllString(c.types+"\n.method static int32 Case(int32) { .maxstack 8\n.locals init (int32, valuetype [mscorlib]System.Guid)\n"+c.code+" }\n", fmt.Sprint("${0}", i))
		methods.WriteString(strings.Replace(own, "Case", fmt.Sprint("Case", i), 1))
		fmt.Fprintf(&calls, ".try { ldc.i4.1 call int32 Case%d(int32) pop leave E%[1]d }\n", i)
		fmt.Fprintf(&calls, "catch [mscorlib]System.%s { call void Say(class [mscorlib]System.Exception) leave E%d }\n", exception, i)
		fmt.Fprintf(&calls, "E%d: call void [mscorlib]System.Console::WriteLine()\n", i)
	}
	folder := t.TempDir()
	for name, other := range map[string]string{"ring": "back", "back": "ring"} {
		assemble(t, folder, name, fmt.Sprintf(`.assembly extern %s {}
			.class extern forwarder Forwarded { .assembly extern %[1]s } .class public Heir extends [%[1]s]Heir {}`, other), "-dll")
	}
	program := assemble(t, folder, "program", ".assembly extern ring {}\n"+methods.String()+`
		.method static void Say(class [mscorlib]System.Exception) {
			ldarg.0 callvirt instance string [mscorlib]System.Exception::get_Message() call void [mscorlib]System.Console::Write(string) ret
		}
		.method static void Main() { .entrypoint `+calls.String()+" ret }")

	built, warnings := buildUnderCaps(t, program)
	output, err := exec.CommandContext(t.Context(), program+".elf").Output()
	results := strings.Split(string(output), "\n")
	if !built || err != nil || len(results) != len(cases)+1 {
		t.Fatalf("%v\n%s\n%s", err, warnings, output)
	}
	for i, c := range cases {
		if !strings.Contains(results[i], c.want) {
			t.Errorf("%s %s\nwant a %s with %q, got %q", c.types, c.code, exception, c.want, results[i])
		}
	}
	return warnings
}

// assemble makes NAME.dll in folder.
func assemble(t *testing.T, folder, name, il string, options ...string) string {
	base := filepath.Join(folder, name)
	writeFile(t, base+".il", []byte(".assembly extern mscorlib {} .assembly "+name+" {}\n"+il))
	return sdktest.Assemble(t, base+".il", base+".dll", options...)
}
