#include "analysis/driver/layers/deferred.h"

#include "analysis/semantics/dialects/behaviour.h"

struct place deferred_error_in(const struct facts *layers, const struct facts *facts, const struct pass_setup *setup) {
    const struct dialect *dialect = dialect_of(setup->target.build);
    struct arena scratch = {0};
    struct ownership ownership = {0};
    const struct program *program = NULL;
    struct place place = {0};
    for (const struct facts *layer = layers; layer && !dialect->is_imitated; layer = layer->below)
        array_each (function, &layer->functions) {
            if (!(*function)->may_defer_error) continue;
            if (!program) {
                ownership_begin(&ownership, setup->request);
                program = program_build(&scratch, facts, setup->target, &behaviour_of(setup->target.build)->spaces,
                                        &ownership);
            }
            const struct node *node = program_node(program, (*function)->key);
            if (node && is_reached(node, REACH_COMPILED)) place = (*function)->place;
        }
    arena_release(&ownership.arena);
    arena_release(&scratch);
    return place;
}
