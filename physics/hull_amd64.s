//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The twin of corner.height, for four edges at once. batch_amd64.s explains how
// the products are formed.
#define LEAST   Y8
#define SUM     Y9
#define LESSONE Y13 // −1
#define SIGN    Y14 // 2⁶³
#define HALF    Y15 // 2³¹

// COLUMNS loads one vector of each of four corners.
#define COLUMNS(field, x, y) \
	VMOVDQU     (field)(SI), X10                         \
	VMOVDQU     (field+corner__size)(SI), X11            \
	VINSERTI128 $1, (field+2*corner__size)(SI), Y10, Y10 \
	VINSERTI128 $1, (field+3*corner__size)(SI), Y11, Y11 \
	VPUNPCKLQDQ Y11, Y10, x                              \
	VPUNPCKHQDQ Y11, Y10, y

#define SPLIT(n, high, top) \
	VPADDQ HALF, n, high   \
	VPSRLQ $32, high, high \
	VPSLLQ $32, high, top

// TERM adds one axis's part of the height to from, in SUM. It is 2³¹ too great.
#define TERM(axis, start, normal, high, top, from) \
	VPBROADCASTQ (corner_at+axis)(DI), Y10 \
	VPSUBQ       start, Y10, Y10           \
	VPMULDQ      high, Y10, Y11            \
	VPADDQ       Y11, from, SUM            \
	VPMULDQ      normal, Y10, Y11          \
	VPXOR        SIGN, Y11, Y11            \
	VPSRLQ       $32, Y11, Y11             \
	VPADDQ       HALF, Y10, Y10            \
	VPMULLD      top, Y10, Y12             \
	VPSRLQ       $32, Y10, Y10             \
	VPMULDQ      normal, Y10, Y10          \
	VPADDQ       Y12, Y11, Y11             \
	VPADDQ       Y10, SUM, SUM             \
	VPADDQ       Y11, SUM, SUM

// func lowestAVX2(edges, corners *corner, n int, least *column)
TEXT ·lowestAVX2(SB), NOSPLIT, $0-32
	MOVQ     edges+0(FP), SI
	MOVQ     corners+8(FP), DI
	MOVQ     n+16(FP), CX
	VPCMPEQD LEAST, LEAST, LEAST
	VPSLLQ   $63, LEAST, SIGN
	VPSLLQ   $32, LEAST, LESSONE
	VPSRLQ   $32, SIGN, HALF
	VPSRLQ   $1, LEAST, LEAST
	COLUMNS(corner_at, Y0, Y1)
	COLUMNS(corner_normal, Y2, Y3)
	SPLIT(Y2, Y4, Y6)
	SPLIT(Y3, Y5, Y7)

loop:
	TERM(0, Y0, Y2, Y4, Y6, LESSONE)
	TERM(8, Y1, Y3, Y5, Y7, SUM)
	VPCMPGTQ  SUM, LEAST, Y10
	VBLENDVPD Y10, SUM, LEAST, LEAST
	ADDQ      $corner__size, DI
	DECQ      CX
	JNZ       loop

	MOVQ    least+24(FP), AX
	VMOVDQU LEAST, (AX)
	VZEROUPPER
	RET
