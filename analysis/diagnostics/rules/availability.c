/* Intrinsics, overloads and instructions that a target lacks. */
#include "analysis/semantics/model/availability.h"

#include "analysis/compilers/libraries/amd_builtins.h"
#include "analysis/compilers/libraries/ptx_instructions.h"
#include "analysis/compilers/toolchain/architecture.h"
#include "analysis/diagnostics/rules/families.h"
#include "analysis/diagnostics/rules/rules.h"
#include "analysis/diagnostics/wording/wording.h"
#include "analysis/semantics/model/instructions.h"
#include "analysis/semantics/model/unfinished_code.h"
#include "support/buffer.h"

const struct rule rule_unavailable_on_target = {
    .name = "unavailable-on-target",
    .kind = RULE_VERDICT,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_ERROR,
    .summary = "An architecture of the build lacks an intrinsic, an overload, an instruction or a feature.",
    .explanation =
        "Device code is compiled once for each architecture, and with no `-arch` for an old one. Put the use "
        "under a test of `__CUDA_ARCH__`, with a fallback, or take the old architecture out of the build. "
        "Your own definition of an overload that newer GPUs have needs the opposite test. The toolkit's "
        "headers say what each architecture has, and for inline PTX and AMD's builtins there are tables. nvcc's "
        "`-arch=sm_90a` also compiles for plain sm_90, where `__CUDA_ARCH__` is 900 too: test "
        "`__CUDA_ARCH_FEAT_SM90_ALL` instead, or build with `-gencode arch=compute_90a,code=sm_90a`.",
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

enum { FIRST_ARCH_WITH_CLUSTERS = 900, FIRST_ARCH_WITH_FLOAT128 = 1000 };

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

/* The check, for those of its targets that refuse the use. */
static struct check where_refused(const struct check *check, struct occurrence occurrence) {
    const struct model *model = check->model;
    struct check refusing = *check;
    array_each (target, &model->targets)
        if (has_parse_errors(model) || !refuses_instruction(model, occurrence, *target))
            refusing.targets &= ~(1U << (target - model->targets.items));
    return refusing;
}

static struct candidate *flag_instruction(struct check *refusing, struct occurrence occurrence, const char *fault) {
    enum reach reach = is_reached(occurrence.node, REACH_DEVICE) ? REACH_DEVICE : REACH_EXPORTED;
    return flag_use(refusing, &rule_unavailable_on_target, SEVERITY_ERROR, occurrence, reach, "%s", fault);
}

static const char *test_for(struct arena *arena, const char *architecture) {
    int cuda_arch = cuda_arch_of(architecture);
    if (!cuda_arch) return arena_format(arena, "defined(__%s__)", architecture);
    return ends_with(architecture, "a") ? arena_format(arena, "defined(__CUDA_ARCH_FEAT_SM%d_ALL)", cuda_arch / 10)
                                        : arena_format(arena, "__CUDA_ARCH_FAMILY_SPECIFIC__ == %d", cuda_arch);
}

/* For an instruction that newer GPUs need not have: a guard for those of the build that do, or else another build. */
static const char *advice_for_some_gpus(const struct check *check, struct occurrence occurrence) {
    struct buffer guard = {0};
    const char *implier = NULL;
    array_each (architecture, &check->build->architectures) {
        if (!has_instruction(occurrence, architecture->name)) continue;
        buffer_format(&guard, "%s%s", guard.length ? " || " : "", test_for(check->arena, architecture->name));
        array_each (other, &check->build->architectures)
            if (other->is_implied && cuda_arch_of(other->name) == cuda_arch_of(architecture->name))
                implier = architecture->name;
    }
    if (!guard.length) return "build for a GPU that has it, or do without it";
    buffer_add_string(&guard, with_fallback);
    if (implier)
        buffer_format(&guard,
                      ", or replace -arch, which adds the plain architecture, with -gencode arch=compute%s,code=%s",
                      strchr(implier, '_'), implier);
    return arena_format(check->arena, "put it under #if %s", buffer_finish(&guard, check->arena));
}

static void judge_ptx(struct check *check, struct occurrence occurrence) {
    struct check refusing = where_refused(check, occurrence);
    if (!refusing.targets) return;
    const char *word = occurrence.use->instruction, *fault, *advice;
    const struct ptx_instruction *instruction = ptx_instruction_named(word);
    if (instruction->until) {
        fault = arena_format(check->arena, "is gone from sm_%d on", instruction->until);
        advice = "use the form with .sync, which takes a mask of lanes";
    } else if (instruction->since) {
        fault = arena_format(check->arena, "needs sm_%d", instruction->since);
        advice = arena_format(check->arena, "put it under #if __CUDA_ARCH__ >= %d%s", instruction->since * 10,
                              with_fallback);
    } else {
        fault = arena_format(check->arena, "needs %.*s%s", (int)strcspn(instruction->only, " "), instruction->only,
                             contains(instruction->only, " ") ? " or its like" : "");
        advice = advice_for_some_gpus(check, occurrence);
    }
    fault = arena_format(check->arena, "the PTX %s '%s' %s", *word == '%' ? "register" : "instruction", word, fault);
    advise_at_fault(check, flag_instruction(&refusing, occurrence, fault), "%s", advice);
}

static void judge_builtin(struct check *check, struct occurrence occurrence) {
    const struct node *callee = callee_of(occurrence);
    if (!callee->function->is_builtin) return;
    struct check refusing = where_refused(check, occurrence);
    if (!refusing.targets) return;
    const struct amd_builtin *builtin = amd_builtin_named(callee->function->name);
    const char *fault = arena_format(check->arena, "%s needs %s", quoted(check->model, callee),
                                     amd_builtin_needs(check->arena, builtin));
    advise_at_fault(check, flag_instruction(&refusing, occurrence, fault), "%s",
                    advice_for_some_gpus(check, occurrence));
}

/* Flags the place for those of the check's targets that are known to be older than `cuda_arch`, if there are any. */
static void flag_if_older(struct check *check, struct place place, const char *feature, int cuda_arch) {
    struct check older = *check;
    const target_list *targets = &check->model->targets;
    array_each (target, targets)
        if (target->pass != PASS_DEVICE || !is_certain(*target) ||
            cuda_arch_of(target->architecture->name) >= cuda_arch)
            older.targets &= ~(1U << (target - targets->items));
    if (!older.targets) return;
    struct candidate *finding =
        flag(&older, &rule_unavailable_on_target, SEVERITY_ERROR, place, "%s needs sm_%d", feature, cuda_arch / 10);
    advise_at_fault(check, finding, "put it under #if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= %d", cuda_arch);
}

static void judge_float128(struct check *check, struct occurrence occurrence) {
    if (occurrence.use->construct == RESTRICTED_FLOAT128 && has_device_side(occurrence.node->compiled_as))
        flag_if_older(check, place_of(occurrence), "__float128 in device code", FIRST_ARCH_WITH_FLOAT128);
}

/* nvcc rejects the attribute as it reads it, so also on a template that nothing instantiates. */
static void judge_clusters(struct check *check, const struct program *program, const struct node *node) {
    (void)program;
    array_each (declaration, &node->function->declarations)
        if (declaration->has_cluster_dimensions && !is_instantiation(node->function))
            flag_if_older(check, declaration->name, "a kernel with __cluster_dims__", FIRST_ARCH_WITH_CLUSTERS);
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
    for_each_use(check, PASS_DEVICE, USE_RESTRICTED, judge_float128);
    for_each_function(check, PASS_DEVICE, judge_clusters);
}
