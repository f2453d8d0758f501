#include "analysis/driver/parse/differences.h"

#include "analysis/compilers/dialect.h"
#include "analysis/compilers/libraries/arch_conditionals.h"
#include "analysis/sources/sources.h"

/* The toolkit's headers test the pass all over. That matters only where host code runs their templates, as Thrust's. */
static bool host_runs_toolkit_code(struct arena *arena, const struct pass_run *run) {
    ARRAY(const struct function *) queue = {0};
    struct map seen = {0};
    for (const struct facts *layer = run->facts; layer; layer = headers_under(layer))
        array_each (function, &layer->functions) {
            bool is_host_code =
                !((*function)->specifiers & ~(unsigned)SPECIFIER_HOST) && (*function)->kind != FUNCTION_LAMBDA;
            if (is_non_system((*function)->place) && (is_host_code || (*function)->specifiers & SPECIFIER_HOST))
                array_push(arena, &queue, *function);
        }
    for (size_t next = 0; next < queue.count; next++)
        array_each (use, &queue.items[next]->uses) {
            const struct function *callee =
                is_among(use, LEADING_USES) && is_evaluated(use) ? facts_function(run->facts, use->target) : NULL;
            if (!callee || !callee->has_body || (callee->specifiers && !(callee->specifiers & SPECIFIER_HOST)) ||
                !map_first_sight(arena, &seen, &callee->key, sizeof callee->key))
                continue;
            const struct source_file *file = facts_file(run->facts, callee->place.file);
            if (file && is_instantiation(callee) && is_toolkit_file(run->setup.target.build, file->path) &&
                !facts_file(run->history->precompiled.prelude.facts, file->key))
                return true;
            array_push(arena, &queue, callee);
        }
    return false;
}

bool users_code_has_arch_conditional(const struct pass_run *run) {
    const struct build *build = run->setup.target.build;
    const struct precompiled *precompiled = &run->history->precompiled;

    if (!dialect_of(build)->is_imitated || run->setup.survey->has_arch_conditional ||
        precompiled->includes[0].has_arch_conditional || precompiled->includes[1].has_arch_conditional ||
        text_has_arch_conditional(run->text))
        return true;
    array_each (macro, &build->macros[PASS_HOST])
        if (!starts_with(*macro, "-D__CUDA_ARCH_LIST__") && contains(*macro, "__CUDA_ARCH")) return true;
    return false;
}

bool pass_may_differ_from_other(const struct pass_run *run) {
    const struct build *build = run->setup.target.build;
    if (!precompiled_top(&run->history->precompiled) || users_code_has_arch_conditional(run)) return true;
    if (!run->facts) return false;
    struct arena scratch = {0};
    struct sources sources = {.arena = &scratch, .request = run->setup.request};
    bool differs = host_runs_toolkit_code(&scratch, run);
    array_each (file, &run->facts->files)
        differs = differs || (!facts_file(run->facts->below, (*file)->key) && !is_toolkit_file(build, (*file)->path) &&
                              text_has_arch_conditional(sources_text(&sources, (*file)->path)));
    arena_release(&scratch);
    return differs;
}
