#include "analysis/semantics/model/instantiations.h"

#include "analysis/semantics/model/blame.h"

/* clang names the instantiation only with the first of its errors. But code that depends on no parameter fails while
 * its template is read, before any instantiation of it does. */
static bool may_depend_in(const struct program *program, struct place place) {
    const struct node *node = node_around(program, place);
    bool is_in_template = !node;
    for (const struct node *around = node; around; around = around->enclosing)
        is_in_template |=
            around->function->template_role != NO_TEMPLATE || (around->lambda && around->lambda->is_generic);
    bool follows_instantiation = false;
    array_each (error, &program->facts->errors) {
        bool names_instantiation = false;
        array_each (note, &error->notes) names_instantiation |= note->role == NOTE_INSTANTIATION;
        follows_instantiation |= names_instantiation;
        if (same_start(error->place, place) && (names_instantiation || (follows_instantiation && is_in_template)))
            return true;
    }
    return false;
}

bool may_depend_on_instantiation(const struct model *model, struct place error) {
    return may_depend_in(model->device, error) || may_depend_in(model->host, error);
}

static bool calls_whatever_its_arguments(const struct node *node, const struct node *callee) {
    if (node->pattern)
        array_each (use, &node->pattern->function->uses)
            if (use->kind == USE_CALL && target_of(node->pattern, use) == callee) return true;
    return false;
}

struct place argument_behind(const struct node *node, const struct node *callee, enum reach reach) {
    if (!is_instantiation(node->function) || calls_whatever_its_arguments(node, callee)) return (struct place){0};
    struct occurrence step = {.node = node};
    while (is_instantiation(step.node->function) || is_defaulted(step.node->function))
        if (!step_back(&step, &reach)) return (struct place){0};
    const struct function *caller = step.node->function, *called = callee->function;
    array_each (use, &caller->uses)
        if (use->kind == USE_TEMPLATE_ARGUMENT && same_start(place_in(caller, use->site), place_of(step)) &&
            (use->target == called->key || use->target == called->operand_class))
            return place_in(caller, use->place);
    return (struct place){0};
}
