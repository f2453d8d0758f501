/* The PTX instructions and special registers that some of NVIDIA's GPUs lack, which no header tells. tests/tables asks
 * ptxas about every row. Thread-safe. */
#ifndef XSPACED_ANALYSIS_COMPILERS_LIBRARIES_PTX_INSTRUCTIONS_H
#define XSPACED_ANALYSIS_COMPILERS_LIBRARIES_PTX_INSTRUCTIONS_H

#include <stdbool.h>
#include <stddef.h>

/* Just one of the last three members is set. */
struct ptx_instruction {
    /* The opcode, or `*` for any, and then the modifiers that it has, in any order. `a|b` stands for either, and `!a`
     * for a modifier that it does not have. */
    const char *pattern;
    int since, until; /* the oldest architecture that has it, and the oldest that no longer has, as 80 for sm_80 */
    const char *only; /* the architectures that have it, among which sm_100f stands for sm_100a too */
};

/* For an opcode with its modifiers, or a special register with its `%`. NULL unless some GPUs lack it. */
const struct ptx_instruction *ptx_instruction_named(const char *word);
bool has_ptx_instruction(const char *architecture, const struct ptx_instruction *instruction);
/* For tests. NULL past the last row. */
const struct ptx_instruction *ptx_instruction_at(size_t index);

#endif
