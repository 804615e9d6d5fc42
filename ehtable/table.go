package ehtable

import "math/bits"

// A Table describes all the code of an image.
//
// The code is cut into sites: runs of bytes within which the method, the
// innermost clause and the place in the source do not change. A bitmap with
// one bit for each byte of code marks where they start, so the number of the
// site that holds an address is the number of bits set up to it. With a running
// total for each word, that is two loads and a population count in any image.
//
// Row zero of every numbered table means "none".
type Table struct {
	Code   Address  // the address of the bitmap's first bit
	Starts []uint64 // the bitmap
	Ranks  []uint32 // how many bits are set before each word of Starts

	// A throw reads only these, and the bitmap.
	Innermost []ClauseID // by SiteID
	Clauses   []ExceptionHandlingClause

	// These wait until somebody wants to read a trace.
	Sites     []Site
	Methods   []MethodBoundary
	Ranges    []Range
	Places    []Place
	Functions []Function
	Strings   string
}

// A SiteID numbers a site, in order of address.
type SiteID uint32

// A Site is what a trace says about a run of code.
type Site struct {
	Method uint32  // in Table.Methods
	Place  PlaceID // the innermost of the frames that inlining merged here
}

// SiteAt finds the site of ip, which is a return address, or one more than the
// address of any other instruction. Either way the byte before it belongs to
// the instruction in question, even to a call that is the last of its method.
//
//redline:inline
//redline:nobounds
func (t *Table) SiteAt(ip uintptr) SiteID {
	offset := ip - 1 - uintptr(t.Code)
	word := offset / 64
	if word >= uintptr(len(t.Starts)) {
		return 0
	}
	return SiteID(t.Ranks[word] + uint32(popCount(t.Starts[word]<<(^offset&63))))
}

// ClauseAt returns the innermost clause whose try holds ip. Outer leads to the rest.
//
//redline:inline
//redline:nobounds
func (t *Table) ClauseAt(ip uintptr) ClauseID { return t.Innermost[t.SiteAt(ip)] }

// MethodAt returns the method that holds ip, or nil.
func (t *Table) MethodAt(ip uintptr) *MethodBoundary {
	method := &t.Methods[t.Sites[t.SiteAt(ip)].Method]
	if ip <= uintptr(method.Begin) || ip > uintptr(method.End) {
		return nil
	}
	return method
}

// PlaceAt returns the innermost source frame at ip. Caller leads to the rest.
func (t *Table) PlaceAt(ip uintptr) PlaceID {
	if t.MethodAt(ip) == nil {
		return NoPlace
	}
	return t.Sites[t.SiteAt(ip)].Place
}

// TryRanges returns the code that clause protects.
func (t *Table) TryRanges(clause *ExceptionHandlingClause) []Range {
	return t.Ranges[clause.Try.First:][:clause.Try.Count]
}

//redline:intrinsic
func popCount(word uint64) int { return bits.OnesCount64(word) }
