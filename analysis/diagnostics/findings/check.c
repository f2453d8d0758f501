#include "analysis/diagnostics/findings/check.h"
#include "analysis/semantics/model/availability.h"

/* Narrows the check to the targets of one pass, unless its findings come from comparing the two. */
static struct check check_for_pass(struct check check, enum pass pass) {
    unsigned targets = check.compares_sides ? 0 : check.model->covered & targets_on_side(&check.model->targets, pass);
    check.targets = targets ? targets : check.model->covered;
    return check;
}

struct check check_for_family(struct arbiter *arbiter, unsigned family, bool compares_sides) {
    const struct model *model = arbiter->model;
    return (struct check){model,        arbiter,      family,         compares_sides, model->covered,
                          model->arena, model->build, model->dialect, model->host,    model->device};
}

void for_each_use(struct check *check, enum pass pass, enum use_kind kind,
                  void (*judge)(struct check *check, struct occurrence occurrence)) {
    const struct program *program = program_of(check->model, pass);
    struct check on_side = check_for_pass(*check, pass);
    array_each (node, &program->nodes)
        array_each (use, &(*node)->function->uses)
            if (use->kind == kind && is_evaluated(use) && (!is_among(use, FUNCTION_USES) || target_of(*node, use)))
                judge(&on_side, (struct occurrence){program, *node, .use = use});
}

void for_each_function(struct check *check, enum pass pass,
                       void (*judge)(struct check *check, const struct program *program, const struct node *node)) {
    const struct program *program = program_of(check->model, pass);
    struct check on_side = check_for_pass(*check, pass);
    array_each (node, &program->nodes) judge(&on_side, program, *node);
}

void for_each_variable(struct check *check, enum pass pass,
                       void (*judge)(struct check *check, const struct variable *variable)) {
    struct check on_side = check_for_pass(*check, pass);
    array_each (variable, &program_of(check->model, pass)->variables) judge(&on_side, *variable);
}

void for_each_error(struct check *check, enum error_kind kind,
                    void (*judge)(struct check *check, const struct program *program,
                                  const struct parser_error *error)) {
    static const enum pass passes[] = {PASS_DEVICE, PASS_HOST};
    for (size_t index = 0; index < COUNT_OF(passes) && is_verdict(check->model->behaviour, kind); index++) {
        const struct program *program = program_of(check->model, passes[index]);
        struct check on_side = check_for_pass(*check, passes[index]);
        array_each (error, &program->facts->errors)
            if (error->kind == kind && !follows_refusal(program, error) && !lack_behind(check->model, error) &&
                !is_in_skipped_template(check->model, program, error))
                judge(&on_side, program, error);
    }
}

void claim(struct check *check, struct fault fault) { arbiter_claim(check->arbiter, fault); }

void yield_to(struct check *check, struct candidate *finding, struct fault fault) {
    if (finding) array_push(check->arena, &finding->yields, fault);
}

void yield_to_host_lambda(struct check *check, struct candidate *finding, const struct node *callee) {
    if (callee->function->kind != FUNCTION_LAMBDA) return;
    yield_to(check, finding, fault_of(FAULT_HOST_LAMBDA, callee->function->key));
    if (callee->pattern) yield_to(check, finding, fault_of(FAULT_HOST_LAMBDA, callee->function->pattern));
}

void offer_fix(struct check *check, struct candidate *finding, struct offer offer) {
    if (finding) array_push(check->arena, &finding->offers, offer);
}
