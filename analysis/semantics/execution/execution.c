/* Which functions are run, and with which of their launches the kernels are. */
#include "analysis/semantics/execution/run.h"

#include "support/hash.h"

/* The roots share one budget for the calls that they make. Each also gets steps for its own size, so that a long `main`
 * is still run to its end. */
enum { STEPS_FOR_ALL_ROOTS = 400000, MOST_STEPS_FOR_ROOT = 20000, STEPS_FOR_EACH_OPERATION = 8 };
/* The instantiations of a template, and the launches of a kernel, seldom differ in their faults. */
enum { MOST_RUNS_OF_KERNEL = 6 };

/* An instantiation that nothing reaches may have arguments that it is never meant to run with. */
static bool is_root(struct executor *executor, const struct node *node, enum reach reach) {
    return node->is_users && can_be_run(node) && (!is_instantiation(node->function) || is_reached(node, reach)) &&
           facts_of_callee(executor, node)->concerns_gpu;
}

static void run_host_function(struct executor *executor, const struct node *node, long steps) {
    struct arena arena = {0};
    struct map globals = {0};
    struct run run = {executor, &arena, PASS_HOST, .globals = &globals,
                      .may_be_given_any_stream = !facts_of_callee(executor, node)->is_called};
    run.steps_left = steps + STEPS_FOR_EACH_OPERATION * (long)node->function->lowered_body->operations.count;
    run_function(&run, node, NULL, NULL, 0);
    if (!has_ended_early(&run)) finish_order(&run);
    arena_release(&arena);
}

static uint64_t hash_of_launch(const struct known_launch *launch) {
    uint64_t hash = hash_bytes(launch->kernel->function->key, &launch->shape, sizeof launch->shape);
    for (size_t index = 0; index < launch->argument_count; index++)
        if (launch->arguments[index])
            hash = hash_number(hash + index + launch->arguments[index]->traits,
                               (uint64_t)launch->arguments[index]->constant);
    return hash_bytes(hash, &launch->shared_bytes_origin.begin, sizeof launch->shared_bytes_origin.begin);
}

static size_t *count_for(struct executor *executor, struct map *counts, uint64_t key) {
    void **slot = map_slot(&executor->scratch, counts, &key, sizeof key);
    if (!*slot) *slot = arena_new(&executor->scratch, size_t);
    return *slot;
}

static void check_if_within_limit(struct executor *executor, struct map *runs, const struct known_launch *launch) {
    const struct node *written = launch->kernel->pattern ? launch->kernel->pattern : launch->kernel;
    if (launch->kernel->is_users && (*count_for(executor, runs, written->function->key))++ < MOST_RUNS_OF_KERNEL)
        check_kernel(executor, launch);
}

/* A launch is seen by the run of its own function and by those of its callers. Only the runs that know most of it
 * count, since the others would suppose values that it never has. */
static void check_kernels(struct executor *executor) {
    struct map most_known = {0}, seen = {0}, runs = {0};
    array_each (launch, &executor->launches) {
        size_t *most = count_for(executor, &most_known, (uintptr_t)launch->operation);
        if (launch->known_count > *most) *most = launch->known_count;
    }
    array_each (launch, &executor->launches) {
        if (launch->known_count < *count_for(executor, &most_known, (uintptr_t)launch->operation) ||
            (*count_for(executor, &seen, hash_of_launch(launch)))++)
            continue;
        ++*count_for(executor, &seen, launch->kernel->function->key);
        check_if_within_limit(executor, &runs, launch);
    }
    struct known_launch unknown = {
        .shape = {{NOT_KNOWN, NOT_KNOWN, NOT_KNOWN}, {NOT_KNOWN, NOT_KNOWN, NOT_KNOWN}, NOT_KNOWN}};
    array_each (node, &executor->programs[PASS_DEVICE]->nodes) {
        unknown.kernel = *node;
        if ((*node)->space == SPACE_KERNEL && is_root(executor, *node, REACH_DEVICE) &&
            !*count_for(executor, &seen, (*node)->function->key))
            check_if_within_limit(executor, &runs, &unknown);
    }
}

struct execution execute_programs(struct macros *macros, const struct program *host, const struct program *device,
                                  fact_key subject) {
    struct executor executor = {macros->arena, .programs = {[PASS_HOST] = host, [PASS_DEVICE] = device},
                                .macros = macros, .subject = subject};
    survey_callees(&executor, device);
    if (host != device) survey_callees(&executor, host);
    ARRAY(const struct node *) roots = {0};
    array_each (node, &host->nodes)
        if ((*node)->compiled_as == SPACE_HOST && is_root(&executor, *node, REACH_HOST))
            array_push(&executor.scratch, &roots, *node);
    long share = STEPS_FOR_ALL_ROOTS / (long)(roots.count + 1);
    array_each (root, &roots)
        run_host_function(&executor, *root, share < MOST_STEPS_FOR_ROOT ? share : MOST_STEPS_FOR_ROOT);
    check_kernels(&executor);
    arena_release(&executor.scratch);
    return executor.result;
}
