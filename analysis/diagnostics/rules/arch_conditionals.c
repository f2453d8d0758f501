/* Tests of `__CUDA_ARCH__` that cannot do what they were written for. */
#include "analysis/diagnostics/rules/families.h"
#include "analysis/diagnostics/rules/rules.h"
#include "analysis/diagnostics/wording/wording.h"
#include "support/lexer.h"

const struct rule rule_cuda_arch_in_host_code = {
    .name = "cuda-arch-in-host-code",
    .kind = RULE_HAZARD,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_WARNING,
    .summary = "A host-only function tests `__CUDA_ARCH__`, so a branch is never taken.",
    .explanation = "The macro is defined only while device code is compiled. Host code is compiled once, without it, "
                   "whichever GPU the program later finds. Ask at run time, with `cudaGetDeviceProperties`. A test "
                   "that only hides code from the device pass is fine.",
    .command = "nvcc",
    .flagged = "__global__ void mark(int *flag) { *flag = 1; }\n"
               "void run(int *flag) {\n"
               "#if __CUDA_ARCH__ >= 700\n"
               "    mark<<<1, 1>>>(flag);\n"
               "#endif\n"
               "}\n",
    .accepted = "__global__ void mark(int *flag) { *flag = 1; }\n"
                "void run(int *flag, int major) {\n"
                "    if (major >= 7) mark<<<1, 1>>>(flag);\n"
                "}\n",
};

const struct rule rule_cuda_arch_under_hip = {
    .name = "cuda-arch-under-hip",
    .kind = RULE_HAZARD,
    .dialects = FOR_CLANG,
    .severity = SEVERITY_WARNING,
    .summary = "`__CUDA_ARCH__` tells the sides apart in code that is built for AMD GPUs, which never define it.",
    .explanation = "The device then gets the host's branch. Test `__HIP_DEVICE_COMPILE__` as well. A test for a newer "
                   "NVIDIA GPU is fine, and so is one whose branch has only what is NVIDIA's own, such as PTX.",
    .command = "hipcc",
    .flagged = "#include <hip/hip_runtime.h>\n"
               "__host__ __device__ void tally(int *counter) {\n"
               "#ifdef __CUDA_ARCH__\n"
               "    atomicAdd(counter, 1);\n"
               "#else\n"
               "    ++*counter;\n"
               "#endif\n"
               "}\n"
               "__global__ void count(int *counter) { tally(counter); }\n",
    .accepted = "#include <hip/hip_runtime.h>\n"
                "__host__ __device__ void tally(int *counter) {\n"
                "#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)\n"
                "    atomicAdd(counter, 1);\n"
                "#else\n"
                "    ++*counter;\n"
                "#endif\n"
                "}\n"
                "__global__ void count(int *counter) { tally(counter); }\n",
};

/* Made-up GPUs, one older and one newer than any. */
static const struct viewpoint oldest_gpu = {PASS_DEVICE, "sm_10", 100}, newest_gpu = {PASS_DEVICE, "sm_999", 9990};

/* An `#if`, with the first of its directives that names the macro. */
struct arch_conditional {
    const struct directives *directives;
    const struct branch *first;
    struct place place;
};

/* Returns the arm that is taken, or NULL if that is not known. If none is taken, the result's `begin` is 0. */
static const struct branch *arm_for(struct check *check, struct viewpoint viewpoint, const struct branch *arm) {
    static const struct branch none;
    for (; arm; arm = arm->later) {
        struct macro_value is_taken = takes_arm(check->model->macros, viewpoint, arm);
        if (!is_false(is_taken)) return is_true(is_taken) ? arm : NULL;
    }
    return &none;
}

static struct text text_of_arm(struct check *check, struct arch_conditional test, const struct branch *arm) {
    return text_slice(text_at(check->model, test.place), arm->body, arm->end);
}

static bool is_host_only(const struct node *node) {
    return node && node->space == SPACE_HOST && !node->is_callable_across && !is_constexpr(node->function);
}

static bool has_device_lambda(struct check *check, struct place arm) {
    array_each (node, &check->device->nodes)
        if (place_contains(arm, (*node)->function->place) && has_device_side((*node)->space)) return true;
    return false;
}

static void judge_in_host_code(struct check *check, struct arch_conditional test) {
    const struct node *node = node_around(check->host, test.place);
    struct viewpoint host = viewpoint_on(check->model, PASS_HOST);
    if (!is_host_only(node) || !place_contains(node->function->body, test.place) ||
        !is_host_only(node_around(check->device, test.place)) ||
        !is_true(takes_branch(check->model->macros, host, test.first->outer)))
        return;
    const struct branch *taken = arm_for(check, host, test.first), *meant = arm_for(check, newest_gpu, test.first);
    if (!taken || !meant || meant == taken || !meant->has_code ||
        has_device_lambda(check, (struct place){test.place.file, meant->body, meant->end, false}))
        return;
    /* A header's function may be host-device in another build, and then has good reason to test which side it is on. */
    bool asks_for_gpu = arm_for(check, oldest_gpu, test.first) != meant;
    bool launches = text_contains(text_of_arm(check, test, meant), "<<<");
    if (!asks_for_gpu && !launches && is_discardable(node->function)) return;
    advise_at_fault(check,
                    flag(check, &rule_cuda_arch_in_host_code, SEVERITY_WARNING, test.place,
                         "__CUDA_ARCH__ is never defined for %s, so the branch for %s is never taken",
                         describe(check->model, node), asks_for_gpu ? "newer GPUs" : "the device"),
                    asks_for_gpu ? "ask cudaGetDeviceProperties at run time"
                                 : "test __CUDACC__, or ask cudaGetDeviceCount at run time");
}

/* Returns whether the arm has inline assembly, or intrinsics that are only a faster way to what the other arm does. */
static bool is_nvidias_own(struct text arm) {
    static const char *const words[] = {"asm", "__asm", "__asm__", "__ldg", "__CUDA_ARCH__"};
    for (size_t index = 0; index < COUNT_OF(words); index++)
        if (find_word(arm, 0, (uint32_t)arm.length, words[index]) < arm.length) return true;
    return false;
}

static bool tells_sides_apart(struct check *check, struct arch_conditional test) {
    struct macros *macros = check->model->macros;
    uint32_t end = group_end(test.first);
    array_each (branch, &test.directives->branches)
        if ((*branch)->begin >= test.first->begin && (*branch)->begin < end &&
            !is_same_value(takes_branch(macros, viewpoint_on(check->model, PASS_HOST), *branch),
                           takes_branch(macros, viewpoint_on(check->model, PASS_DEVICE), *branch)))
            return true;
    return false;
}

static void judge_under_hip(struct check *check, struct arch_conditional test) {
    const struct node *node = node_around(check->device, test.place);
    struct viewpoint device = viewpoint_on(check->model, PASS_DEVICE), oldest = device, newest = device;
    oldest.cuda_arch = oldest_gpu.cuda_arch;
    newest.cuda_arch = newest_gpu.cuda_arch;
    if (!node || !is_reached(node, REACH_DEVICE) ||
        !is_true(takes_branch(check->model->macros, device, test.first->outer)) || node->function->is_damaged)
        return;
    const struct branch *taken = arm_for(check, device, test.first), *meant = arm_for(check, newest, test.first);
    bool misses_device_arm = taken && meant && meant != taken && arm_for(check, oldest, test.first) == meant;
    if (!misses_device_arm || !(taken->has_code || meant->has_code)) return;
    if (is_nvidias_own(text_of_arm(check, test, meant)) || tells_sides_apart(check, test)) return;
    struct candidate *finding = flag(check, &rule_cuda_arch_under_hip, SEVERITY_WARNING, test.place,
                                     "HIP never defines __CUDA_ARCH__, so %s takes the host's branch on the device too",
                                     describe(check->model, node));
    advise_at_fault(check, finding, "test __HIP_DEVICE_COMPILE__ as well");
    /* The compiler is not silent if that branch calls host code. */
    array_each (use, &node->function->uses)
        if (use->kind == USE_CALL && target_of(node, use))
            yield_to(check, finding, host_call_fault(node, target_of(node, use)));
}

static struct place mention_in(struct check *check, fact_key file, const struct branch *arm) {
    static const char macro[] = "__CUDA_ARCH__";
    while (arm && !text_contains(arm->condition, macro)) arm = arm->later;
    if (!arm) return (struct place){0};
    uint32_t at = find_word(text_at(check->model, (struct place){.file = file}), arm->begin + 1, arm->body, macro);
    return at < arm->body ? (struct place){file, at, at + (uint32_t)strlen(macro), false} : (struct place){0};
}

void check_arch_conditionals(struct check *check) {
    const struct model *model = check->model;
    if (check->host == check->device || has_parse_errors(model) || check->build->omits_pass[PASS_HOST] ||
        check->build->omits_pass[PASS_DEVICE])
        return;
    array_each (scanned, users_files(model))
        array_each (branch, &scanned->directives->branches) {
            struct arch_conditional test = {scanned->directives, *branch,
                                            mention_in(check, scanned->file->key, (*branch)->earlier ? NULL : *branch)};
            if (test.place.file)
                (check->build->language == LANGUAGE_HIP ? judge_under_hip : judge_in_host_code)(check, test);
        }
}
