/* Constructs that nvcc allows only in host code, and variables that it does not let be used like others. */
#include "analysis/diagnostics/rules/families.h"

const struct rule rule_restricted_variable_use = {
    .name = "restricted-variable-use",
    .kind = RULE_VERDICT,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_ERROR,
    .summary = "A managed or built-in variable is used as only an ordinary variable can be.",
    .explanation =
        "The host reaches a `__managed__` variable through a pointer that the runtime sets. So nvcc does not "
        "let its address be a constant, nor its bare name be the operand of `decltype`. Take the address at "
        "run time, and write the type out. `threadIdx` and its kin are registers, which cannot be assigned, "
        "and whose address nvcc does not let you take. Copy one to a local first.",
    .command = "nvcc",
    .flagged = "__global__ void pick(int axis, unsigned *out) { *out = (&threadIdx.x)[axis]; }\n",
    .accepted = "__global__ void pick(int axis, unsigned *out) {\n"
                "    const unsigned at[] = {threadIdx.x, threadIdx.y, threadIdx.z};\n"
                "    *out = at[axis];\n"
                "}\n",
};

static const struct problem device_problems[] = {
    [RESTRICTED_VARIABLE_LENGTH_ARRAY] = {"sizes an array at run time, which device code cannot",
                                          .way = "use a constant or a template parameter, or dynamic shared memory"},
    [RESTRICTED_EMPTY_ARRAY] = {"declares an array of no elements, which device code cannot",
                                .way = "give it at least one"},
    [RESTRICTED_VECTOR] = {"uses one of GCC's vector types, which device code does not have",
                           .way = "use a type such as float4"},
    [RESTRICTED_LABEL_ADDRESS] = {"takes the address of a label, which device code cannot", .way = "use a switch"},
    [RESTRICTED_COROUTINE] = {"is a coroutine, which device code does not have", .way = "make it host-only"},
    [RESTRICTED_ASM_CONSTRAINT] = {"gives an asm operand a constraint that PTX does not have",
                                   .way = "use one of h, r, l, q, f, d and n, or keep the host's assembly under "
                                          "#ifndef __CUDA_ARCH__"},
    [RESTRICTED_ASM_OPERAND] = {"gives an asm operand a type that does not fit its constraint",
                                .way = "use h, r or l for an integer of 2, 4 or 8 bytes, l for a pointer, f for a "
                                       "float and d for a double"},
    [RESTRICTED_ASM_FLAGS] = {"has an asm statement that clobbers \"cc\", which PTX does not have",
                              .way = "remove that"},
};

static void judge_device_construct(struct check *check, struct occurrence occurrence) {
    enum restricted_construct construct = occurrence.use->construct;
    if (construct >= COUNT_OF(device_problems) || !device_problems[construct].fault ||
        !has_device_side(occurrence.node->compiled_as))
        return;
    struct candidate *finding =
        flag_use(check, &rule_unsupported_in_device_code, SEVERITY_ERROR, occurrence, REACH_DEVICE, "%s %s",
                 describe(check->model, occurrence.node), device_problems[construct].fault);
    advise_at_fault(check, finding, "%s", device_problems[construct].way);
}

/* nvcc makes a device constant of the pointer as it reads the function, even if only the host calls that. */
static void judge_returned_method(struct check *check, struct occurrence occurrence) {
    const struct node *node = occurrence.node;
    if (occurrence.use->construct != RESTRICTED_HOST_METHOD || node->space != SPACE_HOST_DEVICE ||
        node->function->kind == FUNCTION_LAMBDA || !is_reached(node, REACH_NAMED))
        return;
    const struct function *method = facts_function(occurrence.program->facts, occurrence.use->target);
    if (!method) return;
    struct candidate *finding =
        flag_use(check, &rule_host_call_in_device_code, SEVERITY_ERROR, occurrence, REACH_NAMED,
                 "%s returns a pointer to '%s', which is host-only, and nvcc compiles that for the device too%s",
                 describe(check->model, node), method->name,
                 node->reason == REASON_RELAXED_CONSTEXPR ? " under --expt-relaxed-constexpr" : "");
    advise_at_fault(check, finding, "make %s a plain host function", quoted(check->model, node));
    advise(check, finding, method->place, "mark '%s' __host__ __device__", method->name);
}

static void flag_variable(struct check *check, struct occurrence occurrence, struct problem problem) {
    const struct variable *variable = facts_variable(occurrence.program->facts, occurrence.use->target);
    if (!variable) return;
    struct candidate *finding = flag(check, &rule_restricted_variable_use, SEVERITY_ERROR, place_of(occurrence),
                                     "'%s' %s", variable->name, problem.fault);
    advise_at_fault(check, finding, "%s", problem.way);
}

static const struct problem variable_problems[] = {
    [RESTRICTED_BUILTIN_ADDRESS] = {"is a built-in variable, so it has no address", .way = "copy it to a local first"},
    [RESTRICTED_MANAGED_TYPE] = {"is __managed__, so nvcc does not allow its bare name in decltype",
                                 .way = "write its type out"},
    [RESTRICTED_MANAGED_ADDRESS] = {"is __managed__, so its address is no constant", .way = "take it at run time"},
};

/* nvcc rejects these as it reads them, so also where they are not evaluated. */
static void judge_variable_constructs(struct check *check, const struct program *program, const struct node *node) {
    array_each (use, &node->function->uses)
        if (use->kind == USE_RESTRICTED && use->construct < COUNT_OF(variable_problems) &&
            variable_problems[use->construct].fault)
            flag_variable(check, (struct occurrence){program, node, .use = use}, variable_problems[use->construct]);
}

static void judge_constant_address(struct check *check, struct occurrence occurrence) {
    if (!in_constant_expression(occurrence.use) || occurrence.use->reference.access != ACCESS_ADDRESS) return;
    const struct variable *variable = facts_variable(occurrence.program->facts, occurrence.use->target);
    if (variable && variable->specifiers & SPECIFIER_MANAGED && !is_pattern(occurrence.node->function))
        flag_variable(check, occurrence, variable_problems[RESTRICTED_MANAGED_ADDRESS]);
}

static void judge_builtin_write(struct check *check, const struct program *program, const struct parser_error *error) {
    (void)program;
    struct candidate *finding =
        flag_error(check, &rule_restricted_variable_use, SEVERITY_ERROR, error,
                   "%s is a built-in variable, so it cannot be assigned", quoted_subject(check->model, error));
    advise_at_fault(check, finding, "copy it to a local first");
}

void check_restricted_constructs(struct check *check) {
    for_each_error(check, ERROR_BUILTIN_WRITE, judge_builtin_write);
    for_each_use(check, PASS_DEVICE, USE_RESTRICTED, judge_device_construct);
    if (!check->dialect->is_imitated) return;
    for_each_use(check, PASS_DEVICE, USE_RESTRICTED, judge_returned_method);
    for_each_function(check, PASS_DEVICE, judge_variable_constructs);
    for_each_use(check, PASS_DEVICE, USE_VARIABLE, judge_constant_address);
}
