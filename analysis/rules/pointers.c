/* Memory and code that are used from the side that they are not on. */
#include "analysis/rules/families.h"

#include "analysis/libraries/names.h"
#include "analysis/model/memory_wording.h"

const struct rule rule_host_memory_in_device_code = {
    .name = "host-memory-in-device-code",
    .kind = RULE_HAZARD,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_WARNING,
    .summary = "The device reads or writes the host's memory.",
    .explanation =
        "The stack, globals, literals, `malloc`, `new` and the standard containers are in the host's memory, and a "
        "kernel fails with an illegal address when it uses them. The pointer may get there as an argument, a member or "
        "a capture, or through Thrust, cuBLAS or a Kokkos `View`. Give the device a copy from `cudaMalloc`, or "
        "allocate "
        "with `cudaMallocManaged`. Where the GPU can read host memory, set `gpuReadsHostMemory`.",
    .command = "nvcc",
    .flagged = "__global__ void clear(float *cells) { cells[threadIdx.x] = 0; }\n"
               "void run() { float cells[32]; clear<<<1, 32>>>(cells); }\n",
    .accepted = "__global__ void clear(float *cells) { cells[threadIdx.x] = 0; }\n"
                "void run() { float *cells; cudaMalloc(&cells, 128); clear<<<1, 32>>>(cells); }\n",
};

const struct rule rule_device_memory_in_host_code = {
    .name = "device-memory-in-host-code",
    .kind = RULE_HAZARD,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_WARNING,
    .summary = "The host reads or writes device memory.",
    .explanation = "The process dies of a segmentation fault, whether its own code does it, the C library, a standard "
                   "algorithm, or Thrust when it has raw pointers and no policy. Copy the data with `cudaMemcpy`, or "
                   "allocate with `cudaMallocManaged`. To compute an address in it is fine.",
    .command = "nvcc",
    .flagged = "int first() { int *sum; cudaMalloc(&sum, 4); return sum[0]; }\n",
    .accepted = "int first() { int *sum; cudaMallocManaged(&sum, 4); return sum[0]; }\n",
};

const struct rule rule_wrong_side_argument = {
    .name = "wrong-side-argument",
    .kind = RULE_HAZARD,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_WARNING,
    .summary = "A runtime call that needs device memory, or a device variable, is given the host's.",
    .explanation =
        "The call returns an error and does nothing. That holds for `cudaMemset`, for the end of a copy that "
        "its kind calls the device's, and for a symbol that is given as `&variable`, as a string or as a host "
        "variable. Device memory at the end that the kind calls the host's works, and is not reported.",
    .command = "nvcc",
    .flagged = "void fetch(int *from) { int to; cudaMemcpy(&to, from, 4, cudaMemcpyHostToDevice); }\n",
    .accepted = "void fetch(int *from) { int to; cudaMemcpy(&to, from, 4, cudaMemcpyDeviceToHost); }\n",
};

const struct rule rule_wrong_deallocator = {
    .name = "wrong-deallocator",
    .kind = RULE_HAZARD,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_WARNING,
    .summary = "Memory is freed by a function that did not allocate its kind.",
    .explanation = "`free` and `delete` crash on the runtime's memory. `cudaFree` takes device and managed memory, and "
                   "`cudaFreeHost` pinned memory: given any other, they return an error and free nothing.",
    .command = "nvcc",
    .flagged = "void run() { int *pinned; cudaMallocHost(&pinned, 4); cudaFree(pinned); }\n",
    .accepted = "void run() { int *pinned; cudaMallocHost(&pinned, 4); cudaFreeHost(pinned); }\n",
};

const struct rule rule_host_function_pointer = {
    .name = "host-function-pointer",
    .kind = RULE_HAZARD,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_WARNING,
    .summary = "The device calls a function through an address that the host took.",
    .explanation = "Even a host-device function has another address on each side. Pass a functor or a lambda, or take "
                   "the address in device code or in the initializer of a `__device__` variable.",
    .command = "nvcc",
    .flagged = "__host__ __device__ int next(int v) { return v + 1; }\n"
               "__global__ void apply(int (*step)(int), int *v) { *v = step(*v); }\n"
               "void run(int *v) { apply<<<1, 1>>>(next, v); }\n",
    .accepted = "struct Next { __device__ int operator()(int v) const { return v + 1; } };\n"
                "__global__ void apply(Next step, int *v) { *v = step(*v); }\n"
                "void run(int *v) { apply<<<1, 1>>>(Next{}, v); }\n",
};

const struct rule rule_polymorphic_kernel_argument = {
    .name = "polymorphic-kernel-argument",
    .kind = RULE_HAZARD,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_WARNING,
    .summary = "The device uses the virtual table of an object that the host built.",
    .explanation =
        "The object points to the host's virtual table, whether it is passed by value, copied with "
        "`cudaMemcpy` or in managed memory. A virtual call then fails, and so does the use of a virtual base. "
        "Pass its data, and construct it on the device.",
    .command = "nvcc",
    .flagged = "struct Shape { __host__ __device__ virtual int sides() const { return 0; } };\n"
               "__device__ int sides_of(const Shape &shape) { return shape.sides(); }\n"
               "__global__ void count(Shape shape, int *out) { *out = sides_of(shape); }\n"
               "void run(int *out) { count<<<1, 1>>>(Shape{}, out); }\n",
    .accepted = "struct Shape { __host__ __device__ virtual int sides() const { return 0; } };\n"
                "__device__ int sides_of(const Shape &shape) { return shape.sides(); }\n"
                "__global__ void count(int *out) { *out = sides_of(Shape{}); }\n"
                "void run(int *out) { count<<<1, 1>>>(out); }\n",
};

static const struct rule *rule_for(const struct memory_fault *fault) {
    switch (fault->need.kind) {
    case NEED_HOST_ACCESS: return &rule_device_memory_in_host_code;
    case NEED_DEVICE_ACCESS:
        return fault->need.reference.file ? &rule_host_reference_argument : &rule_host_memory_in_device_code;
    case NEED_DEVICE_CODE:
        return fault->memory.source == SOURCE_FUNCTION ? &rule_host_function_pointer
                                                       : &rule_polymorphic_kernel_argument;
    case NEED_DEVICE_ARGUMENT:
    case NEED_DEVICE_SYMBOL: return &rule_wrong_side_argument;
    default: return &rule_wrong_deallocator;
    }
}

/* `'cells' points to`, with the words that lead to the memory. */
static const char *subject_of(struct check *check, const struct memory_fault *fault) {
    const char *text = quoted_source(check->model, fault->place);
    if (fault->form == AT_CALL) return "a global pointer leads to";
    if (fault->form == AT_HOLDER)
        return arena_format(check->arena, "%s holds a pointer to",
                            fault->callee && fault->callee->lambda ? "this lambda"
                            : text                                 ? text
                                                                   : "this argument");
    bool is_object = fault->form == AT_ACCESS || fault->is_bound;
    return arena_format(check->arena, "%s %s", text ? text : "this", is_object ? "is in" : "points to");
}

static const char *verb_of(const struct need *need) {
    if (need->library) return need->touch == TOUCH_WRITE ? "writes to" : "uses";
    return need->touch == TOUCH_WRITE ? "writes to" : "reads";
}

/* The function that the user called, if the one that does it is a library's. */
static const char *actor_of(struct check *check, const struct memory_fault *fault) {
    if (!fault->need.node->is_users && fault->callee) return quoted(check->model, fault->callee);
    if (fault->need.library)
        return arena_format(check->arena, "'%s'", public_name(check->model, fault->need.library->name));
    return fault->need.node->space == SPACE_KERNEL ? describe(check->model, fault->need.node)
                                                   : quoted(check->model, fault->need.node);
}

static const char *virtual_table_message(struct check *check, const struct memory_fault *fault) {
    const char *text = quoted_source(check->model, fault->place);
    return arena_format(
        check->arena, "%s %s that the host built, so its virtual table is the host's, and %s fails at %s",
        text ? text : "this", fault->form == AT_COPY ? "is copied from an object" : "leads to an object",
        actor_of(check, fault), fault->need.touch == TOUCH_CALL ? "a virtual call" : "its virtual base");
}

static const char *symbol_message(struct check *check, const struct memory_fault *fault) {
    enum memory_source source = fault->memory.source;
    return arena_format(check->arena, "%s needs a device variable, and fails on %s", actor_of(check, fault),
                        source == SOURCE_LITERAL     ? "a string"
                        : source == SOURCE_TEMPORARY ? "a pointer, which it takes for the variable"
                                                     : "one of the host's");
}

static const char *message_for(struct check *check, const struct memory_fault *fault) {
    const struct need *need = &fault->need;
    if (fault->memory.source == SOURCE_VIRTUAL_TABLE) return virtual_table_message(check, fault);
    if (need->kind == NEED_DEVICE_SYMBOL) return symbol_message(check, fault);
    const char *actor = actor_of(check, fault), *ending = NULL;
    if (need->kind == NEED_HOST_ACCESS || need->kind == NEED_DEVICE_ACCESS)
        ending = arena_format(check->arena, "%s %s it on the %s", actor, verb_of(need),
                              need->kind == NEED_HOST_ACCESS ? "host" : "device");
    else if (need->kind == NEED_DEVICE_CODE)
        ending = arena_format(check->arena, "%s calls it on the device", actor);
    else if (need->kind == NEED_DEVICE_ARGUMENT)
        ending = arena_format(check->arena, "%s fails, since %s device memory there", actor,
                              need->is_end_of_copy ? "its kind names" : "it needs");
    else
        ending = arena_format(check->arena, "%s cannot free that", need->library ? actor : "'delete'");
    return arena_format(check->arena, "%s %s, and %s", subject_of(check, fault),
                        memory_words(check->model, &fault->memory), ending);
}

static const char *deallocator_for(struct check *check, const struct memory *memory) {
    if (memory->source == SOURCE_NEW) return "use delete";
    if (memory->source != SOURCE_CALL) return "leave out the call";
    if (memory->kind == MEMORY_HOST || memory->kind == MEMORY_REGISTERED) return "use free";
    return arena_format(check->arena, "use %s",
                        runtime_name(check->model, memory->kind == MEMORY_PINNED ? "FreeHost" : "Free"));
}

static const char *way_out(struct check *check, const struct memory_fault *fault) {
    const struct model *model = check->model;
    const char *copy = quoted_source(model, fault->device_copy);
    bool is_thrusts = fault->need.library && fault->need.library->library & LIBRARY_MAY_OWN_RESOURCES &&
                      !(fault->need.library->library & LIBRARY_STANDARD);
    switch (fault->need.kind) {
    case NEED_HOST_ACCESS:
        if (fault->need.is_scalar) return "pass a host scalar, or set the handle's pointer mode to the device";
        if (is_thrusts) return "pass thrust::device as the first argument";
        return fault->memory.source == SOURCE_CONTAINER
                   ? "copy it to the host first"
                   : arena_format(check->arena, "copy it with %s, or allocate it with %s",
                                  runtime_name(model, "Memcpy"), runtime_name(model, "MallocManaged"));
    case NEED_DEVICE_ACCESS:
        if (fault->need.reference.file) return "take the kernel's parameter by value";
        if (copy && is_in_scope(model, fault->device_copy, fault->place))
            return arena_format(check->arena, "pass its copy %s", copy);
        if (fault->memory.source == SOURCE_CONTAINER) return "copy it to the device first";
        return arena_format(check->arena, "give the device a copy, or allocate it with %s",
                            runtime_name(model, "MallocManaged"));
    case NEED_DEVICE_CODE:
        return fault->memory.source == SOURCE_FUNCTION ? "pass a functor, or take the address in device code"
                                                       : "construct the object on the device";
    case NEED_DEVICE_ARGUMENT:
        if (fault->need.is_end_of_copy)
            return arena_format(check->arena, "check the order of the pointers, or use %s",
                                runtime_name(model, "MemcpyDefault"));
        return "pass device memory";
    case NEED_DEVICE_SYMBOL: return "name the variable itself, with no & or quotes";
    default: return deallocator_for(check, &fault->memory);
    }
}

static bool assumes_separate_memory(const struct memory_fault *fault) {
    return fault->need.kind == NEED_DEVICE_ACCESS || fault->need.kind == NEED_DEVICE_ARGUMENT;
}

static void judge_fault(struct check *check, const struct memory_fault *fault) {
    if (!is_trustworthy(check->model, fault->node) || !is_trustworthy(check->model, fault->need.node) ||
        (check->build->device_reads_host_memory && assumes_separate_memory(fault)))
        return;
    const struct rule *rule = rule_for(fault);
    struct place place = rule == &rule_host_reference_argument && is_users(check->model, fault->need.reference)
                             ? fault->need.reference
                             : fault->place;
    if (rule == &rule_polymorphic_kernel_argument && fault->callee)
        claim(check, fault_of(FAULT_VIRTUAL_TABLE, fault->callee->function->key));
    struct memory_fault shown = *fault;
    if (!same_start(place, fault->place)) shown.form = AT_ACCESS;
    shown.place = place;
    struct candidate *finding = flag(check, rule, SEVERITY_WARNING, place, "%s", message_for(check, &shown));
    advise_caller(check, finding, "%s", way_out(check, fault));
    if (!place_contains(place, fault->memory.place))
        add_note(check, finding, fault->memory.place,
                 fault->memory.source == SOURCE_VIRTUAL_TABLE ? "the object is built here" : "it comes from here");
    if (!same_start(place, fault->need.place))
        add_note(check, finding, fault->need.place, "it is %s here",
                 fault->need.kind >= NEED_HEAP_BLOCK ? "freed"
                 : fault->need.touch == TOUCH_CALL   ? "called"
                                                     : "used");
    if (fault->need.kind == NEED_DEVICE_ACCESS)
        offer_fix(check, finding,
                  (struct offer){OFFER_DEVICE_COPY, .place = fault->place, .variable = fault->device_copy});
}

void check_pointers(struct check *check) {
    struct place last = {0};
    array_each (fault, &check->model->memory.faults) {
        /* An object that the device cannot read has a virtual table that it cannot use, too. */
        if (fault->need.kind != NEED_DEVICE_CODE || !same_start(last, fault->place) ||
            check->build->device_reads_host_memory)
            judge_fault(check, fault);
        last = fault->place;
    }
}
