/* The definitions that a file must have itself when it is built without separate compilation. The rules that need
 * several files are in link/. */
#include "analysis/diagnostics/rules/families.h"
#include "analysis/diagnostics/rules/rules.h"
#include "analysis/diagnostics/wording/wording.h"
#include "analysis/semantics/model/symbols.h"
#include "analysis/semantics/model/variables.h"

const struct rule rule_missing_device_definition = {
    .name = "missing-device-definition",
    .kind = RULE_VERDICT,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_ERROR,
    .is_link_verdict = true,
    .summary = "A kernel needs a device function or variable that has no device code in its reach.",
    .explanation =
        "Without separate compilation, each file must define all that its kernels use: ptxas stops at an "
        "\"unresolved extern function\", with a mangled name and no line. Move the definition into a header, "
        "or build with `-rdc=true` (`-fgpu-rdc`). With it, the definition must be compiled for the device "
        "too: not in a plain `.cpp` file, not without its specifier, and for each architecture that uses it.",
    .command = "nvcc",
    .flagged = "__device__ int flat_index();\n"
               "__global__ void number(int *cells) { cells[flat_index()] = 1; }\n",
    .accepted = "inline __device__ int flat_index() { return blockIdx.x * blockDim.x + threadIdx.x; }\n"
                "__global__ void number(int *cells) { cells[flat_index()] = 1; }\n",
};

const struct rule rule_needs_separate_compilation = {
    .name = "needs-separate-compilation",
    .kind = RULE_VERDICT,
    .dialects = FOR_NVCC,
    .severity = SEVERITY_WARNING,
    .summary = "A declaration shares device code or data between files, and `-rdc=true` is off.",
    .explanation = "nvcc then gives each file its own copy of an `extern` device variable (warning 20044), and refuses "
                   "an `inline` one. From CUDA 13 on, a kernel template must be defined in the file that launches it "
                   "(warning 20280), or the link fails. Build with `-rdc=true`, or keep the definition and its uses in "
                   "one file.",
    .command = "nvcc",
    .flagged = "extern __device__ float *trace;\n"
               "__global__ void log_value(float value) { trace[threadIdx.x] = value; }\n",
    .accepted = "__global__ void log_value(float *trace, float value) { trace[threadIdx.x] = value; }\n",
};

static bool is_in_machine_code(const struct check *check, struct occurrence occurrence) {
    const struct node *kernel = occurrence.node->reach[REACH_DEVICE].root;
    return kernel && survives_optimization(occurrence) && is_emitted_kernel(check->model, kernel);
}

static struct candidate *flag_missing(struct check *check, struct occurrence occurrence, const char *use) {
    struct check assembled = *check;
    assembled.targets = assembled_targets(check->model);
    if (!assembled.targets || !is_in_machine_code(check, occurrence)) return NULL;
    struct candidate *finding =
        flag_use(&assembled, &rule_missing_device_definition, SEVERITY_ERROR, occurrence, REACH_DEVICE,
                 "%s %s, which this file only declares", describe(check->model, occurrence.node), use);
    return advise_caller(check, finding, "define it in this file or a header, or build with %s",
                         check->dialect->separate_compilation);
}

static void judge_call(struct check *check, struct occurrence occurrence) {
    const struct node *callee = callee_of(occurrence);
    if (!needs_device_definition(check->model, callee) || !is_callable_on_device(callee) ||
        occurrence.use->call.is_virtual)
        return;
    add_declaration_note(check, flag_missing(check, occurrence, describe_call(check->model, occurrence.use, callee)),
                         callee);
}

static bool is_extern_device_variable(const struct variable *variable) {
    bool is_dynamic = variable->specifiers & SPECIFIER_SHARED && variable->size < 0;
    return variable->form == VARIABLE_EXTERN && variable->specifiers & MEMORY_SPECIFIERS && !is_dynamic &&
           is_non_system(variable->place) && variable->scope != SCOPE_CLASS;
}

static void judge_variable_use(struct check *check, struct occurrence occurrence) {
    const struct variable *variable = facts_variable(occurrence.program->facts, occurrence.use->target);
    if (!variable || !is_extern_device_variable(variable) || variable->specifiers & SPECIFIER_SHARED ||
        variable->is_weak || occurrence.use->reference.access == ACCESS_NONE)
        return;
    add_note(check, flag_missing(check, occurrence, arena_format(check->arena, "uses '%s'", variable->name)),
             variable->place, "'%s' is declared here", variable->name);
}

static void judge_variable(struct check *check, const struct variable *variable) {
    if (is_extern_device_variable(variable))
        advise_at_fault(check,
                        flag(check, &rule_needs_separate_compilation,
                             severity_of(check, WARNING_EXTERN_VARIABLE, variable->place), variable->place,
                             "nvcc takes this extern declaration for a definition, so this file has a '%s' of its own",
                             variable->name),
                        variable->specifiers & SPECIFIER_SHARED
                            ? "for dynamic shared memory, declare an array with no bound"
                            : "build with -rdc=true, or pass it as an argument");
    if (variable->form == VARIABLE_DEFINED && variable->link_name && variable->scope == SCOPE_NAMESPACE &&
        variable->specifiers & (SPECIFIER_DEVICE | SPECIFIER_CONSTANT | SPECIFIER_MANAGED) &&
        is_inline_variable(check->model, variable))
        advise_at_fault(check,
                        flag(check, &rule_needs_separate_compilation, SEVERITY_ERROR, variable->place,
                             "the inline %s variable '%s' needs separate compilation", memory_specifier(variable),
                             variable->name),
                        "make it static, or build with -rdc=true");
}

static void judge_kernel_template(struct check *check, struct occurrence occurrence) {
    const struct node *kernel = callee_of(occurrence);
    if (kernel->space != SPACE_KERNEL || !is_instantiation(kernel->function) || !is_undefined(kernel) ||
        !is_reached(occurrence.node, REACH_COMPILED) || !check->build->static_kernel_stubs)
        return;
    struct place place = kernel->pattern->function->place;
    struct candidate *finding = flag(
        check, &rule_needs_separate_compilation, severity_of(check, WARNING_UNDEFINED_KERNEL_TEMPLATE, place), place,
        "this file uses the kernel template %s and only declares it, so the link fails", quoted(check->model, kernel));
    advise_caller(check, finding, "define it in a header, or build with -rdc=true");
    add_note(check, finding, place_of(occurrence), "it is used here");
}

void check_linking(struct check *check) {
    const struct build *build = check->build;
    if (build->relocatable_device_code || build->extensible_whole_program || build->hip_stdpar ||
        !knows_whole_unit(check->model))
        return;
    for_each_use(check, PASS_DEVICE, USE_CALL, judge_call);
    if (!check->dialect->keeps_variables_private) {
        for_each_use(check, PASS_DEVICE, USE_VARIABLE, judge_variable_use);
        return;
    }
    for_each_variable(check, PASS_DEVICE, judge_variable);
    for_each_use(check, PASS_HOST, USE_LAUNCH, judge_kernel_template);
    for_each_use(check, PASS_HOST, USE_FUNCTION_ADDRESS, judge_kernel_template);
}
