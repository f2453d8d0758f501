#include "analysis/semantics/model/blame.h"

bool step_back(struct occurrence *occurrence, enum reach *reach) {
    if (!occurrence->node->reach[*reach].from) *reach = REACH_NAMED;
    struct step step = occurrence->node->reach[*reach];
    if (step.from) *occurrence = (struct occurrence){occurrence->program, step.from, .use = step.use};
    return step.from != NULL;
}

struct occurrence use_leading_to(const struct program *program, const struct node *node) {
    return (struct occurrence){program, node->reach[REACH_NAMED].from, .use = node->reach[REACH_NAMED].use};
}

struct place own_place(const struct model *model, struct occurrence occurrence) {
    bool is_closure_member = occurrence.node->enclosing != NULL;
    bool is_written = !is_defaulted(occurrence.node->function) || is_closure_member ||
                      occurrence.use->form == CALL_MEMBER_INITIALIZER;
    if (is_written && is_users(model, place_of(occurrence))) return place_of(occurrence);
    return is_written && is_users(model, site_of(occurrence)) ? site_of(occurrence) : (struct place){0};
}

static struct occurrence first_own_use(const struct model *model, struct occurrence occurrence, enum reach *reach) {
    while (!own_place(model, occurrence).file && step_back(&occurrence, reach)) continue;
    return occurrence;
}

struct occurrence blamed_use(const struct model *model, struct occurrence occurrence, enum reach *reach) {
    struct occurrence blamed = first_own_use(model, occurrence, reach);
    if (own_place(model, blamed).file) return blamed;
    /* The shortest path starts in library code that the user never uses. */
    *reach = REACH_NAMED;
    return first_own_use(model, occurrence, reach);
}

const struct node *entry_to(const struct model *model, const struct node *node) {
    for (struct step step; (step = node->reach[REACH_NAMED]).from; node = step.from)
        if (is_users(model, place_in(step.from->function, step.use->site))) return node;
    return NULL;
}

const struct node *callee_at(const struct program *program, struct place place) {
    const struct node *caller = node_around(program, place);
    if (caller)
        array_each (use, &caller->function->uses)
            if (is_among(use, CALLING_USES) && same_start(place_in(caller->function, use->place), place))
                return target_of(caller, use);
    return NULL;
}
