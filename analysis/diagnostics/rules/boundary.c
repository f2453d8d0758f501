/* What the host hands to the device, and the device cannot use. */
#include "analysis/diagnostics/rules/families.h"

#include "analysis/diagnostics/wording/faults.h"
#include "analysis/semantics/model/blame.h"
#include "analysis/semantics/model/variables.h"

const struct rule rule_long_double_crosses_boundary = {
    .name = "long-double-crosses-boundary",
    .kind = RULE_HAZARD,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_WARNING,
    .summary = "A `long double` passes between host and device.",
    .explanation =
        "It has 16 bytes on the host and is a `double` on the device, so the device misreads it and whatever "
        "follows it. That holds for a parameter, a pointee, a member or base at any depth, a capture, and a "
        "device variable that the host uses. Use `double` in what crosses. With clang, `-Xarch_host "
        "-mlong-double-64` makes the two agree, but changes the host's ABI.",
    .command = "nvcc",
    .flagged = "struct Orbit { long double period; int laps; };\n"
               "__global__ void laps(Orbit orbit, int *out) { *out = orbit.laps; }\n",
    .accepted = "struct Orbit { double period; int laps; };\n"
                "__global__ void laps(Orbit orbit, int *out) { *out = orbit.laps; }\n",
};

const struct rule rule_host_reference_argument = {
    .name = "host-reference-argument",
    .kind = RULE_HAZARD,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_WARNING,
    .summary = "A kernel's reference parameter is bound to an object in host memory.",
    .explanation =
        "A reference is an address, and the kernel fails when it reads one of the host's. Take the parameter "
        "by value. A reference to managed or device memory is fine.",
    .command = "nvcc",
    .flagged = "__global__ void copy(const int &from, int *to) { *to = from; }\n"
               "void run(int *to) { int gain = 9; copy<<<1, 1>>>(gain, to); }\n",
    .accepted = "__global__ void copy(int from, int *to) { *to = from; }\n"
                "void run(int *to) { int gain = 9; copy<<<1, 1>>>(gain, to); }\n",
};

static const char *long_double_message(struct check *check, const char *what, const struct type_facts *type) {
    const char *part = *type->long_double ? arena_format(check->arena, "holds a long double in '%s'", type->long_double)
                       : type->form == TYPE_POINTER ? "points to long double"
                                                    : "is a long double";
    return arena_format(
        check->arena, "%s %s, which has 16 bytes on the host and is a double on the device, so the device misreads it",
        what, part);
}

static void finish_long_double(struct check *check, struct candidate *finding, const struct type_facts *type,
                               struct place written) {
    advise_caller(check, finding,
                  is_users(check->model, type->long_double_place) || !*type->long_double
                      ? "use double"
                      : "pass a type that holds a double");
    add_note(check, finding, type->long_double_place, "the long double is here");
    offer_fix(check, finding,
              (struct offer){OFFER_DOUBLE, .place = *type->long_double ? type->long_double_place : written});
}

static bool is_launched_from_host(const struct node *kernel) {
    return kernel->is_launched_on_host || !kernel->is_launched_on_device;
}

static void judge_long_double_parameters(struct check *check, const struct node *kernel) {
    array_each (parameter, &kernel->function->signature->parameters) {
        if (!parameter->type->long_double) continue;
        const char *message = long_double_message(
            check, arena_format(check->arena, "parameter '%s' of %s", parameter->name, describe(check->model, kernel)),
            parameter->type);
        struct occurrence launch = use_leading_to(check->host, kernel);
        bool is_launch_to_blame = is_instantiation(kernel->function) && launch.node;
        struct candidate *finding = is_launch_to_blame ? flag_use(check, &rule_long_double_crosses_boundary,
                                                                  SEVERITY_WARNING, launch, REACH_NAMED, "%s", message)
                                                       : flag(check, &rule_long_double_crosses_boundary,
                                                              SEVERITY_WARNING, kernel->function->place, "%s", message);
        bool is_only_declaration = kernel->function->declarations.count == 1 && parameter->type->form != TYPE_POINTER;
        finish_long_double(check, finding, parameter->type, is_only_declaration ? parameter->place : (struct place){0});
        return;
    }
}

static void judge_long_double_captures(struct check *check, const struct node *lambda) {
    if (!lambda->function->lambda || !lambda->is_kernel_argument || !lambda->enclosing ||
        !has_host_side(lambda->enclosing->compiled_as))
        return;
    array_each (capture, &lambda->lambda->captures) {
        if (!capture->type->long_double || capture->kind == CAPTURE_REFERENCE || capture->kind == CAPTURE_THIS)
            continue;
        const char *what = arena_format(check->arena, "%s goes to a kernel, and its capture '%s'",
                                        quoted(check->model, lambda), capture->name);
        finish_long_double(check,
                           flag(check, &rule_long_double_crosses_boundary, SEVERITY_WARNING, introducer_of(lambda),
                                "%s", long_double_message(check, what, capture->type)),
                           capture->type, (struct place){0});
    }
}

static void judge_long_double_variable(struct check *check, const struct variable *variable) {
    struct place use =
        variable->type && variable->type->long_double ? host_use_of(check->model, variable) : (struct place){0};
    if (!use.file) return;
    const char *what = arena_format(check->arena, "the %s variable '%s'", memory_specifier(variable), variable->name);
    struct candidate *finding = flag(check, &rule_long_double_crosses_boundary, SEVERITY_WARNING, variable->place, "%s",
                                     long_double_message(check, what, variable->type));
    add_note(check, finding, use, "the host uses it here");
    finish_long_double(check, finding, variable->type, variable->place);
}

static bool is_member_of(const struct function *method, const struct type_facts *type) {
    array_each (entry, &type->layout)
        if (starts_with(method->name, entry->record) && starts_with(method->name + strlen(entry->record), "::"))
            return true;
    return false;
}

/* Finds a virtual call that the kernel reaches, on one of the classes that make up the type. */
static struct place virtual_call_on(struct check *check, const struct node *kernel, const struct type_facts *type) {
    ARRAY(const struct node *) queue = {0};
    struct map seen = {0};
    array_push(check->arena, &queue, kernel);
    for (size_t next = 0; next < queue.count; next++)
        array_each (use, &queue.items[next]->function->uses) {
            const struct node *callee =
                use->kind == USE_CALL && is_live(use) ? target_of(queue.items[next], use) : NULL;
            if (callee && use->call.is_virtual && is_member_of(callee->function, type))
                return place_in(queue.items[next]->function, use->place);
            if (callee && map_first_sight(check->arena, &seen, &use->target, sizeof use->target))
                array_push(check->arena, &queue, callee);
        }
    return (struct place){0};
}

/* Where the kernel's use of a parameter cannot be followed, the parameter's classes decide. */
static void judge_polymorphic_arguments(struct check *check, struct occurrence launch) {
    const struct node *kernel = program_node(check->device, launch.use->target);
    if (!kernel || !kernel->function->signature || launch.node->compiled_as != SPACE_HOST ||
        is_pattern(launch.node->function))
        return;
    array_each (parameter, &kernel->function->signature->parameters) {
        size_t position = (size_t)(parameter - kernel->function->signature->parameters.items);
        struct place call =
            parameter->type->polymorphic && !is_parameter_followed(&check->model->memory, kernel, position)
                ? virtual_call_on(check, kernel, parameter->type)
                : (struct place){0};
        if (!call.file) continue;
        struct candidate *finding =
            flag_use(check, &rule_polymorphic_kernel_argument, SEVERITY_WARNING, launch, REACH_NAMED,
                     "%s is given a '%s' that the host built, so its virtual table is the host's, and the kernel "
                     "fails at a virtual call",
                     describe(check->model, kernel), parameter->type->spelling);
        advise_at_fault(check, finding, "%s", virtual_table_advice(check->model, parameter->type));
        add_note(check, finding, call, "the virtual call is here");
        yield_to(check, finding, fault_of(FAULT_VIRTUAL_TABLE, kernel->function->key));
    }
}

static void judge_reference_arguments(struct check *check, struct occurrence launch) {
    if (launch.node->compiled_as != SPACE_HOST || is_pattern(launch.node->function)) return;
    array_each (argument, &launch.use->call.arguments) {
        if (!argument->is_by_reference || argument->source == FROM_ELSEWHERE) continue;
        launch.argument = argument;
        struct candidate *finding =
            flag_use(check, &rule_host_reference_argument, SEVERITY_WARNING, launch, REACH_NAMED,
                     "%s takes %s by reference, but that is in host memory, and the kernel fails when it reads it",
                     describe(check->model, callee_of(launch)),
                     argument->name ? arena_format(check->arena, "'%s'", argument->name) : "a temporary");
        advise_at_fault(check, finding, "take the parameter by value");
        add_declaration_note(check, finding, callee_of(launch));
    }
}

void check_boundary(struct check *check) {
    for_each_use(check, PASS_HOST, USE_LAUNCH, judge_polymorphic_arguments);
    if (!check->build->device_reads_host_memory) for_each_use(check, PASS_HOST, USE_LAUNCH, judge_reference_arguments);
    if (check->build->host_long_double_64) return;
    array_each (node, &check->host->nodes) {
        if ((*node)->space == SPACE_KERNEL && (*node)->function->signature && is_launched_from_host(*node))
            judge_long_double_parameters(check, *node);
        judge_long_double_captures(check, *node);
    }
    array_each (variable, &check->host->variables) judge_long_double_variable(check, *variable);
}
