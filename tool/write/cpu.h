/* The processors for which a lowered program can be written out. */
#pragma once

typedef enum { CPU_6502, CPU_SM83, CPU_Z80, CPU_CP1610 } Cpu;
