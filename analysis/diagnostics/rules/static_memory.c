/* More shared or constant memory than a GPU has. Sizes leave padding out, so they are never too large. */
#include "analysis/compilers/toolchain/gpu_limits.h"
#include "analysis/diagnostics/rules/families.h"
#include "analysis/diagnostics/rules/rules.h"
#include "analysis/diagnostics/wording/wording.h"
#include "analysis/semantics/model/symbols.h"

#include <inttypes.h>

const struct rule rule_too_much_static_memory = {
    .name = "too-much-static-memory",
    .kind = RULE_VERDICT,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_ERROR,
    .is_link_verdict = true,
    .summary = "A kernel's `__shared__` variables, or a program's `__constant__` ones, pass the GPU's limit.",
    .explanation =
        "A kernel, with all that it calls, may declare 48 KiB of shared memory under CUDA and 64 KiB on most "
        "AMD GPUs. More is to be had only dynamically, with `extern __shared__` and `cudaFuncSetAttribute`. "
        "Under CUDA a file may have 64 KiB of constant memory, whether or not it is used. With `-rdc=true`, all the "
        "files of a program share those 64 KiB, and each has its own copy of a header's `static` or `const` table.",
    .command = "nvcc",
    .flagged = "__global__ void stage(float *v, int at) {\n"
               "    __shared__ float tile[16384];\n"
               "    tile[threadIdx.x] = v[threadIdx.x];\n"
               "    __syncthreads();\n"
               "    v[threadIdx.x] = tile[at];\n"
               "}\n",
    .accepted = "__global__ void stage(float *v, int at) {\n"
                "    extern __shared__ float tile[];\n"
                "    tile[threadIdx.x] = v[threadIdx.x];\n"
                "    __syncthreads();\n"
                "    v[threadIdx.x] = tile[at];\n"
                "}\n",
};

enum { MOST_VARIABLES_NOTED = 3 };

struct total {
    int64_t bytes;
    const struct variable *largest;
    ARRAY(const struct variable *) variables;
};

/* Of two variables of one size, the later in the text counts as larger, since the order of the facts depends on the
 * cache. */
static bool is_larger(const struct facts *facts, const struct variable *one, const struct variable *other) {
    return one->size == other->size ? comes_before(facts, other->place, one->place) : one->size > other->size;
}

static void add_to(struct arena *arena, const struct program *program, struct total *total,
                   const struct variable *variable) {
    total->bytes = variable->size > INT64_MAX - total->bytes ? INT64_MAX : total->bytes + variable->size;
    if (!total->largest || is_larger(program->facts, variable, total->largest)) total->largest = variable;
    array_push(arena, &total->variables, variable);
}

static bool is_static_shared(const struct variable *variable) {
    return variable && variable->specifiers & SPECIFIER_SHARED && variable->size > 0 &&
           variable->form != VARIABLE_EXTERN;
}

static bool may_read(const struct program *program, const struct reference_facts *reference) {
    const struct node *taker = program_node(program, reference->receiver);
    return reference->access != ACCESS_WRITE && reference->access != ACCESS_NONE && !reference->is_unread &&
           !(taker && !taker->function->is_virtual && reference->received_as & taker->function->unread_parameters);
}

/* The optimizer removes a variable that nothing reads. */
static struct total shared_memory_of(struct arena *arena, const struct program *program, const struct node *kernel) {
    struct total total = {0};
    struct map seen = {0};
    ARRAY(const struct node *) queue = {0};
    array_push(arena, &queue, kernel);
    for (size_t next = 0; next < queue.count; next++)
        array_each (use, &queue.items[next]->function->uses) {
            if (!survives_optimization((struct occurrence){program, queue.items[next], .use = use})) continue;
            const struct node *callee = use->kind == USE_CALL ? target_of(queue.items[next], use) : NULL;
            const struct variable *variable =
                use->kind == USE_VARIABLE ? facts_variable(program->facts, use->target) : NULL;
            bool is_read = is_static_shared(variable) && may_read(program, &use->reference);
            if (!(is_read || (callee && is_callable_on_device(callee))) ||
                !map_first_sight(arena, &seen, &use->target, sizeof use->target))
                continue;
            if (callee) array_push(arena, &queue, callee);
            if (is_read) add_to(arena, program, &total, variable);
        }
    return total;
}

static void note_others(struct check *check, struct candidate *finding, const struct total *total) {
    size_t count = 0;
    array_each (variable, &total->variables)
        if (*variable != total->largest && count++ < MOST_VARIABLES_NOTED)
            add_note(check, finding, (*variable)->place, "'%s' has %" PRId64 " bytes", (*variable)->name,
                     (*variable)->size);
}

static const char *share_of_largest(struct check *check, const struct total *total) {
    if (total->variables.count == 1) return arena_format(check->arena, " for '%s'", total->largest->name);
    return arena_format(check->arena, ", %" PRId64 " of them for '%s'", total->largest->size, total->largest->name);
}

static void judge_kernel(struct check *check, const struct node *kernel) {
    struct arena scratch = {0};
    struct total total = shared_memory_of(&scratch, check->device, kernel);
    struct excess excess = excess_over(shared_memory_limit, &check->model->targets, check->targets, total.bytes);
    struct check exceeded = *check;
    exceeded.targets = excess.targets;
    struct candidate *finding =
        !excess.targets || !total.largest
            ? NULL
            : flag(&exceeded, &rule_too_much_static_memory, SEVERITY_ERROR, total.largest->place,
                   "%s has %" PRId64 " bytes of static shared memory%s, and the limit is %d",
                   describe(check->model, kernel), total.bytes, share_of_largest(check, &total), excess.limit);
    advise_at_fault(check, finding, "make it smaller%s",
                    check->build->cuda_arch ? ", or dynamic with extern __shared__" : "");
    note_others(check, finding, &total);
    if (is_instantiation(kernel->function)) add_path_notes(check, finding, kernel, REACH_NAMED);
    arena_release(&scratch);
}

static void judge_constant_memory(struct check *check) {
    struct total total = {0};
    /* A variable that the compiler may drop counts only if device code uses it. */
    struct map used = {0};
    array_each (node, &check->device->nodes)
        array_each (use, &(*node)->function->uses)
            if (use->kind == USE_VARIABLE && is_live(use) && is_reached(*node, REACH_DEVICE))
                map_first_sight(check->arena, &used, &use->target, sizeof use->target);
    array_each (item, &check->device->variables) {
        const struct variable *variable = *item;
        if (variable->specifiers & SPECIFIER_CONSTANT && variable->form == VARIABLE_DEFINED && variable->size > 0 &&
            ((!variable->is_const && (variable->link_name || check->dialect->emits_unused_code)) ||
             map_get(&used, &variable->key, sizeof variable->key)))
            add_to(check->arena, check->device, &total, variable);
    }
    if (total.bytes <= CONSTANT_LIMIT) return;
    struct candidate *finding = flag(check, &rule_too_much_static_memory, SEVERITY_ERROR, total.largest->place,
                                     "this file has %" PRId64 " bytes of constant memory%s, and the limit is %d",
                                     total.bytes, share_of_largest(check, &total), CONSTANT_LIMIT);
    advise_at_fault(check, finding, "make it __device__ instead");
    note_others(check, finding, &total);
}

void check_static_memory(struct check *check) {
    struct check assembled = *check;
    assembled.targets = assembled_targets(check->model);
    if (!assembled.targets || !knows_whole_unit(check->model)) return;
    struct total shared = {0}, constant = {0};
    array_each (variable, &check->device->variables)
        if ((*variable)->size > 0 && (*variable)->specifiers & (SPECIFIER_SHARED | SPECIFIER_CONSTANT))
            add_to(check->arena, check->device, (*variable)->specifiers & SPECIFIER_SHARED ? &shared : &constant,
                   *variable);
    if (constant.bytes > CONSTANT_LIMIT && check->build->cuda_arch) judge_constant_memory(&assembled);
    if (shared.bytes <= LEAST_SHARED_LIMIT) return;
    array_each (node, &check->device->nodes)
        if ((*node)->space == SPACE_KERNEL && is_reached(*node, REACH_DEVICE) && is_emitted_kernel(check->model, *node))
            judge_kernel(&assembled, *node);
}
