#include "analysis/semantics/model/alike_targets.h"

#include "analysis/semantics/model/availability.h"
#include "support/hash.h"

typedef ARRAY(struct place) place_list;

static uint64_t hash_value(uint64_t hash, struct macro_value value) {
    return hash_number(hash_number(hash, value.is_known), (uint64_t)value.number);
}

static void add_toolkit_places(const struct model *model, const struct program *program, struct map *seen,
                               place_list *places) {
    array_each (node, &program->nodes)
        array_each (use, &(*node)->function->uses) {
            const struct node *target = (*node)->is_users ? target_of(*node, use) : NULL;
            if (target && target->function->place.in_system_header &&
                map_first_sight(model->arena, seen, &target->function->key, sizeof(fact_key)) &&
                is_toolkit_file(model->build, path_of(model, target->function->place)))
                array_push(model->arena, places, target->function->place);
        }
    array_each (error, &program->facts->errors) {
        const struct lack *lack = lack_behind(model, error);
        if (lack) array_push(model->arena, places, lack->declaration);
    }
}

static uint64_t hash_file(const struct model *model, struct viewpoint viewpoint, const struct directives *directives,
                          uint64_t hash) {
    array_each (branch, &directives->branches) hash = hash_value(hash, takes_branch(model->macros, viewpoint, *branch));
    array_each (use, &directives->architecture_uses)
        if (!is_false(takes_branch(model->macros, viewpoint, use->branch)))
            hash = hash_value(hash, evaluate(model->macros, viewpoint, use->expression));
    return hash;
}

static uint64_t signature_of(const struct model *model, struct target target, const place_list *toolkit_places) {
    struct viewpoint viewpoint = viewpoint_of(target);
    uint64_t hash = target.architecture->has_own_flags ? hash_string(0, viewpoint.architecture) : 0;
    array_each (scanned, users_files(model)) hash = hash_file(model, viewpoint, scanned->directives, hash);
    array_each (place, toolkit_places) hash = hash_value(hash, is_compiled_for(model, viewpoint, *place));
    return hash;
}

unsigned alike_targets(const struct model *model) {
    unsigned alike = parsed_targets(&model->targets);
    if (model->build->architectures.count == 1) return alike;
    place_list places = {0};
    struct map seen = {0};
    add_toolkit_places(model, model->device, &seen, &places);
    add_toolkit_places(model, model->host, &seen, &places);
    uint64_t own = signature_of(model, model->device->target, &places);
    array_each (target, &model->targets)
        if (target->pass == PASS_DEVICE && signature_of(model, *target, &places) == own)
            alike |= 1U << (target - model->targets.items);
    return alike;
}
