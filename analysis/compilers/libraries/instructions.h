/* The common PTX instructions and AMD builtins that some GPUs lack, which no header tells. ptxas and clang's code
 * generator were asked for each. Thread-safe. */
#ifndef XSPACED_ANALYSIS_COMPILERS_LIBRARIES_INSTRUCTIONS_H
#define XSPACED_ANALYSIS_COMPILERS_LIBRARIES_INSTRUCTIONS_H

#include <stdbool.h>

struct instruction {
    const char *name;  /* a PTX opcode with the modifiers that matter, or the start of a builtin's name */
    int oldest_sm;     /* or else */
    const char *only;  /* the architectures that have it */
    const char *guard; /* and then a condition for `#if` */
};

/* Numbered from 1, and the same in every process. */
const struct instruction *instruction_numbered(unsigned number);
/* Of the next instruction from `*at` on that some GPUs lack, past which that moves; 0 if there is none. */
unsigned next_ptx_instruction(const char **at);
/* Whether the text of an `asm` statement has an instruction of PTX or of an AMD GPU. */
bool is_gpu_assembly(const char *assembly);
/* NULL unless the builtin is one that some GPUs lack. */
const struct instruction *instruction_of_builtin(const char *name);
bool has_instruction(const char *architecture, const struct instruction *instruction);

#endif
