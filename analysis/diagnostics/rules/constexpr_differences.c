/* constexpr functions that give the host one value and the device another. */
#include "analysis/diagnostics/rules/families.h"

#include "analysis/semantics/model/constants.h"

const struct rule rule_constexpr_differs_by_pass = {
    .name = "constexpr-differs-by-pass",
    .kind = RULE_HAZARD,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_INFORMATION,
    .summary = "A constexpr function gives the host one value and the device another.",
    .explanation = "The file is compiled once for each side, and each pass evaluates the function by itself. That is "
                   "information at the function, and a warning at a constant that host code and device code both read. "
                   "Where it changes a layout or a kernel's name, see `type-differs-by-pass` and "
                   "`kernel-differs-by-pass`.",
    .command = "nvcc",
    .flagged = "__host__ __device__ constexpr int lanes() {\n"
               "#ifdef __CUDA_ARCH__\n"
               "    return 32;\n"
               "#else\n"
               "    return 1;\n"
               "#endif\n"
               "}\n",
    .accepted = "__host__ __device__ constexpr int lanes() { return 32; }\n",
};

static void judge_shared_constant(struct check *check, const struct variable *on_device) {
    const struct variable *on_host = facts_variable(check->host->facts, on_device->key);
    const struct node *cause =
        has_two_values(check->model, on_device) ? differing_call_in(check->model, on_device) : NULL;
    struct place host_use = cause ? first_one_sided_use(check->host, on_host) : (struct place){0};
    struct place device_use = host_use.file ? first_one_sided_use(check->device, on_device) : (struct place){0};
    if (!device_use.file) return;
    struct candidate *finding =
        flag(check, &rule_constexpr_differs_by_pass, SEVERITY_WARNING,
             is_users(check->model, on_device->place) ? on_device->place : device_use,
             "'%s' is %lld on the host and %lld on the device, because %s differs by pass, and both sides use it",
             on_device->name, (long long)on_host->value, (long long)on_device->value, quoted(check->model, cause));
    advise(check, finding, cause->function->place, "give it one value, or pass it as an argument");
    advise_caller(check, finding, "pass it as an argument");
    claim(check, fault_of(FAULT_DIFFERING_CONSTANT, on_device->initializer));
    add_note(check, finding, host_use, "the host uses it here");
    add_note(check, finding, device_use, "the device uses it here");
}

/* A library has its reasons to differ, which matter only where the user's code takes its value on both sides. */
static void judge_library_value(struct check *check, struct occurrence occurrence) {
    const struct node *callee = callee_of(occurrence);
    if (!occurrence.use->call.has_value || !occurrence.node->is_users || callee->is_users ||
        !differs_by_pass(check->model, callee) ||
        (occurrence.node->function->kind != FUNCTION_INITIALIZER && occurrence.node->space != SPACE_HOST_DEVICE))
        return;
    const struct node *on_host = program_node(check->host, occurrence.node->function->key);
    if (!on_host) return;
    array_each (use, &on_host->function->uses) {
        if (use->kind != USE_CALL || !use->call.has_value || use->target != occurrence.use->target ||
            !same_start(place_in(on_host->function, use->place), place_of(occurrence)) ||
            use->call.value == occurrence.use->call.value)
            continue;
        struct candidate *finding =
            flag(check, &rule_constexpr_differs_by_pass, SEVERITY_INFORMATION, place_of(occurrence),
                 "constexpr %s gives %lld here in the host pass, and %lld in the device pass",
                 quoted(check->model, callee), (long long)use->call.value, (long long)occurrence.use->call.value);
        yield_to(check, finding, fault_of(FAULT_DIFFERING_CONSTANT, occurrence.node->function->key));
    }
}

void check_constexpr_differences(struct check *check) {
    if (check->host == check->device) return;
    array_each (node, &check->device->nodes)
        if ((*node)->is_users && has_host_side((*node)->space) && differs_by_pass(check->model, *node))
            flag(check, &rule_constexpr_differs_by_pass, SEVERITY_INFORMATION, (*node)->function->place,
                 "constexpr %s has other code in the device pass than in the host pass, so its value can differ, even "
                 "in a constant",
                 quoted(check->model, *node));
    array_each (variable, &check->device->variables) judge_shared_constant(check, *variable);
    for_each_use(check, PASS_DEVICE, USE_CALL, judge_library_value);
}
