//go:build !purego

#include "textflag.h"

// With a = aHi·2³² + aLo and k likewise, the high halves signed and the low
// halves unsigned, Num.Mul is
//
//	(aLo·kLo)>>32 + aLo·kHi + aHi·kLo + (aHi·kHi)<<32
//
// No instruction multiplies signed by unsigned. Flipping the top bit of each
// half of a makes aLo a signed aLo − 2³¹ and aHi an unsigned aHi + 2³¹, which
// changes the sum by a constant that the caller passes as correction.
//
// MULADD sets SUM to that product plus the vector at offset(DI), with a at offset(SI).
// K holds k, KHI holds kHi in its low half, and KTOP holds k with kLo cleared.
#define MULADD(MOVE, XOR, offset, K, KHI, KTOP, FLIP, CORRECTION, A, LOW, HIGH, SUM) \
	MOVE     offset(SI), A               \
	VPADDQ   offset(DI), CORRECTION, SUM \
	VPMULUDQ K, A, LOW                   \
	VPMULLD  KTOP, A, HIGH               \
	VPSRLQ   $32, LOW, LOW               \
	VPADDQ   HIGH, SUM, SUM              \
	VPADDQ   LOW, SUM, SUM               \
	XOR      FLIP, A, A                  \
	VPSHUFD  $0xf5, A, HIGH              \
	VPMULDQ  KHI, A, LOW                 \
	VPMULUDQ K, HIGH, HIGH               \
	VPADDQ   LOW, SUM, SUM               \
	VPADDQ   HIGH, SUM, SUM

// ADD sets SUM to the sum of the vectors at offset(SI) and offset(DI). A lane of
// OVER is negative if its sum overflowed: its sign differs from both operands'.
#define ADD(MOVE, XOR, AND, offset, A, SUM, OVER) \
	MOVE   offset(SI), A    \
	MOVE   offset(DI), OVER \
	VPADDQ A, OVER, SUM     \
	XOR    SUM, A, A        \
	XOR    SUM, OVER, OVER  \
	AND    A, OVER, OVER

// A block is safe if each source is within BOUND and each sum within safeSum; see
// sourceBound. LIMITS sets QUARTER to safeSum. ABOVE gets the bits that a source
// plus BOUND must not have, and SIGN those that a sum plus QUARTER must not have.
#define LIMITS(BOUND, ABOVE, QUARTER, SIGN) \
	VPSUBQ BOUND, BOUND, ABOVE     \
	VPSUBQ BOUND, ABOVE, ABOVE     \
	VPSLLQ $1, ABOVE, ABOVE        \
	VPSRLQ $63, ABOVE, QUARTER     \
	VPSLLQ $63, QUARTER, SIGN      \
	VPSLLQ $62, QUARTER, QUARTER

// NEXT moves on by one block of 8 Nums, and jumps to label until CX have passed.
#define NEXT(label) \
	ADDQ $64, SI \
	ADDQ $64, DI \
	SUBQ $8, CX  \
	JNZ  label

// func addAVX2(dst, src *Num, n int) (done int)
TEXT ·addAVX2(SB), NOSPLIT, $0-32
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	MOVQ n+16(FP), CX

	PCALIGN $32

loop:
	ADD(VMOVDQU, VPXOR, VPAND, 0, Y0, Y1, Y2)
	ADD(VMOVDQU, VPXOR, VPAND, 32, Y0, Y3, Y4)
	VPOR    Y2, Y4, Y2
	VTESTPD Y2, Y2
	JNZ     stop
	VMOVDQU Y1, (DI)
	VMOVDQU Y3, 32(DI)
	NEXT(loop)

stop:
	MOVQ n+16(FP), AX
	SUBQ CX, AX
	MOVQ AX, done+24(FP)
	VZEROUPPER
	RET

// func addAVX512(dst, src *Num, n int) (done int)
TEXT ·addAVX512(SB), NOSPLIT, $0-32
	MOVQ         dst+0(FP), DI
	MOVQ         src+8(FP), SI
	MOVQ         n+16(FP), CX
	MOVQ         $0x8000000000000000, AX
	VPBROADCASTQ AX, Z3

	PCALIGN $32

loop:
	ADD(VMOVDQU64, VPXORQ, VPANDQ, 0, Z0, Z1, Z2)
	VPTESTMQ  Z3, Z2, K1
	KORTESTW  K1, K1
	JNZ       stop
	VMOVDQU64 Z1, (DI)
	NEXT(loop)

stop:
	MOVQ n+16(FP), AX
	SUBQ CX, AX
	MOVQ AX, done+24(FP)
	VZEROUPPER
	RET

// func mulAddAVX2(dst, src *Num, n int, k, correction, bound int64) (done int)
TEXT ·mulAddAVX2(SB), NOSPLIT, $0-56
	MOVQ         dst+0(FP), DI
	MOVQ         src+8(FP), SI
	MOVQ         n+16(FP), CX
	VPBROADCASTQ k+24(FP), Y0
	VPSRLQ       $32, Y0, Y1
	VPSLLQ       $32, Y1, Y2
	VPCMPEQD     Y3, Y3, Y3
	VPSLLD       $31, Y3, Y3
	VPBROADCASTQ correction+32(FP), Y4
	VPBROADCASTQ bound+40(FP), Y10
	LIMITS(Y10, Y11, Y12, Y13)

	PCALIGN $32

loop:
	MULADD(VMOVDQU, VPXOR, 0, Y0, Y1, Y2, Y3, Y4, Y5, Y6, Y7, Y8)
	MULADD(VMOVDQU, VPXOR, 32, Y0, Y1, Y2, Y3, Y4, Y5, Y6, Y7, Y9)
	VPADDQ  (SI), Y10, Y5
	VPADDQ  32(SI), Y10, Y6
	VPOR    Y5, Y6, Y5
	VPTEST  Y11, Y5
	JNZ     stop
	VPADDQ  Y8, Y12, Y5
	VPADDQ  Y9, Y12, Y6
	VPOR    Y5, Y6, Y5
	VPTEST  Y13, Y5
	JNZ     stop
	VMOVDQU Y8, (DI)
	VMOVDQU Y9, 32(DI)
	NEXT(loop)

stop:
	MOVQ n+16(FP), AX
	SUBQ CX, AX
	MOVQ AX, done+48(FP)
	VZEROUPPER
	RET

// func mulAddAVX512(dst, src *Num, n int, k, correction, bound int64) (done int)
TEXT ·mulAddAVX512(SB), NOSPLIT, $0-56
	MOVQ         dst+0(FP), DI
	MOVQ         src+8(FP), SI
	MOVQ         n+16(FP), CX
	VPBROADCASTQ k+24(FP), Z0
	VPSRLQ       $32, Z0, Z1
	VPSLLQ       $32, Z1, Z2
	MOVL         $0x80000000, AX
	VPBROADCASTD AX, Z3
	VPBROADCASTQ correction+32(FP), Z4
	VPBROADCASTQ bound+40(FP), Z10
	LIMITS(Z10, Z11, Z12, Z13)

	PCALIGN $32

loop:
	MULADD(VMOVDQU64, VPXORQ, 0, Z0, Z1, Z2, Z3, Z4, Z5, Z6, Z7, Z8)
	VPADDQ    (SI), Z10, Z5
	VPADDQ    Z8, Z12, Z6
	VPTESTMQ  Z11, Z5, K1
	VPTESTMQ  Z13, Z6, K2
	KORTESTW  K1, K2
	JNZ       stop
	VMOVDQU64 Z8, (DI)
	NEXT(loop)

stop:
	MOVQ n+16(FP), AX
	SUBQ CX, AX
	MOVQ AX, done+48(FP)
	VZEROUPPER
	RET
