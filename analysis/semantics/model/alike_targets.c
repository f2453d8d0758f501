#include "analysis/semantics/model/alike_targets.h"

#include "analysis/semantics/model/availability.h"
#include "analysis/semantics/model/instructions.h"
#include "support/hash.h"

typedef ARRAY(struct place) place_list;

static uint64_t hash_value(uint64_t hash, struct macro_value value) {
    return hash_number(hash_number(hash, value.is_known), (uint64_t)value.number);
}

/* What a parse depends on, besides the conditionals of the user's own files. */
struct dependencies {
    place_list toolkit_places;
    ARRAY(struct occurrence) library_instructions; /* that some target would refuse */
};

static void add_library_instructions(const struct model *model, struct dependencies *dependencies) {
    array_each (node, &model->device->nodes) {
        if ((*node)->is_users || !is_non_system((*node)->function->place)) continue;
        array_each (use, &(*node)->function->uses) {
            struct occurrence occurrence = {model->device, *node, .use = use};
            bool is_refused = false;
            array_each (target, &model->targets) is_refused |= refuses_instruction(model, occurrence, *target);
            if (is_refused) array_push(model->arena, &dependencies->library_instructions, occurrence);
        }
    }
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

static uint64_t signature_of(const struct model *model, struct target target, const struct dependencies *dependencies) {
    struct viewpoint viewpoint = viewpoint_of(target);
    uint64_t hash = target.architecture->has_own_flags ? hash_string(0, viewpoint.architecture) : 0;
    array_each (scanned, users_files(model)) hash = hash_file(model, viewpoint, scanned->directives, hash);
    array_each (place, &dependencies->toolkit_places)
        hash = hash_value(hash, is_compiled_for(model, viewpoint, *place));
    /* A library may keep a target from an instruction anywhere on the way there, which only a parse can show. */
    array_each (occurrence, &dependencies->library_instructions)
        hash = hash_number(hash, refuses_instruction(model, *occurrence, target));
    return hash;
}

unsigned alike_targets(const struct model *model) {
    unsigned alike = parsed_targets(&model->targets);
    if (model->build->architectures.count == 1) return alike;
    struct dependencies dependencies = {0};
    struct map seen = {0};
    add_toolkit_places(model, model->device, &seen, &dependencies.toolkit_places);
    add_toolkit_places(model, model->host, &seen, &dependencies.toolkit_places);
    add_library_instructions(model, &dependencies);
    uint64_t own = signature_of(model, model->device->target, &dependencies);
    array_each (target, &model->targets)
        if (target->pass == PASS_DEVICE && signature_of(model, *target, &dependencies) == own)
            alike |= 1U << (target - model->targets.items);
    return alike;
}
