/* Launches that the compiler accepts, and that cannot succeed. */
#include "analysis/diagnostics/rules/families.h"

#include "analysis/diagnostics/wording/execution.h"
#include "analysis/diagnostics/wording/memory.h"

const struct rule rule_failing_launch = {
    .name = "failing-launch",
    .kind = RULE_HAZARD,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_WARNING,
    .summary = "A launch has a grid, a block or shared memory that the GPU or the kernel does not allow.",
    .explanation =
        "The kernel does not run, and only `cudaGetLastError` says so. A block has at most 1,024 threads, or what the "
        "kernel's `__launch_bounds__` says, and neither a block nor a grid may be empty. On NVIDIA's GPUs a block is "
        "at "
        "most 64 deep, a grid is at most 65,535 high and deep, and more than 48 KiB of dynamic shared memory need "
        "`cudaFuncSetAttribute`. If a caller gives the size, the finding is at that call.",
    .command = "nvcc",
    .flagged = "__global__ void clear(float *cells) { cells[threadIdx.x] = 0; }\n"
               "void run(float *cells) { clear<<<1, 2048>>>(cells); }\n",
    .accepted = "__global__ void clear(float *cells) { cells[blockIdx.x * 1024 + threadIdx.x] = 0; }\n"
                "void run(float *cells) { clear<<<2, 1024>>>(cells); }\n",
};

const struct rule rule_too_little_shared_memory = {
    .name = "too-little-shared-memory",
    .kind = RULE_HAZARD,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_WARNING,
    .summary = "A kernel uses dynamic shared memory that its launch does not give it.",
    .explanation =
        "An `extern __shared__` array has as many bytes as the third argument of `<<<>>>` says, and none if "
        "that is left out. Past them, the kernel fails with an illegal address, or loses what it writes. The "
        "argument counts bytes, not elements.",
    .command = "nvcc",
    .flagged = "__global__ void stage(int *v) { extern __shared__ int tile[]; tile[threadIdx.x] = *v; }\n"
               "void run(int *v) { stage<<<1, 256>>>(v); }\n",
    .accepted = "__global__ void stage(int *v) { extern __shared__ int tile[]; tile[threadIdx.x] = *v; }\n"
                "void run(int *v) { stage<<<1, 256, 256 * sizeof(int)>>>(v); }\n",
};

/* Whether the launch would be allowed if its grid and its block changed places. */
static bool looks_swapped(const struct launch_fault *fault) {
    const int64_t *grid = fault->shape.grid;
    return grid[0] > 1 && grid[0] <= fault->limit && grid[0] % 32 == 0 && grid[1] == 1 && grid[2] == 1;
}

static struct problem problem_of_shape(const struct check *check, const struct launch_fault *fault) {
    const struct model *model = check->model;
    long long value = fault->value, limit = fault->limit;
    const char *block = extent_words(model, fault->shape.block), *grid = extent_words(model, fault->shape.grid);
    const char *count = strchr(block, 'x') ? arena_format(check->arena, "%s = %lld", block, value) : block;
    char axis = "xyz"[fault->axis];
    switch (fault->kind) {
    case LAUNCH_EMPTY_GRID:
        return (struct problem){arena_format(check->arena, "its grid has %s blocks", grid),
                                .way = "round the division up, or skip the launch"};
    case LAUNCH_EMPTY_BLOCK:
        return (struct problem){arena_format(check->arena, "its block has %s threads", block),
                                .way = "give each size at least 1"};
    case LAUNCH_GRID_TOO_LONG:
        return (struct problem){
            arena_format(check->arena, "its grid has %lld blocks along %c, and %lld are allowed", value, axis, limit),
            .way = fault->axis ? "put the long side along x" : "let each block loop over more work"};
    case LAUNCH_BLOCK_TOO_LONG:
        return (struct problem){
            arena_format(check->arena, "its block has %lld threads along %c, and %lld are allowed", value, axis, limit),
            .way =
                looks_swapped(fault) ? "write the grid first, and then the block" : "use more blocks of fewer threads"};
    case LAUNCH_TOO_MANY_THREADS:
        return (struct problem){
            arena_format(check->arena, "its block has %s threads, and %lld are allowed", count, limit),
            .way = "use more blocks of fewer threads"};
    default:
        return (struct problem){
            arena_format(check->arena, "its block has %s threads, and its __launch_bounds__ allow %lld", count, limit),
            .way = "raise the bound, or use a smaller block"};
    }
}

static struct problem problem_of_shared_bytes(const struct check *check, const struct launch_fault *fault) {
    const char *asked = arena_format(check->arena, "it asks for %lld bytes of shared memory%s", (long long)fault->value,
                                     fault->value > fault->shape.shared_bytes ? " with its static arrays" : "");
    long long limit = fault->limit;
    if (fault->kind == LAUNCH_SHARED_PAST_GPU)
        return (struct problem){arena_format(check->arena, "%s, and a block can have %lld", asked, limit),
                                .way = "use smaller tiles"};
    if (fault->kind == LAUNCH_SHARED_PAST_ATTRIBUTE)
        return (struct problem){arena_format(check->arena, "%s, and its attribute allows %lld", asked, limit),
                                .way = "set the attribute to the same size"};
    return (struct problem){arena_format(check->arena, "%s, and a kernel gets %lld unless it opts in", asked, limit),
                            .way = "call cudaFuncSetAttribute with cudaFuncAttributeMaxDynamicSharedMemorySize first"};
}

static struct candidate *flag_failure(struct check *check, const struct launch_fault *fault, const char *kernel) {
    struct problem problem =
        fault->kind < LAUNCH_SHARED_PAST_GPU ? problem_of_shape(check, fault) : problem_of_shared_bytes(check, fault);
    struct candidate *finding = flag(check, &rule_failing_launch, SEVERITY_WARNING, fault->place,
                                     "the launch of %s fails, since %s", kernel, problem.fault);
    add_note(check, finding, fault->cause, "the attribute is set here");
    if (fault->kind == LAUNCH_PAST_BOUNDS) add_declaration_note(check, finding, fault->kernel);
    return advise_caller(check, finding, "%s", problem.way);
}

static struct candidate *flag_shortage(struct check *check, const struct launch_fault *fault, const char *kernel) {
    const char *shortage =
        fault->limit
            ? arena_format(check->arena, "writes byte %lld of its dynamic shared memory, and is given %lld bytes",
                           (long long)fault->value, (long long)fault->limit)
            : "uses dynamic shared memory, and is given none";
    struct candidate *finding =
        flag(check, &rule_too_little_shared_memory, SEVERITY_WARNING, fault->place, "%s %s", kernel, shortage);
    add_note(check, finding, fault->cause, "it is used here");
    return advise_caller(check, finding,
                         fault->limit ? "raise the third argument of <<<>>>, which counts bytes"
                                      : "give its size in bytes as the third argument of <<<>>>");
}

void check_launches(struct check *check) {
    array_each (fault, &check->model->execution.launch_faults) {
        if (fault->kernel && !is_trustworthy(check->model, fault->kernel)) continue;
        const char *kernel = fault->kernel ? describe(check->model, fault->kernel) : "the kernel";
        struct candidate *finding = fault->kind == LAUNCH_SHARED_TOO_SMALL ? flag_shortage(check, fault, kernel)
                                                                           : flag_failure(check, fault, kernel);
        if (!same_start(fault->place, fault->launch)) add_note(check, finding, fault->launch, "it is launched here");
    }
}
