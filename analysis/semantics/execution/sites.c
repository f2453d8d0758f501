/* Where an operation is, and from which call a reader of an outer function sees it. */
#include "analysis/semantics/execution/run.h"

/* An access to a variable has no place of its own, so that of the variable's name serves. */
static struct relative_place place_of_variable(const struct frame *frame, value_id address) {
    while (address) {
        const struct operation *step = operation_at(frame->body, address);
        if (step->opcode == OP_GLOBAL && step->use) return frame->node->function->uses.items[step->use - 1].place;
        address = step->opcode == OP_MEMBER || step->opcode == OP_OFFSET ? step->a : 0;
    }
    return (struct relative_place){0};
}

/* In `x += y` and in a copy, a neighbouring operation on the same address has the place. */
static struct relative_place place_of_neighbour(const struct frame *frame, const struct operation *access) {
    enum { FARTHEST_NEIGHBOUR = 6 };
    const struct operation *first = frame->body->operations.items, *end = first + frame->body->operations.count;
    for (const struct operation *other = access == first ? first : access - 1;
         other != end && other <= access + FARTHEST_NEIGHBOUR; other++)
        if (other->a == access->a && other->place.file) return other->place;
    return (struct relative_place){0};
}

struct place place_of_site(struct run_site site) {
    if (!site.frame) return (struct place){0};
    const struct operation *operation = site.operation;
    const struct function *function = site.frame->node->function;
    struct relative_place place = operation->place;
    if (!place.file && operation->use) place = function->uses.items[operation->use - 1].expression;
    if (!place.file && operation->opcode == OP_COPY) place = place_of_variable(site.frame, operation->b);
    if (!place.file) place = place_of_variable(site.frame, operation->a);
    if (!place.file && operation->a) place = place_of_neighbour(site.frame, operation);
    return place_in(function, place);
}

struct run_site site_from(struct run_site site, const struct frame *frame) {
    while (site.frame != frame) site = (struct run_site){site.frame->caller, site.frame->call};
    return site;
}

const struct frame *common_frame(const struct frame *one, const struct frame *other) {
    while (one != other) {
        if (one->depth >= other->depth)
            one = one->caller;
        else
            other = other->caller;
    }
    return one;
}

struct actor actor_at(const struct run *run, struct run_site site, const struct frame *shown_in, bool writes) {
    struct actor actor = {place_of_site(site), place_of_site(site_from(site, shown_in)), .writes = writes};
    const struct node *callee = is_call_or_launch(site.operation->opcode)
                                    ? program_node(run->executor->programs[run->pass], site.operation->key)
                                    : NULL;
    if (callee && callee->space == SPACE_KERNEL)
        actor.kernel = callee;
    else if (callee)
        actor.function = callee->function->name;
    return actor;
}
