/* Memory and code that are used from the side that they are not on. */
#include "analysis/diagnostics/rules/families.h"

#include "analysis/compilers/libraries/names.h"
#include "analysis/diagnostics/rules/pointers.h"
#include "analysis/diagnostics/wording/faults.h"
#include "analysis/diagnostics/wording/memory.h"

const struct rule rule_host_memory_in_device_code = {
    .name = "host-memory-in-device-code",
    .kind = RULE_HAZARD,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_WARNING,
    .summary = "The device reads or writes the host's memory.",
    .explanation =
        "The stack, globals, literals, `malloc`, `new` and the standard containers are in the host's memory, and a "
        "kernel fails with an illegal address when it uses them. The pointer may get there as an argument, a member or "
        "a capture, or through a library such as cuBLAS, a CPU tensor or a Kokkos `View`. Give the device a copy "
        "from `cudaMalloc`, or allocate with `cudaMallocManaged`. Where the GPU can read host memory, set "
        "`gpuReadsHostMemory`.",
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

const struct rule *rule_for_fault(const struct memory_fault *fault) {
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

static const char *origin_note(const struct model *model, const struct memory_fault *fault) {
    if (fault->stores && !depends_on_other_files(fault->stores))
        return stores_note(model->arena, fault->stores->named->name);
    return fault->memory.source == SOURCE_VIRTUAL_TABLE ? "the object is built here" : "it comes from here";
}

static void judge_fault(struct check *check, const struct memory_fault *fault) {
    if (!is_trustworthy(check->model, fault->node) || !is_trustworthy(check->model, fault->need.node) ||
        !can_fail(check->build, fault->need.kind))
        return;
    const struct rule *rule = rule_for_fault(fault);
    struct place place = rule == &rule_host_reference_argument && is_users(check->model, fault->need.reference)
                             ? fault->need.reference
                             : fault->place;
    if (rule == &rule_polymorphic_kernel_argument && fault->callee)
        claim(check, fault_of(FAULT_VIRTUAL_TABLE, fault->callee->function->key));
    struct memory_fault shown = *fault;
    if (!same_start(place, fault->place)) shown.form = AT_ACCESS;
    shown.place = place;
    struct candidate *finding =
        flag_in(check, rule, SEVERITY_WARNING, fault->node, place, "%s", fault_message(check->model, &shown));
    advise(check, finding, place, "%s", fault_advice(check->model, fault));
    if (!place_contains(place, fault->memory.place))
        add_note(check, finding, fault->memory.place, "%s", origin_note(check->model, fault));
    if (fault->caller.file && fault->form != AT_RETURN)
        add_note(check, finding, fault->caller, "the object is passed here");
    if (!same_start(place, fault->need.place))
        add_note(check, finding, fault->need.place, "it is %s here",
                 fault->need.kind >= NEED_HEAP_BLOCK ? "freed"
                 : fault->need.touch == TOUCH_CALL   ? "called"
                                                     : "used");
    if (fault->need.kind == NEED_DEVICE_ACCESS && is_users(check->model, place))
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
