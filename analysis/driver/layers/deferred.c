#include "analysis/driver/layers/deferred.h"

#include "analysis/semantics/dialects/behaviour.h"

struct place deferred_error_in(const struct facts *layers, const struct facts *facts,
                               const struct precompile_job *job) {
    const struct dialect *dialect = dialect_of(job->target.build);
    struct arena scratch = {0};
    struct ownership ownership = {0};
    const struct program *program = NULL;
    struct place place = {0};
    for (const struct facts *layer = layers; layer && !dialect->is_imitated; layer = layer->below)
        array_each (function, &layer->functions) {
            if (!(*function)->may_defer_error) continue;
            if (!program) {
                ownership_begin(&ownership, job->request);
                program =
                    program_build(&scratch, facts, job->target, &behaviour_of(job->target.build)->spaces, &ownership);
            }
            const struct node *node = program_node(program, (*function)->key);
            if (node && is_reached(node, REACH_COMPILED)) place = (*function)->place;
        }
    arena_release(&ownership.arena);
    arena_release(&scratch);
    return place;
}
