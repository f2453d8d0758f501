/* The text of inline assembly, as the source has it or as libclang renders it. Thread-safe. */
#ifndef XSPACED_ANALYSIS_COMPILERS_LIBRARIES_ASSEMBLY_H
#define XSPACED_ANALYSIS_COMPILERS_LIBRARIES_ASSEMBLY_H

#include "support/array.h"
#include "support/text.h"

#include <stdint.h>

/* The adjacent string literals that open the `asm` statement at this offset, joined in the arena. A macro among them
 * ends the text with a `%`, since like an operand it may stand for anything. */
const char *assembly_written_at(struct arena *arena, struct text source, uint32_t offset);
/* In order, each statement's opcode with its modifiers, and each operand of the form `%name`, which may be a special
 * register. They are in the arena. */
string_list opcodes_and_registers(struct arena *arena, const char *assembly);
/* Whether the text has an instruction of PTX or of an AMD GPU. */
bool is_gpu_assembly(struct arena *arena, const char *assembly);

#endif
