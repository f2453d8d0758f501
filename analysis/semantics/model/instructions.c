#include "analysis/semantics/model/instructions.h"

#include "analysis/compilers/libraries/amd_builtins.h"
#include "analysis/compilers/libraries/ptx_instructions.h"
#include "analysis/semantics/model/availability.h"
#include "analysis/semantics/model/symbols.h"

/* No front end reads inline PTX, so it is like a builtin that is declared for every GPU. */
static enum builtin_support support_of(struct occurrence occurrence, const char *architecture) {
    const struct use *use = occurrence.use;
    const struct build *build = occurrence.program->target.build;
    if (use->kind == USE_INSTRUCTION && build->language == LANGUAGE_CUDA &&
        !has_ptx_instruction(architecture, ptx_instruction_named(use->instruction)))
        return BUILTIN_DECLARED;
    const struct node *callee = use->kind == USE_CALL ? callee_of(occurrence) : NULL;
    const struct amd_builtin *builtin =
        callee && callee->function->is_builtin ? amd_builtin_named(callee->function->name) : NULL;
    if (!builtin || !is_non_system(place_of(occurrence)) || occurrence.node->function->has_target_attribute)
        return BUILTIN_SUPPORTED;
    return amd_builtin_support(build, architecture, builtin);
}

bool has_instruction(struct occurrence occurrence, const char *architecture) {
    return support_of(occurrence, architecture) == BUILTIN_SUPPORTED;
}

static bool is_in_emitted_kernel(const struct model *model, const struct node *node) {
    return is_reached(node, REACH_DEVICE) && is_emitted_kernel(model, node->reach[REACH_DEVICE].root);
}

/* The front end generates its code whether or not anything calls it. */
static bool is_standalone(const struct node *node) {
    return node->compiled_as & SPACE_DEVICE && !is_discardable(node->function) && !is_pattern(node->function);
}

static bool is_generated(const struct model *model, struct occurrence occurrence) {
    const struct node *node = occurrence.node;
    return is_live(occurrence.use) &&
           (is_in_emitted_kernel(model, node) || is_reached(node, REACH_EXPORTED) || is_standalone(node));
}

static bool is_assembled(const struct model *model, struct occurrence occurrence) {
    const struct build *build = model->build;
    const struct node *node = occurrence.node;
    if (is_in_emitted_kernel(model, node)) return survives_optimization(occurrence);
    /* These link before they make machine code, and by then have dropped what no kernel calls. */
    if (build->language == LANGUAGE_HIP || build->link_time_optimization) return false;
    if (is_reached(node, REACH_EXPORTED) && !is_discardable(node->reach[REACH_EXPORTED].root->function))
        return survives_optimization(occurrence);
    return is_standalone(node) && is_live(occurrence.use) &&
           (build->device_debug || (model->dialect->assembles_uncalled_functions && !occurrence.use->condition));
}

bool refuses_instruction(const struct model *model, struct occurrence occurrence, struct target target) {
    enum builtin_support support = support_of(occurrence, target.architecture->name);
    if (support == BUILTIN_SUPPORTED || target.pass != PASS_DEVICE || !is_certain(target)) return false;
    bool is_met = support == BUILTIN_UNDECLARED ? is_generated(model, occurrence)
                                                : target.architecture->is_verified && is_assembled(model, occurrence);
    return is_met && !is_false(is_compiled_for(model, viewpoint_of(target), place_of(occurrence)));
}
