/* Threads of one block that do not meet, and warp calls that lose lanes. */
#include "analysis/diagnostics/rules/families.h"

#include "analysis/diagnostics/wording/execution.h"

const struct rule rule_divergent_barrier = {
    .name = "divergent-barrier",
    .kind = RULE_HAZARD,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_WARNING,
    .summary = "Only some threads reach a barrier, or a warp call whose mask names them all.",
    .explanation =
        "The others go on, to a later barrier or to shared memory. The block then hangs, or its threads meet at "
        "different barriers and read what is not written yet. Keep the condition around the work, and move the barrier "
        "out of it. For a warp call, take the mask from `__ballot_sync` before the branch. Threads that have returned "
        "are not waited for, so an early `return` is not reported.",
    .command = "nvcc",
    .flagged = "__global__ void sum(int *v) {\n"
               "    __shared__ int tile[128];\n"
               "    tile[threadIdx.x] = v[threadIdx.x];\n"
               "    __syncthreads();\n"
               "    if (threadIdx.x < 64) { tile[threadIdx.x] += tile[threadIdx.x + 64]; __syncthreads(); }\n"
               "    v[threadIdx.x] = tile[0];\n"
               "}\n",
    .accepted = "__global__ void sum(int *v) {\n"
                "    __shared__ int tile[128];\n"
                "    tile[threadIdx.x] = v[threadIdx.x];\n"
                "    __syncthreads();\n"
                "    if (threadIdx.x < 64) tile[threadIdx.x] += tile[threadIdx.x + 64];\n"
                "    __syncthreads();\n"
                "    v[threadIdx.x] = tile[0];\n"
                "}\n",
};

const struct rule rule_shared_memory_race = {
    .name = "shared-memory-race",
    .kind = RULE_HAZARD,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_WARNING,
    .summary = "One warp writes shared memory that another reads, with no barrier between.",
    .explanation = "Warps run in any order, so the reader gets the old value or the new one. A loop that fills a tile "
                   "and then reads it needs two barriers: one after the writes, and one before the next round's. The "
                   "message names two threads and a byte that prove the race.",
    .command = "nvcc",
    .flagged = "__global__ void reverse(int *v) {\n"
               "    __shared__ int tile[256];\n"
               "    tile[threadIdx.x] = v[threadIdx.x];\n"
               "    v[threadIdx.x] = tile[255 - threadIdx.x];\n"
               "}\n",
    .accepted = "__global__ void reverse(int *v) {\n"
                "    __shared__ int tile[256];\n"
                "    tile[threadIdx.x] = v[threadIdx.x];\n"
                "    __syncthreads();\n"
                "    v[threadIdx.x] = tile[255 - threadIdx.x];\n"
                "}\n",
};

const struct rule rule_invalid_shuffle_width = {
    .name = "invalid-shuffle-width",
    .kind = RULE_HAZARD,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_WARNING,
    .summary = "A shuffle's width is not a power of two, or is larger than a warp.",
    .explanation = "The result is undefined: the hardware makes a bit mask of the width, so a lane may get its value "
                   "from the wrong group. Round the width up, and give the spare lanes a neutral value.",
    .command = "nvcc",
    .flagged = "__global__ void shift(int *v) { v[threadIdx.x] = __shfl_down_sync(~0u, v[threadIdx.x], 1, 24); }\n",
    .accepted = "__global__ void shift(int *v) { v[threadIdx.x] = __shfl_down_sync(~0u, v[threadIdx.x], 1, 16); }\n",
};

const struct rule rule_truncated_ballot = {
    .name = "truncated-ballot",
    .kind = RULE_HAZARD,
    .dialects = FOR_CLANG,
    .severity = SEVERITY_WARNING,
    .summary = "A ballot of 64 lanes is kept in 32 bits.",
    .explanation =
        "On AMD's CDNA and GCN GPUs a wavefront has 64 lanes, so code that comes from CUDA loses the votes of "
        "the upper 32. Keep the result in an `unsigned long long`, and count it with `__popcll`.",
    .command = "hipcc --offload-arch=gfx90a",
    .flagged = "#include <hip/hip_runtime.h>\n"
               "__global__ void count(int *v) { v[threadIdx.x] = __popc(__ballot(v[threadIdx.x] > 0)); }\n",
    .accepted = "#include <hip/hip_runtime.h>\n"
                "__global__ void count(int *v) { v[threadIdx.x] = __popcll(__ballot(v[threadIdx.x] > 0)); }\n",
};

static void flag_divergence(struct check *check, const struct thread_fault *fault) {
    const struct model *model = check->model;
    const char *present = thread_words(model, fault->one, fault->axes),
               *absent = thread_words(model, fault->other, fault->axes);
    const char *meeting = actor_words(model, &fault->earlier);
    bool is_barrier = fault->kind == THREADS_MISS_BARRIER;
    const char *split =
        fault->is_past_bound
            ? arena_format(check->arena, "in the block where the count ends, the threads past it skip %s", meeting)
            : arena_format(check->arena, "%s reaches %s, but %s skips it", present, meeting, absent);
    struct candidate *finding = flag(check, &rule_divergent_barrier, SEVERITY_WARNING, fault->earlier.call, "%s%s",
                                     split, is_barrier ? "" : ", though its mask names the whole warp");
    advise_caller(check, finding,
                  is_barrier ? "move the barrier out of the condition"
                             : "move the call out of the condition, or name only the lanes that get here");
    add_inner_note(check, finding, &fault->earlier, arena_format(check->arena, "%s is called here", meeting));
    add_note(check, finding, fault->later.place, "%s %s",
             fault->is_past_bound ? "they go on to" : arena_format(check->arena, "%s goes on to", absent),
             fault->later.function ? "wait here"
             : fault->later.writes ? "write here"
                                   : "read shared memory here");
}

static const char *access_words(const struct actor *actor) {
    return actor->is_atomic ? "atomically updates" : actor->writes ? "writes" : "reads";
}

static void flag_race(struct check *check, const struct thread_fault *fault) {
    const struct model *model = check->model;
    const char *first = thread_words(model, fault->one, fault->axes);
    const char *verb = access_words(&fault->earlier);
    struct candidate *finding =
        flag(check, &rule_shared_memory_race, SEVERITY_WARNING, fault->later.call,
             "%s %s %s'%s', which %s %s%s, with no barrier between", thread_words(model, fault->other, fault->axes),
             fault->is_by_data ? "may, by its data, update" : access_words(&fault->later),
             fault->variable->is_array ? arena_format(check->arena, "byte %lld of ", (long long)fault->value) : "",
             fault->variable->name, first, verb, fault->is_next_round ? " in the round before" : "");
    advise_caller(check, finding, "call __syncthreads() %s",
                  fault->is_next_round ? "at the end of each round" : "before this");
    add_note(check, finding, fault->earlier.place, "%s %s it here", first, verb);
    add_inner_note(check, finding, &fault->later, "it is used again here");
}

static void flag_bad_width(struct check *check, const struct thread_fault *fault) {
    struct candidate *finding = flag(check, &rule_invalid_shuffle_width, SEVERITY_WARNING, fault->later.call,
                                     "%s is given the width %lld, for which its result is undefined",
                                     actor_words(check->model, &fault->later), (long long)fault->value);
    advise_caller(check, finding, "use a power of two that is at most the warp's size");
    add_inner_note(check, finding, &fault->later, "it is called here");
}

static void flag_lost_lanes(struct check *check, const struct thread_fault *fault) {
    advise_caller(check,
                  flag(check, &rule_truncated_ballot, SEVERITY_WARNING, fault->later.call,
                       "a wavefront of %s has 64 lanes, and only the first 32 votes of this ballot are kept",
                       check->device->target.architecture->name),
                  "keep it in an unsigned long long");
}

void check_threads(struct check *check) {
    check->targets = check->model->covered & targets_on_side(&check->model->targets, PASS_DEVICE);
    array_each (fault, &check->model->execution.thread_faults) {
        if (!check->targets || !is_trustworthy(check->model, fault->node)) continue;
        switch (fault->kind) {
        case THREADS_MISS_BARRIER:
        case THREADS_MISS_WARP_CALL: flag_divergence(check, fault); break;
        case THREADS_RACE: flag_race(check, fault); break;
        case THREADS_BAD_WIDTH: flag_bad_width(check, fault); break;
        case THREADS_LOSE_LANES: flag_lost_lanes(check, fault); break;
        }
    }
}
