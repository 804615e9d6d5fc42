package simd

// The names are Intel's. Where one name has two forms, a suffix tells them apart.
var families = [...]family{
	{Binary, Commutes, "x xv xm: vex 66 0F", `
		vpaddb FC, vpaddw FD, vpaddd FE, vpaddq D4, vpaddsb EC, vpaddsw ED, vpaddusb DC, vpaddusw DD,
		vpmullw D5, vpmulhw E5, vpmulhuw E4, vpmuludq F4, vpmaddwd F5, vpsadbw F6, vpavgb E0, vpavgw E3,
		vpand DB, vpor EB, vpxor EF, vpcmpeqb 74, vpcmpeqw 75, vpcmpeqd 76,
		vpminub DA, vpminsw EA, vpmaxub DE, vpmaxsw EE`},
	{Binary, Commutes, "x xv xm: vex 66 0F 38", `
		vpmulld 40, vpmuldq 28, vpmulhrsw 0B, vpcmpeqq 29,
		vpminsb 38, vpminsd 39, vpminuw 3A, vpminud 3B, vpmaxsb 3C, vpmaxsd 3D, vpmaxuw 3E, vpmaxud 3F`},
	{Binary, 0, "x xv xm: vex 66 0F", `
		vpsubb F8, vpsubw F9, vpsubd FA, vpsubq FB, vpsubsb E8, vpsubsw E9, vpsubusb D8, vpsubusw D9,
		vpandn DF, vpcmpgtb 64, vpcmpgtw 65, vpcmpgtd 66, vpacksswb 63, vpackssdw 6B, vpackuswb 67,
		vpunpcklbw 60, vpunpcklwd 61, vpunpckldq 62, vpunpcklqdq 6C,
		vpunpckhbw 68, vpunpckhwd 69, vpunpckhdq 6A, vpunpckhqdq 6D,
		vpsllw F1, vpslld F2, vpsllq F3, vpsrlw D1, vpsrld D2, vpsrlq D3, vpsraw E1, vpsrad E2,
		vaddsubpd D0, vhaddpd 7C, vhsubpd 7D`},
	{Binary, 0, "x xv xm: vex 66 0F 38", `
		vpshufb 00, vphaddw 01, vphaddd 02, vphaddsw 03, vpmaddubsw 04, vphsubw 05, vphsubd 06, vphsubsw 07,
		vpsignb 08, vpsignw 09, vpsignd 0A, vpermilps.variable 0C, vpermilpd.variable 0D, vpermps 16,
		vpackusdw 2B, vpermd 36, vpcmpgtq 37, vpsrlvd 45, vpsravd 46, vpsllvd 47,
		vaesenc DC, vaesenclast DD, vaesdec DE, vaesdeclast DF`},
	{Binary, 0, "x xv xm: vex W 66 0F 38", "vpsrlvq 45, vpsllvq 47"},
	{Binary, 0, "x xv xm: vex F2 0F", "vaddsubps D0, vhaddps 7C, vhsubps 7D, vcvtsd2ss 5A"},
	{Binary, 0, "x xv xm: vex F3 0F", "vcvtss2sd 5A, vrsqrtss 52, vrcpss 53"},
	{Binary, Commutes, "x xv xm: vex", "vadd# 58, vmul# 59, vand? 54, vor? 56, vxor? 57"},
	{Binary, 0, "x xv xm: vex", "vsub# 5C, vmin# 5D, vdiv# 5E, vmax# 5F, vandn? 55, vunpckl? 14, vunpckh? 15"},
	{Binary, NoMemory, "x xv xm: vex", "vmovhlps 0F 12, vmovlhps 0F 16, vmovss F3 0F 10, vmovsd F2 0F 10"},
	{Binary, 0, "x xv rm: vex wide", "vcvtsi2ss F3 0F 2A, vcvtsi2sd F2 0F 2A"},

	{Binary, TakesByte, "x xv xm: vex", "vcmp# C2, vshuf? C6"},
	{Binary, TakesByte, "x xv xm: vex 66 0F 3A", `
		vpblendd 02, vroundss 0A, vroundsd 0B, vblendps 0C, vblendpd 0D, vpblendw 0E, vpalignr 0F,
		vinserti128 38, vdpps 40, vdppd 41, vmpsadbw 42, vpclmulqdq 44, vperm2i128 46`},
	{Binary, TakesByte | NoMemory, "x xv xm: vex 66 0F 3A", "vinsertps 21"},
	{Binary, TakesByte, "x xv rm: vex", "vpinsrb 66 0F 3A 20, vpinsrw 66 0F C4, vpinsrd 66 0F 3A 22, vpinsrq W 66 0F 3A 22"},
	{Blend, TakesByte, "x xv xm: vex 66 0F 3A", "vblendvps 4A, vblendvpd 4B, vpblendvb 4C"},

	{Fused, 0, "x xv xm: vex 66 0F 38", `
		vfmaddsub213ps A6, vfmsubadd213ps A7, vfmadd213ps A8, vfmadd213ss A9, vfmsub213ps AA, vfmsub213ss AB,
		vfnmadd213ps AC, vfnmadd213ss AD, vfnmsub213ps AE, vfnmsub213ss AF`},
	{Fused, 0, "x xv xm: vex W 66 0F 38", `
		vfmaddsub213pd A6, vfmsubadd213pd A7, vfmadd213pd A8, vfmadd213sd A9, vfmsub213pd AA, vfmsub213sd AB,
		vfnmadd213pd AC, vfnmadd213sd AD, vfnmsub213pd AE, vfnmsub213sd AF`},

	{Unary, 0, "x xm: vex 66 0F 38", `
		vpabsb 1C, vpabsw 1D, vpabsd 1E, vphminposuw 41, vaesimc DB,
		vpmovsxbw 20, vpmovsxbd 21, vpmovsxbq 22, vpmovsxwd 23, vpmovsxwq 24, vpmovsxdq 25,
		vpmovzxbw 30, vpmovzxbd 31, vpmovzxbq 32, vpmovzxwd 33, vpmovzxwq 34, vpmovzxdq 35,
		vpbroadcastb 78, vpbroadcastw 79, vpbroadcastd 58, vpbroadcastq 59`},
	{Unary, 0, "x xm: vex", `
		vsqrt# 51, vrsqrtps 0F 52, vrcpps 0F 53, vmovq F3 0F 7E, vmovddup F2 0F 12, vmovsldup F3 0F 12, vmovshdup F3 0F 16,
		vcvtdq2ps 0F 5B, vcvtps2dq 66 0F 5B, vcvttps2dq F3 0F 5B, vcvtps2pd 0F 5A, vcvtpd2ps 66 0F 5A,
		vcvtdq2pd F3 0F E6, vcvtpd2dq F2 0F E6, vcvttpd2dq 66 0F E6`},
	{Unary, TakesByte, "x xm: vex", `
		vpshufd 66 0F 70, vpshufhw F3 0F 70, vpshuflw F2 0F 70, vpermq W 66 0F 3A 00,
		vpermilps 66 0F 3A 04, vpermilpd 66 0F 3A 05, vroundps 66 0F 3A 08, vroundpd 66 0F 3A 09,
		vaeskeygenassist 66 0F 3A DF`},
	{Unary, TakesByte | NoMemory, "xv xm: vex 66 0F", `
		vpsrlw.constant 71 /2, vpsraw.constant 71 /4, vpsllw.constant 71 /6,
		vpsrld.constant 72 /2, vpsrad.constant 72 /4, vpslld.constant 72 /6,
		vpsrlq.constant 73 /2, vpsllq.constant 73 /6, vpsrldq 73 /3, vpslldq 73 /7`},
	{Unary, TakesByte | NoMemory, "xm x: vex 66 0F 3A", "vextracti128 39"},
	{Unary, TakesByte | NoMemory, "rm x: vex", "vpextrb 66 0F 3A 14, vpextrw 66 0F 3A 15, vpextrd 66 0F 3A 16, vpextrq W 66 0F 3A 16"},
	{Unary, NoMemory, "r xm: vex", "vpmovmskb 66 0F D7, vmovmsk? 50"},
	{Unary, 0, "r xm: vex wide", "vcvtss2si F3 0F 2D, vcvtsd2si F2 0F 2D"},
	{Test, 0, "x xm: vex 66 0F 38", "vptest 17, vtestps 0E, vtestpd 0F"},

	{Binary, 0, "r rv rm: vex wide", "pdep F2 0F 38 F5, pext F3 0F 38 F5"},
	{Binary, NoMemory, "r rm rv: vex wide", "bzhi 0F 38 F5, bextr 0F 38 F7"},
	{Accumulate, 0, "r rm: F2 0F 38", "crc32.byte byte F0, crc32 wide F1"},
}
