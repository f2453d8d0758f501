/* Intrinsics, overloads and instructions that a target lacks. */
#include "analysis/semantics/model/availability.h"

#include "analysis/compilers/libraries/instructions.h"
#include "analysis/compilers/toolchain/architecture.h"
#include "analysis/diagnostics/rules/families.h"
#include "analysis/diagnostics/rules/rules.h"
#include "analysis/diagnostics/wording/wording.h"
#include "analysis/semantics/model/unfinished_code.h"

const struct rule rule_unavailable_on_target = {
    .name = "unavailable-on-target",
    .kind = RULE_VERDICT,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_ERROR,
    .summary = "An architecture of the build lacks an intrinsic, an overload or an instruction.",
    .explanation =
        "Device code is compiled once for each architecture, and with no `-arch` for an old one. Put the use "
        "under a test of `__CUDA_ARCH__`, with a fallback, or take the old architecture out of the build. "
        "Your own definition of an overload that newer GPUs have needs the opposite test. The toolkit's "
        "headers say what each architecture has; for inline PTX and AMD's matrix builtins, only the common "
        "instructions are known.",
    .command = "nvcc -arch=sm_75",
    .flagged = "__global__ void sum(int *out) { *out = __reduce_add_sync(~0u, *out); }\n",
    .accepted = "__global__ void sum(int *out) {\n"
                "#if __CUDA_ARCH__ >= 800\n"
                "    *out = __reduce_add_sync(~0u, *out);\n"
                "#else\n"
                "    atomicAdd(out, 1);\n"
                "#endif\n"
                "}\n",
};

static const char with_fallback[] = ", with a fallback in the #else";

static void flag_lack(struct check *check, const struct parser_error *error, const struct lack *lack) {
    const char *name = quoted_subject(check->model, error), *types = error->sought.types;
    if (types) name = arena_format(check->arena, *types == '<' ? "'%s%s'" : "'%s' for '%s'", error->sought.name, types);
    const char *fault = lack->is_clash   ? "clashes with the toolkit's own, which there is from"
                        : lack->is_newer ? "needs"
                                         : "is gone from";
    struct candidate *finding = flag_error(check, &rule_unavailable_on_target, SEVERITY_ERROR, error, "%s %s %s%s",
                                           name, fault, lack->since, lack->is_newer ? "" : " on");
    advise_at_fault(check, finding, "put it under #if %s %d%s",
                    lack->is_newer ? "__CUDA_ARCH__ >=" : "defined(__CUDA_ARCH__) && __CUDA_ARCH__ <",
                    cuda_arch_of(lack->since), lack->is_clash ? "" : with_fallback);
    add_note(check, finding, lack->declaration, "the toolkit declares it here");
}

static void flag_instruction(struct check *check, struct occurrence occurrence, const char *name,
                             const struct instruction *instruction) {
    if (!is_reached(occurrence.node, REACH_DEVICE) || !survives_optimization(occurrence) ||
        check->build->architecture_certainty != CHOICE_GIVEN || has_parse_errors(check->model))
        return;
    const target_list *targets = &check->model->targets;
    struct check lacking = *check;
    array_each (target, targets)
        if (!target->architecture->is_assembled || has_instruction(target->architecture->name, instruction))
            lacking.targets &= ~(1U << (target - targets->items));
    if (!lacking.targets) return;
    const char *needs = arena_format(check->arena, "sm_%d", instruction->oldest_sm);
    const char *guard = arena_format(check->arena, "__CUDA_ARCH__ >= %d", instruction->oldest_sm * 10);
    if (instruction->only) {
        needs = arena_format(check->arena, "%.*s%s", (int)strcspn(instruction->only, " "), instruction->only,
                             contains(instruction->only, " ") ? " or its like" : "");
        guard = instruction->guard;
    }
    advise_at_fault(check,
                    flag_use(&lacking, &rule_unavailable_on_target, SEVERITY_ERROR, occurrence, REACH_DEVICE,
                             "%s needs %s", name, needs),
                    "put it under #if %s%s", guard, with_fallback);
}

static void judge_ptx(struct check *check, struct occurrence occurrence) {
    const struct instruction *instruction = instruction_numbered(occurrence.use->instruction);
    if (check->build->language == LANGUAGE_CUDA)
        flag_instruction(check, occurrence, arena_format(check->arena, "the PTX instruction '%s'", instruction->name),
                         instruction);
}

static void judge_builtin(struct check *check, struct occurrence occurrence) {
    const struct node *callee = callee_of(occurrence);
    const struct instruction *instruction =
        callee->function->is_builtin ? instruction_of_builtin(callee->function->name) : NULL;
    if (instruction && is_non_system(place_of(occurrence)))
        flag_instruction(check, occurrence, quoted(check->model, callee), instruction);
}

void check_availability(struct check *check) {
    struct check on_device = *check;
    on_device.targets &= targets_on_side(&check->model->targets, PASS_DEVICE);
    array_each (error, &check->device->facts->errors) {
        const struct lack *lack = lack_behind(check->model, error);
        if (lack && !is_in_skipped_template(check->model, check->device, error)) flag_lack(&on_device, error, lack);
    }
    for_each_use(check, PASS_DEVICE, USE_INSTRUCTION, judge_ptx);
    for_each_use(check, PASS_DEVICE, USE_CALL, judge_builtin);
}
