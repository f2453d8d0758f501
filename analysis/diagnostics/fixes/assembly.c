/* Inline assembly, which ties a function to the processor that it is written for. */
#include "analysis/diagnostics/fixes/editing.h"

#include "analysis/compilers/libraries/assembly.h"

unsigned assembly_in(const struct model *model, struct place body, enum pass pass) {
    if (!body.file) return 0;
    struct text text = text_at(model, body);
    unsigned kinds = 0;
    for (uint32_t at = body.begin; at < body.end && at < text.length; at = next_token(text, at)) {
        if (!word_is_at(text, at, "asm") && !word_is_at(text, at, "__asm") && !word_is_at(text, at, "__asm__"))
            continue;
        if (is_false(takes_branch(model->macros, viewpoint_on(model, pass), branch_around(model, body, at)))) continue;
        kinds |= is_gpu_assembly(model->arena, assembly_written_at(model->arena, text, at)) ? ASSEMBLY_FOR_GPU
                                                                                            : ASSEMBLY_FOR_CPU;
    }
    return kinds;
}
