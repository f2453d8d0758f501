/* Inline assembly, which ties a function to the processor that it is written for. */
#include "analysis/diagnostics/fixes/editing.h"

#include "analysis/compilers/libraries/instructions.h"
#include "support/buffer.h"

/* The adjacent literals that open the statement, with a space for each escape sequence. */
static const char *instructions_at(const struct model *model, struct text text, uint32_t at) {
    while (is_identifier_byte(byte_at(text, at))) at = next_token(text, at);
    struct buffer instructions = {0};
    for (at = next_token(text, at); byte_at(text, at) == '"'; at = next_token(text, at))
        for (uint32_t inner = at + 1, end = skip_token(text, at) - 1; inner < end; inner++) {
            bool is_escape = text.bytes[inner] == '\\';
            buffer_add(&instructions, is_escape ? " " : text.bytes + inner, 1);
            inner += is_escape;
        }
    return buffer_finish(&instructions, model->arena);
}

unsigned assembly_in(const struct model *model, struct place body, enum pass pass) {
    if (!body.file) return 0;
    struct text text = text_at(model, body);
    unsigned kinds = 0;
    for (uint32_t at = body.begin; at < body.end && at < text.length; at = next_token(text, at)) {
        if (!word_is_at(text, at, "asm") && !word_is_at(text, at, "__asm") && !word_is_at(text, at, "__asm__"))
            continue;
        if (is_false(takes_branch(model->macros, viewpoint_on(model, pass), branch_around(model, body, at)))) continue;
        kinds |= is_gpu_assembly(instructions_at(model, text, at)) ? ASSEMBLY_FOR_GPU : ASSEMBLY_FOR_CPU;
    }
    return kinds;
}
