/* Inline assembly, which ties a function to the processor that it is written for. */
#include "analysis/diagnostics/fixes/editing.h"

#include "analysis/compilers/libraries/assembly.h"

struct place find_assembly(const struct model *model, struct place body, enum pass pass, unsigned kinds) {
    struct text text = body.file ? text_at(model, body) : (struct text){"", 0};
    for (uint32_t at = body.begin; at < body.end && at < text.length; at = next_token(text, at)) {
        if (!word_is_at(text, at, "asm") && !word_is_at(text, at, "__asm") && !word_is_at(text, at, "__asm__"))
            continue;
        if (is_false(takes_branch(model->macros, viewpoint_on(model, pass), branch_around(model, body, at)))) continue;
        bool is_for_gpu = is_gpu_assembly(model->arena, assembly_written_at(model->arena, text, at));
        if (kinds & (is_for_gpu ? ASSEMBLY_FOR_GPU : ASSEMBLY_FOR_CPU))
            return (struct place){body.file, at, skip_token(text, at), body.in_system_header};
    }
    return (struct place){0};
}
