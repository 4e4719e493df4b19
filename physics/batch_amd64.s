//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The twin of batch.go and layout.go. A register has four 64-bit lanes, one a contact. SI is
// the batch and DI the velocities. Y4 to Y8 are scratch.
#define TURNA   Y0
#define TURNB   Y1
#define PARTING Y2 // with the normal impulses so far
#define SLIDING Y3
#define HIGH    Y11 // the high half of a number that is being multiplied
#define TOP     Y12 // HIGH × 2³²
#define ZERO    Y13
#define SIGN    Y14 // 2⁶³
#define HALF    Y15 // 2³¹

// What does not fit the registers lies in the frame, from R15 on.
#define OLDAX 0(R15)
#define OLDAY 32(R15)
#define OLDBX 64(R15)
#define OLDBY 96(R15)
#define PARTED     128(R15) // PARTING before any impulse
#define MAXIMPULSE 160(R15)
#define MAXARM     0(R15) // these two while weighing
#define MINARM     32(R15)

#define P0 batch_points
#define P1 (batch_points+batchPoint__size)
#define NORMAL(p) (p+batchPoint_normal)

#define CONSTANT(whole, to) \
	MOVQ         $((whole)*0x100000000), AX \
	VMOVQ        AX, X4                     \
	VPBROADCASTQ X4, Y4                     \
	VMOVDQA      Y4, to

#define BEGIN \
	LEAQ     31(SP), R15      \
	ANDQ     $-32, R15        \
	VPXOR    ZERO, ZERO, ZERO \
	VPCMPEQD SIGN, SIGN, SIGN \
	VPSLLQ   $63, SIGN, SIGN  \
	VPSRLQ   $32, SIGN, HALF  \
	CONSTANT(const_maxImpulse, MAXIMPULSE)

// SPLIT readies n for PRODUCT by cutting it into signed halves, like a factor.
#define SPLIT(n) \
	VPADDQ HALF, n, HIGH   \
	VPSRLQ $32, HIGH, HIGH \
	VPSLLQ $32, HIGH, TOP

// PRODUCT adds factor.times of n to from, or subtracts it, by way of Y9 and Y10:
//
//	(n.low·k.low)>>32 + n.low·k.high + n.high·k.low + (n.high·k.high)<<32
//
// There is no signed shift of 64 bits, so the first term is raised by 2⁶³ before
// its shift. That leaves the product 2³¹ too great.
#define PRODUCT(OP, k, khigh, n, from, to) \
	VPMULDQ k, n, Y9      \
	VPMULDQ khigh, n, Y10 \
	VPXOR   SIGN, Y9, Y9  \
	OP      Y10, from, to \
	VPSRLQ  $32, Y9, Y9   \
	VPMULDQ k, HIGH, Y10  \
	VPADDQ  Y10, Y9, Y9   \
	VPMULLD k, TOP, Y10   \
	OP      Y10, to, to   \
	OP      Y9, to, to

// ROUGHLY is PRODUCT with a factor of the batch. It is exact if one is added and
// one subtracted. The load of k.high reaches 4 bytes into the next field.
#define ROUGHLY(OP, k, n, from, to) PRODUCT(OP, (k)(SI), (k+4)(SI), n, from, to)

// These are exact.
#define PLUS(k, n, from, to) \
	VPSUBQ HALF, from, to \
	ROUGHLY(VPADDQ, k, n, to, to)

#define MINUS(k, n, from, to) \
	VPADDQ HALF, from, to \
	ROUGHLY(VPSUBQ, k, n, to, to)

// These bound n, by way of Y9.
#define ATLEAST(low, n) \
	VPCMPGTQ  n, low, Y9 \
	VBLENDVPD Y9, low, n, n

#define ATMOST(high, n) \
	VPCMPGTQ  high, n, Y9 \
	VBLENDVPD Y9, high, n, n

// OFFSETS finds four movers' triples, of 32 bytes each.
#define OFFSETS(column, i, j, k, l) \
	MOVL (column+0)(SI), i  \
	MOVL (column+4)(SI), j  \
	MOVL (column+8)(SI), k  \
	MOVL (column+12)(SI), l \
	SHLQ $5, i              \
	SHLQ $5, j              \
	SHLQ $5, k              \
	SHLQ $5, l

#define MOVERS \
	OFFSETS(batch_a, AX, BX, DX, R8) \
	OFFSETS(batch_b, R9, R10, R11, R12)

#define GATHER(base, i, j, k, l, x, y, turn) \
	VMOVDQU     (base)(i*1), X9             \
	VMOVDQU     (base)(j*1), X10            \
	VINSERTI128 $1, (base)(k*1), Y9, Y9     \
	VINSERTI128 $1, (base)(l*1), Y10, Y10   \
	VPUNPCKLQDQ Y10, Y9, x                  \
	VPUNPCKHQDQ Y10, Y9, y                  \
	VMOVDQU     16(base)(i*1), X9           \
	VMOVDQU     16(base)(j*1), X10          \
	VINSERTI128 $1, 16(base)(k*1), Y9, Y9   \
	VINSERTI128 $1, 16(base)(l*1), Y10, Y10 \
	VPUNPCKLQDQ Y10, Y9, turn

// GATHERBOTH leaves A's x and y in Y4 and Y5, and B's in Y6 and Y7.
#define GATHERBOTH(base) \
	GATHER(base, AX, BX, DX, R8, Y4, Y5, TURNA) \
	GATHER(base, R9, R10, R11, R12, Y6, Y7, TURNB)

#define VELOCITIES \
	GATHERBOTH(DI)    \
	VMOVDQA Y4, OLDAX \
	VMOVDQA Y5, OLDAY \
	VMOVDQA Y6, OLDBX \
	VMOVDQA Y7, OLDBY

#define SCATTER(i, j, k, l, x, y, turn) \
	VPUNPCKLQDQ  y, x, Y9            \
	VPUNPCKHQDQ  y, x, Y10           \
	VMOVDQU      X9, (DI)(i*1)       \
	VMOVDQU      X10, (DI)(j*1)      \
	VEXTRACTI128 $1, Y9, (DI)(k*1)   \
	VEXTRACTI128 $1, Y10, (DI)(l*1)  \
	VPUNPCKLQDQ  ZERO, turn, Y9      \
	VPUNPCKHQDQ  ZERO, turn, Y10     \
	VMOVDQU      X9, 16(DI)(i*1)     \
	VMOVDQU      X10, 16(DI)(j*1)    \
	VEXTRACTI128 $1, Y9, 16(DI)(k*1) \
	VEXTRACTI128 $1, Y10, 16(DI)(l*1)

// REFLECT is batch.along and batch.across of (x, y).
#define REFLECT(x, y, along, across) \
	SPLIT(x)                                        \
	PLUS(batch_normalX, x, ZERO, along)             \
	ROUGHLY(VPADDQ, batch_normalY, x, ZERO, across) \
	SPLIT(y)                                        \
	PLUS(batch_normalY, y, along, along)            \
	ROUGHLY(VPSUBQ, batch_normalX, y, across, across)

// SHIFT is batch.shift of PARTING and SLIDING. It writes the velocities back.
#define SHIFT \
	REFLECT(PARTING, SLIDING, Y4, Y5)      \
	SHARE(Y4, OLDAX, OLDBX, Y2, Y6)        \
	SHARE(Y5, OLDAY, OLDBY, Y3, Y7)        \
	SCATTER(AX, BX, DX, R8, Y2, Y3, TURNA) \
	SCATTER(R9, R10, R11, R12, Y6, Y7, TURNB)

#define SHARE(impulse, oldA, oldB, a, b) \
	SPLIT(impulse)                               \
	VPADDQ  oldA, HALF, a                        \
	ROUGHLY(VPSUBQ, batch_shareA, impulse, a, a) \
	VMOVDQA oldB, b                              \
	PLUS(batch_shareB, impulse, b, b)

// FETCH asks for a line of the batch after next.
#define FETCH(line) PREFETCHT0 (2*batch__size+64*(line))(SI)
#define FETCH4(line) FETCH(line); FETCH(line+1); FETCH(line+2); FETCH(line+3)

// NEXT goes on until CX batches have passed.
#define NEXT(label) \
	FETCH4(0); FETCH4(4); FETCH4(8); FETCH4(12); FETCH(16) \
	ADDQ $batch__size, SI                                  \
	DECQ CX                                                \
	JNZ  label                                             \
	VZEROUPPER

// SWING adds row.swing to from, in Y4.
#define SWING(row, from) \
	SPLIT(TURNA)                                   \
	ROUGHLY(VPSUBQ, row+row_armA, TURNA, from, Y4) \
	SPLIT(TURNB)                                   \
	ROUGHLY(VPADDQ, row+row_armB, TURNB, Y4, Y4)

#define TURN(row, impulse) \
	SPLIT(impulse)                              \
	MINUS(row+row_turnA, impulse, TURNA, TURNA) \
	PLUS(row+row_turnB, impulse, TURNB, TURNB)

// WANTED is row.wanted of Y4, in Y5. It leaves the old impulse in Y6.
#define WANTED(row) \
	VMOVDQU (row+row_impulse)(SI), Y6 \
	SPLIT(Y4)                         \
	MINUS(row+row_mass, Y4, Y6, Y5)

// SETTLE is row.settle of Y5, after WANTED.
#define SETTLE(row, change) \
	VMOVDQU Y5, (row+row_impulse)(SI) \
	VPSUBQ  Y6, Y5, change            \
	TURN(row, change)

// RELATIVE works out PARTING and SLIDING, after GATHERBOTH.
#define RELATIVE \
	VPSUBQ  Y4, Y6, Y4                \
	VPSUBQ  Y5, Y7, Y5                \
	REFLECT(Y4, Y5, PARTING, SLIDING) \
	VMOVDQA PARTING, PARTED

// PRESS gives a point the impulse in Y5.
#define PRESS(p) \
	ATLEAST(ZERO, Y5)                          \
	ATMOST(MAXIMPULSE, Y5)                     \
	VPOR    (p+batchPoint_pressed)(SI), Y5, Y4 \
	VMOVDQU Y4, (p+batchPoint_pressed)(SI)     \
	SETTLE(NORMAL(p), Y4)                      \
	VPADDQ  Y4, PARTING, PARTING

// PUSH solves a point softly, but for the lanes with a gap, which Y8 marks.
#define PUSH(p) \
	VMOVDQU   (p+batchPoint_gap)(SI), Y7 \
	VPCMPGTQ  ZERO, Y7, Y8               \
	SPLIT(Y7)                            \
	PLUS(batch_rate, Y7, ZERO, Y4)       \
	VMOVDQU   batch_floor(SI), Y5        \
	ATLEAST(Y5, Y4)                      \
	VBLENDVPD Y8, Y7, Y4, Y4             \
	VPADDQ    PARTING, Y4, Y4            \
	SWING(NORMAL(p), Y4)                 \
	WANTED(NORMAL(p))                    \
	SPLIT(Y5)                            \
	PLUS(batch_keep, Y5, ZERO, Y4)       \
	VBLENDVPD Y8, Y5, Y4, Y5             \
	PRESS(p)

#define RELAX(p) \
	VMOVDQU (p+batchPoint_gap)(SI), Y4 \
	ATLEAST(ZERO, Y4)                  \
	VPADDQ  PARTING, Y4, Y4            \
	SWING(NORMAL(p), Y4)               \
	WANTED(NORMAL(p))                  \
	PRESS(p)

#define LOAD(to) \
	VMOVDQU (NORMAL(P0)+row_impulse)(SI), to \
	VPADDQ  (NORMAL(P1)+row_impulse)(SI), to, to

// FRICTION leaves the changes of impulse in PARTING and SLIDING.
#define FRICTION \
	LOAD(Y8)                           \
	SPLIT(Y8)                          \
	PLUS(batch_friction, Y8, ZERO, Y7) \
	VPSUBQ Y7, ZERO, Y8                \
	SWING(batch_tangent, SLIDING)      \
	WANTED(batch_tangent)              \
	ATLEAST(Y8, Y5)                    \
	ATMOST(Y7, Y5)                     \
	SETTLE(batch_tangent, SLIDING)     \
	VPSUBQ PARTED, PARTING, PARTING

// ALONG is batch.along, in Y4.
#define ALONG(x, y) \
	SPLIT(x)                         \
	PLUS(batch_normalX, x, ZERO, Y4) \
	SPLIT(y)                         \
	PLUS(batch_normalY, y, Y4, Y4)

// PARTS is batch.parting, in Y4, after GATHERBOTH.
#define PARTS \
	VPSUBQ Y4, Y6, Y6 \
	VPSUBQ Y5, Y7, Y7 \
	ALONG(Y6, Y7)

// MEASURE is batch.measure, after GATHERBOTH of the travels.
#define MEASURE \
	PARTS                                               \
	VPADDQ  (P1+batchPoint_start)(SI), Y4, Y5           \
	VPADDQ  (P0+batchPoint_start)(SI), Y4, Y4           \
	SPLIT(TURNA)                                        \
	ROUGHLY(VPSUBQ, NORMAL(P0)+row_armA, TURNA, Y4, Y4) \
	ROUGHLY(VPSUBQ, NORMAL(P1)+row_armA, TURNA, Y5, Y5) \
	SPLIT(TURNB)                                        \
	ROUGHLY(VPADDQ, NORMAL(P0)+row_armB, TURNB, Y4, Y4) \
	ROUGHLY(VPADDQ, NORMAL(P1)+row_armB, TURNB, Y5, Y5) \
	VMOVDQU Y4, (P0+batchPoint_gap)(SI)                 \
	VMOVDQU Y5, (P1+batchPoint_gap)(SI)

#define WARM(row, impulse) \
	VMOVDQU (row+row_impulse)(SI), impulse \
	TURN(row, impulse)

// The rest of the macros are for weighing, with the layout in R13.
#define SITE0 layout_points
#define SITE1 (layout_points+site__size)

// FACTOR is newFactor of n.
#define FACTOR(n, to) \
	VPADDQ   HALF, n, Y9 \
	VPBLENDD $0xaa, Y9, n, to

// SIDE is one body's half of weighRow, for a moment. It adds to the give in Y8.
#define SIDE(moment, lever, share, arm, turn) \
	SPLIT(moment)                                                 \
	VPSUBQ  HALF, ZERO, Y5                                        \
	PRODUCT(VPADDQ, (lever)(R13), (lever+4)(R13), moment, Y5, Y5) \
	VMOVDQA MINARM, Y6                                            \
	ATLEAST(Y6, Y5)                                               \
	ATMOST(MAXARM, Y5)                                            \
	FACTOR(Y5, Y6)                                                \
	VMOVDQU Y6, (arm)(SI)                                         \
	SPLIT(Y5)                                                     \
	PLUS(share, Y5, ZERO, Y6)                                     \
	FACTOR(Y6, Y6)                                                \
	VMOVDQU Y6, (turn)(SI)                                        \
	VPSRLQ  $32, Y6, Y7                                           \
	PRODUCT(VPADDQ, Y6, Y7, Y5, Y8, Y8)

// WEIGH is weighRow, with the moment at the site in Y4. The give starts at 0, since
// the two products are 1 too great.
#define WEIGH(row, site, atB) \
	VPXOR   Y8, Y8, Y8                                                 \
	SIDE(Y4, layout_leverA, batch_shareA, row+row_armA, row+row_turnA) \
	VPSUBQ  atB, Y4, Y4                                                \
	SIDE(Y4, layout_leverB, batch_shareB, row+row_armB, row+row_turnB) \
	VMOVDQU Y8, (site+site_give)(R13)

#define WEIGHPOINT(p, site) \
	VMOVDQU (site+site_x)(R13), Y5               \
	VMOVDQU (site+site_y)(R13), Y6               \
	SPLIT(Y5)                                    \
	ROUGHLY(VPADDQ, batch_normalY, Y5, ZERO, Y4) \
	SPLIT(Y6)                                    \
	ROUGHLY(VPSUBQ, batch_normalX, Y6, Y4, Y4)   \
	WEIGH(NORMAL(p), site, Y3)

// func weighAVX2(t *batch, y *layout, velocities *triple)
TEXT ·weighAVX2(SB), NOSPLIT, $224-24
	MOVQ t+0(FP), SI
	MOVQ y+8(FP), R13
	MOVQ velocities+16(FP), DI
	BEGIN
	CONSTANT(const_maxArm, MAXARM)
	CONSTANT(-const_maxArm, MINARM)

	VMOVDQU layout_bX(R13), Y4
	VMOVDQU layout_bY(R13), Y5
	REFLECT(Y4, Y5, Y2, Y3)
	WEIGHPOINT(P0, SITE0)
	WEIGHPOINT(P1, SITE1)
	VMOVDQU (layout_tangent+site_x)(R13), Y5
	VMOVDQU (layout_tangent+site_y)(R13), Y6
	ALONG(Y5, Y6)
	VPSUBQ  Y4, ZERO, Y4
	VPSUBQ  Y2, ZERO, Y2
	WEIGH(batch_tangent, layout_tangent, Y2)

	MOVERS
	GATHERBOTH(DI)
	PARTS
	VMOVDQA Y4, PARTING
	SWING(NORMAL(P0), PARTING)
	VMOVDQU Y4, (SITE0+site_parting)(R13)
	SWING(NORMAL(P1), PARTING)
	VMOVDQU Y4, (SITE1+site_parting)(R13)
	VZEROUPPER
	RET

// func warmAVX2(batches *batch, n int, velocities *triple)
TEXT ·warmAVX2(SB), NOSPLIT, $224-24
	MOVQ batches+0(FP), SI
	MOVQ n+8(FP), CX
	MOVQ velocities+16(FP), DI
	BEGIN

loop:
	MOVERS
	VELOCITIES
	WARM(NORMAL(P0), Y4)
	WARM(NORMAL(P1), Y5)
	WARM(batch_tangent, SLIDING)
	VPADDQ Y4, Y5, PARTING
	SHIFT
	NEXT(loop)
	RET

// func pushAVX2(batches *batch, n int, velocities *triple)
TEXT ·pushAVX2(SB), NOSPLIT, $224-24
	MOVQ batches+0(FP), SI
	MOVQ n+8(FP), CX
	MOVQ velocities+16(FP), DI
	BEGIN

loop:
	MOVERS
	VELOCITIES
	RELATIVE
	PUSH(P0)
	PUSH(P1)
	FRICTION
	SHIFT
	NEXT(loop)
	RET

// func relaxAVX2(batches *batch, n int, velocities, travels *triple)
TEXT ·relaxAVX2(SB), NOSPLIT, $224-32
	MOVQ batches+0(FP), SI
	MOVQ n+8(FP), CX
	MOVQ velocities+16(FP), DI
	MOVQ travels+24(FP), R13
	BEGIN

loop:
	MOVERS
	GATHERBOTH(R13)
	MEASURE
	VELOCITIES
	RELATIVE
	RELAX(P0)
	RELAX(P1)
	FRICTION
	SHIFT
	NEXT(loop)
	RET
