/* Captures that point back into the host's memory. */
#include "analysis/diagnostics/rules/families.h"
#include "analysis/semantics/model/specifier_macros.h"
#include "analysis/semantics/spaces/groups.h"

const struct rule rule_reference_capture = {
    .name = "reference-capture",
    .kind = RULE_VERDICT,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_ERROR,
    .is_in_sketch = true,
    .summary = "A lambda that is meant for the device captures a host variable by reference.",
    .explanation =
        "The reference points into the host's stack. nvcc rejects it in any extended lambda. clang rejects "
        "it once the lambda is compiled for the device, but misses it if the lambda is written inside another "
        "lambda or a host-device function: then it is a warning here, and the kernel reads an illegal "
        "address. Capture by value, and return results through device memory.",
    .command = "nvcc --extended-lambda",
    .flagged = "template <class Body> __global__ void run(Body body) { body(); }\n"
               "void set(int *v, int to) { run<<<1, 1>>>([&] __device__ { *v = to; }); }\n",
    .accepted = "template <class Body> __global__ void run(Body body) { body(); }\n"
                "void set(int *v, int to) { run<<<1, 1>>>([=] __device__ { *v = to; }); }\n",
};

const struct rule rule_host_this_capture = {
    .name = "host-this-capture",
    .kind = RULE_HAZARD,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_WARNING,
    .misled_by = MISLED_BY_EXPRESSIONS,
    .summary = "A lambda that runs on the device captures the host's `this` pointer.",
    .explanation = "Naming a member inside `[=]` captures the pointer, not the member, and the kernel then reads an "
                   "illegal address. nvcc is silent unless `-Wext-lambda-captures-this` is on; clang warns. Capture "
                   "`*this`, or copy the members to locals. Under nvcc the rule is quiet for a class that the file "
                   "puts in managed or pinned memory, or that has its own `operator new`; for a lambda that never uses "
                   "the object; and with `gpuReadsHostMemory`.",
    .command = "nvcc --extended-lambda",
    .flagged = "template <class Body> __global__ void run(Body body) { body(); }\n"
               "struct Heater { int target; void apply(int *out); };\n"
               "void Heater::apply(int *out) { run<<<1, 1>>>([=] __device__ { *out = target; }); }\n",
    .accepted = "template <class Body> __global__ void run(Body body) { body(); }\n"
                "struct Heater { int target; void apply(int *out); };\n"
                "void Heater::apply(int *out) { run<<<1, 1>>>([=, *this] __device__ { *out = target; }); }\n",
};

/* Returns the lambda itself, or for a generic one its instantiation, preferably one that a kernel reaches. */
static const struct node *running(const struct node *lambda) { return lambda->instance ? lambda->instance : lambda; }

static bool crosses_to_device(const struct check *check, const struct node *lambda) {
    const struct node *maker = lambda->enclosing ? program_node(check->host, lambda->enclosing->function->key) : NULL;
    bool is_made_there = maker && (maker->compiled_as == SPACE_HOST || is_reached(maker, REACH_HOST));
    return !check->build->device_reads_host_memory && is_made_there && lambda->is_kernel_argument &&
           is_reached(running(lambda), REACH_DEVICE);
}

/* An extended lambda is judged as a whole. */
static struct place place_to_flag(const struct node *lambda, const struct capture *capture) {
    return lambda->is_extended_lambda || !capture ? introducer_of(lambda) : place_in_lambda(lambda, capture->place);
}

/* A NULL capture is the default `&`. */
static void judge_reference(struct check *check, const struct node *lambda, const struct capture *capture) {
    enum severity severity = check->model->behaviour->severity_of_capture(check->device, lambda, capture);
    bool is_hazard = !check->dialect->has_extended_lambdas && capture && !capture->may_be_anywhere &&
                     crosses_to_device(check, lambda);
    if (!severity && !is_hazard) return;
    const char *what = capture ? arena_format(check->arena, "'%s'", capture->name) : "everything";
    struct candidate *finding =
        flag(check, &rule_reference_capture, severity ? severity : SEVERITY_WARNING, place_to_flag(lambda, capture),
             "%s captures %s by reference, %s", describe(check->model, lambda), what,
             lambda->is_extended_lambda ? "which nvcc does not allow in an extended lambda"
                                        : "and runs on the device, which cannot read the host's stack");
    advise_at_fault(check, finding, "capture by value");
    if (!lambda->is_extended_lambda) add_path_notes(check, finding, running(lambda), REACH_DEVICE);
    offer_fix(check, finding, (struct offer){OFFER_CAPTURE_BY_VALUE, .node = lambda});
}

/* The last entry of a layout is the outermost class. */
static bool holds_class_of(const struct type_facts *type, const struct type_facts *pointer) {
    if (!type || !pointer->layout.count) return false;
    array_each (entry, &type->layout)
        if (equals(entry->record, array_last(&pointer->layout)->record)) return true;
    return false;
}

static uint64_t is_shared_allocation(struct occurrence occurrence) {
    return occurrence.use->kind == USE_SHARED_ALLOCATION;
}

/* Whether the file puts an object of the class in managed or pinned memory. */
static bool lives_in_shared_memory(const struct check *check, const struct type_facts *pointer) {
    array_each (variable, &check->host->variables)
        if ((*variable)->specifiers & SPECIFIER_MANAGED && holds_class_of((*variable)->type, pointer)) return true;
    const occurrence_list *allocations = uses_with_key(check->host, is_shared_allocation, true);
    array_each (allocation, allocations)
        if (holds_class_of(allocation->use->type, pointer)) return true;
    return false;
}

static enum severity severity_of_this_capture(struct check *check, const struct node *lambda,
                                              const struct capture *capture) {
    if (check->dialect->has_extended_lambdas && !lambda->is_extended_lambda) return SEVERITY_OFF;
    enum severity severity = check->model->behaviour->severity_of_capture(check->device, lambda, capture);
    bool is_hazard = !capture->may_be_anywhere && crosses_to_device(check, lambda) &&
                     !lives_in_shared_memory(check, capture->type) &&
                     !leaves_this_unused(&check->model->memory, running(lambda));
    return !severity && is_hazard ? SEVERITY_WARNING : severity;
}

static void judge_this(struct check *check, const struct node *lambda, const struct capture *capture) {
    struct place place = place_to_flag(lambda, capture);
    struct candidate *finding =
        flag(check, &rule_host_this_capture, severity_of_this_capture(check, lambda, capture), place,
             "%s captures the host's 'this' pointer%s, so a kernel that runs it reads an illegal address",
             describe(check->model, lambda), capture->form == CAPTURE_IMPLICIT ? " by naming a member" : "");
    const char *copying = has_written_captures(check->model, lambda) ? "capture *this" : NULL;
    const char *macro = finding && !copying ? macro_that_copies_object(check->model, lambda) : NULL;
    if (macro) copying = arena_format(check->arena, "write %s", macro);
    advise_at_fault(check, finding, "%s%scopy the members to locals", copying ? copying : "", copying ? ", or " : "");
    if (capture->form == CAPTURE_IMPLICIT && lambda->is_extended_lambda)
        add_note(check, finding, place_in_lambda(lambda, capture->place), "the member is named here");
    add_path_notes(check, finding, running(lambda), REACH_DEVICE);
    if (capture->form != CAPTURE_INITIALIZED)
        offer_fix(check, finding, (struct offer){OFFER_COPY_OF_THIS, .node = lambda});
}

static void judge_captures(struct check *check, const struct program *program, const struct node *node) {
    (void)program;
    const struct lambda *lambda = node->function->lambda;
    if (!lambda || !is_trustworthy(check->model, node)) return;
    array_each (capture, &lambda->captures) {
        if (capture->kind == CAPTURE_REFERENCE) judge_reference(check, node, capture);
        if (capture->holds_local_address && capture->is_used && crosses_to_device(check, node))
            advise_at_fault(check,
                            flag(check, &rule_reference_capture, SEVERITY_WARNING,
                                 place_in_lambda(node, capture->place),
                                 "%s captures the address of a host local in '%s', and runs on the device, which "
                                 "cannot read the host's stack",
                                 describe(check->model, node), capture->name),
                            "capture the value");
        if (capture->kind == CAPTURE_THIS && !(node->is_extended_lambda && lambda->capture_default == '&'))
            judge_this(check, node, capture);
    }
    if (lambda->capture_default == '&') judge_reference(check, node, NULL);
}

static void judge_rejected_capture(struct check *check, const struct program *program,
                                   const struct parser_error *error) {
    (void)program;
    advise_at_fault(check,
                    flag_error(check, &rule_reference_capture, SEVERITY_ERROR, error,
                               "a lambda captures %s by reference, and runs on the device",
                               quoted_subject(check->model, error)),
                    "capture by value");
}

void check_captures(struct check *check) {
    for_each_function(check, PASS_DEVICE, judge_captures);
    for_each_error(check, ERROR_REFERENCE_CAPTURE, judge_rejected_capture);
}
