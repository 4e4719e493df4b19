//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// KEEP writes the pair of a child and the smaller node, and keeps it if their boxes overlap.
// Subtracting the child's box from X0 then leaves just the last two numbers negative.
#define KEEP(child) \
	LEAQ     (BX)(child*1), AX \
	ROLQ     CX, AX            \
	MOVQ     AX, (DI)          \
	IMUL3Q   $node__size, child, child \
	MOVOU    node_box(R11)(child*1), X1 \
	MOVO     X0, X2            \
	PSUBL    X1, X2            \
	MOVMSKPS X2, AX            \
	ORL      R10, AX           \
	CMPL     AX, $12           \
	LEAQ     8(DI), AX         \
	CMOVQEQ  AX, DI

TEXT ·descend(SB), NOSPLIT, $0-104
	MOVQ     pairs_base+48(FP), SI
	MOVQ     pairs_len+56(FP), R13
	MOVQ     next+72(FP), DI
	MOVQ     items+80(FP), R12
	LEAQ     (SI)(R13*8), R13
	MOVQ     $0x100000001, AX
	MOVQ     AX, X3
	PSLLO    $8, X3           // 0, 0, 1, 1
	JMP      test

loop:
	MOVL   (SI), DX
	MOVL   4(SI), BX
	ADDQ   $8, SI
	MOVQ   left_base+0(FP), R11
	IMUL3Q $node__size, DX, R8
	IMUL3Q $node__size, BX, R9
	ADDQ   R11, R8
	ADDQ   right_base+24(FP), R9
	MOVL   node_children+4(R8), AX
	MOVL   node_children+4(R9), CX
	MOVL   AX, (R12)
	MOVL   CX, 4(R12)

	// R8 becomes the larger node, and R11 its tree. R9 becomes the smaller, and BX its number.
	MOVL    node_size(R8), AX
	CMPL    AX, node_size(R9)
	MOVQ    R8, AX
	CMOVQCS R9, R8
	CMOVQCS AX, R9
	CMOVQCS DX, BX
	CMOVQCS right_base+24(FP), R11
	SBBL    CX, CX
	ANDL    $32, CX
	SHLQ    $32, BX

	// R10 has every bit set if both are leaves, whose items are then kept.
	CMPL node_size(R8), $1
	SBBQ R10, R10
	MOVL R10, AX
	ANDL $8, AX
	ADDQ AX, R12

	MOVOU  node_box(R9), X0
	PSHUFL $0x4e, X0, X0
	PSUBL  X3, X0
	MOVL   node_children(R8), DX
	KEEP(DX)
	MOVL   R10, DX
	NOTL   DX
	ANDL   node_children+4(R8), DX
	KEEP(DX)

test:
	CMPQ SI, R13
	JB   loop
	SUBQ next+72(FP), DI
	SUBQ items+80(FP), R12
	SHRQ $3, DI
	SHRQ $3, R12
	MOVQ DI, opened+88(FP)
	MOVQ R12, found+96(FP)
	RET
