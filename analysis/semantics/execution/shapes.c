/* A launch's grid, block and shared memory, and whether the GPU and the kernel allow them. */
#include "analysis/semantics/execution/run.h"

#include "analysis/compilers/toolchain/gpu_limits.h"

/* This is cudaFuncAttributeMaxDynamicSharedMemorySize. */
enum { DYNAMIC_SHARED_ATTRIBUTE = 8 };

struct launch_shape shape_of(const struct launch *launch) {
    struct launch_shape shape = {.shared_bytes = known_value(launch->shared_bytes)};
    for (unsigned axis = 0; axis < AXIS_COUNT; axis++) {
        shape.grid[axis] = known_value(launch->grid[axis]);
        shape.block[axis] = known_value(launch->block[axis]);
    }
    return shape;
}

int64_t thread_count(const int64_t block[AXIS_COUNT]) {
    int64_t count = 1;
    for (unsigned axis = 0; axis < AXIS_COUNT; axis++)
        if (block[axis] == NOT_KNOWN || __builtin_mul_overflow(count, block[axis], &count)) return NOT_KNOWN;
    return count;
}

/* Returns the launch, or else the call by which an outer function gave the value. Its frame is NULL if that value may
 * never get to the launch: a condition between the two, which is not known, may well be there to keep it away. */
static struct run_site source_of(const struct run *run, const struct launch *launch, unsigned origin) {
    struct run_site site = launch->site;
    const struct guard *guard = run->guard;
    for (; site.frame->caller && site.frame->serial > origin; site = site_from(site, site.frame->caller))
        guard = site.frame->guard;
    return guard == run->guard && !run->is_speculative ? site : (struct run_site){0};
}

static bool is_tested(const struct run *run, int64_t value) {
    array_each (tested, &run->tested)
        if (*tested == value || !value) return true;
    return false;
}

static void report(struct run *run, const struct launch *launch, struct launch_fault fault, unsigned origin) {
    struct run_site source = source_of(run, launch, origin);
    if (!source.frame || is_tested(run, fault.value)) return;
    fault.kernel = launch->kernel;
    fault.place = place_of_site(source);
    fault.launch = place_of_site(launch->site);
    fault.shape = shape_of(launch);
    array_push(run->executor->arena, &run->executor->result.launch_faults, fault);
}

/* Returns false if it has reported a fault. */
static bool check_axes(struct run *run, const struct launch *launch, const struct term *const sizes[AXIS_COUNT],
                       const int64_t limits[AXIS_COUNT], enum launch_fault_kind empty,
                       enum launch_fault_kind too_long) {
    for (unsigned axis = 0; axis < AXIS_COUNT; axis++) {
        int64_t size = known_value(sizes[axis]);
        if (size == NOT_KNOWN || (size && size <= limits[axis])) continue;
        report(run, launch,
               (struct launch_fault){size ? too_long : empty, .axis = axis, .value = size, .limit = limits[axis]},
               sizes[axis]->origin);
        return false;
    }
    return true;
}

static bool check_thread_count(struct run *run, const struct launch *launch) {
    struct launch_fault fault = {LAUNCH_TOO_MANY_THREADS, .value = 1, .limit = MOST_THREADS_IN_BLOCK};
    unsigned origin = UINT32_MAX;
    /* A size that is not known is at least 1. */
    for (unsigned axis = 0; axis < AXIS_COUNT; axis++) {
        const struct term *size = launch->block[axis];
        if (!is_constant(size)) continue;
        fault.value *= size->constant;
        if (size->constant > 1 && size->origin < origin) origin = size->origin;
    }
    int64_t bound = most_threads_of(run->executor, launch->kernel);
    if (fault.value <= fault.limit) {
        fault.kind = LAUNCH_PAST_BOUNDS;
        fault.limit = bound;
    }
    if (fault.value > fault.limit) report(run, launch, fault, origin);
    return fault.value <= fault.limit;
}

/* The attribute stays set for the whole process, so any function that can name the kernel may have set it. */
static bool may_have_attribute(const struct run *run, const struct launch *launch) {
    const struct executor *executor = run->executor;
    if (!launch->kernel) return true;
    bool is_taken = map_get(&executor->taken_addresses, &launch->kernel->function->key, sizeof(fact_key)) != NULL;
    return is_taken && (executor->sets_attributes || !launch->is_by_address);
}

static void check_shared_bytes(struct run *run, const struct launch *launch) {
    struct target target = run->executor->programs[PASS_DEVICE]->target;
    struct launch_fault fault = {LAUNCH_SHARED_PAST_GPU, .value = known_value(launch->shared_bytes),
                                 .limit = dynamic_shared_limit(target)};
    const struct term *address = launch->kernel ? address_of_global(run, launch->kernel->function->key) : NULL;
    const struct object *kernel = address ? address->object : NULL;
    if (fault.value <= fault.limit && target.build->language == LANGUAGE_CUDA) {
        if (kernel && kernel->attribute && is_constant(kernel->attribute) && kernel->clobbers == run->clobbers)
            fault = (struct launch_fault){LAUNCH_SHARED_PAST_ATTRIBUTE, .cause = place_of_site(kernel->attribute_site),
                                          .value = fault.value, .limit = kernel->attribute->constant};
        else if (!may_have_attribute(run, launch))
            fault =
                (struct launch_fault){LAUNCH_SHARED_PAST_DEFAULT, .value = fault.value, .limit = LEAST_SHARED_LIMIT};
    }
    if (fault.value > fault.limit) report(run, launch, fault, launch->shared_bytes->origin);
}

void set_kernel_attribute(struct run *run, const struct library_call *call) {
    const struct term *kernel = argument_for(call, IS_KERNEL), *attribute = argument_for(call, IS_FLAGS);
    if (!kernel || !kernel->object || !kernel->object->kernel || !attribute || !is_constant(attribute)) {
        run->clobbers++;
    } else if (attribute->constant == DYNAMIC_SHARED_ATTRIBUTE) {
        kernel->object->attribute = run->guard == run->frame->guard ? argument_for(call, IS_BYTE_COUNT) : NULL;
        kernel->object->attribute_site = call->site;
        kernel->object->clobbers = run->clobbers;
    }
}

static bool check_shape(struct run *run, const struct launch *launch) {
    struct launch_limits limits = launch_limits_of(build_of(run));
    if (!check_axes(run, launch, launch->block, limits.block, LAUNCH_EMPTY_BLOCK, LAUNCH_BLOCK_TOO_LONG) ||
        !check_thread_count(run, launch) ||
        !check_axes(run, launch, launch->grid, limits.grid, LAUNCH_EMPTY_GRID, LAUNCH_GRID_TOO_LONG))
        return false;
    check_shared_bytes(run, launch);
    return true;
}

static bool is_bounded_by(const struct term *condition, const struct term *number) {
    bool is_negated = is_operation(condition, OP_NOT);
    if (is_negated) condition = condition->a;
    if (condition->kind != TERM_OPERATION || unconverted(condition->a) != number) return false;
    enum opcode test = condition->opcode;
    return is_negated ? test == OP_NOT_EQUAL || test == OP_GREATER || test == OP_GREATER_EQUAL || test == OP_CONVERT
                      : test == OP_EQUAL || test == OP_LESS || test == OP_LESS_EQUAL;
}

/* A kernel's run supposes values for an argument that is not known. These traits say which it may not suppose. */
static unsigned limits_on(const struct run *run, const struct launch *launch, const struct term *argument) {
    const struct term *number = unconverted(argument);
    bool is_limited = false;
    for (unsigned axis = 0; axis < AXIS_COUNT; axis++)
        is_limited |=
            are_same(unconverted(launch->grid[axis]), number) || are_same(unconverted(launch->block[axis]), number);
    for (const struct guard *guard = run->guard; guard; guard = guard->outer)
        is_limited |= is_bounded_by(guard->condition, number);
    return (is_limited ? BY_LIMITED : 0) | (number->kind == TERM_UNKNOWN ? number->traits & BY_MULTIPLE : BY_MULTIPLE);
}

/* Keeps the launch's constants, for a run of its kernel. */
static void keep_launch(struct run *run, const struct launch *launch) {
    struct executor *executor = run->executor;
    struct known_launch known = {launch->site.operation,
                                 launch->kernel,
                                 shape_of(launch),
                                 .argument_count = launch->argument_count,
                                 .launch = place_of_site(launch->site),
                                 .has_default_limit =
                                     build_of(run)->language == LANGUAGE_CUDA && !may_have_attribute(run, launch)};
    if (is_constant(launch->shared_bytes))
        known.shared_bytes_origin = place_of_site(source_of(run, launch, launch->shared_bytes->origin));
    known.arguments = (const struct term **)arena_alloc(&executor->scratch, launch->argument_count * sizeof(void *));
    for (size_t index = 0; index < launch->argument_count; index++) {
        const struct term *argument = launch->arguments[index];
        if (!argument || (!is_constant(argument) && !is_integer(argument->type))) continue;
        const struct term *kept =
            is_constant(argument) ? constant_term(&executor->scratch, argument->type, argument->constant, 0)
                                  : unknown_term(&executor->scratch, argument->type, limits_on(run, launch, argument));
        known.arguments[index] = kept;
        known.known_count += is_constant(kept) ? 2 : kept->traits != BY_ARGUMENT;
    }
    known.known_count += (known.shape.shared_bytes != NOT_KNOWN) + (known.shape.grid[0] != NOT_KNOWN) +
                         (thread_count(known.shape.block) != NOT_KNOWN);
    array_push(&executor->scratch, &executor->launches, known);
}

static void read_dimensions(struct run *run, const struct term *object, const struct term *sizes[AXIS_COUNT]) {
    for (unsigned axis = 0; axis < AXIS_COUNT; axis++)
        sizes[axis] = read_cell(run, member_of(run, object, dimension_key(axis), false), SCALAR_U32);
}

static void start_launch(struct run *run, struct launch *launch, const struct term *kernel) {
    struct executor *executor = run->executor;
    launch->kernel = kernel && kernel->object ? kernel->object->kernel : NULL;
    struct place place = place_of_site(launch->site);
    if (place.file == executor->subject)
        array_push(executor->arena, &executor->result.launches,
                   (struct launch_sighting){place, shape_of(launch), .is_root = !run->frame->caller});
    if (!run->is_vague && check_shape(run, launch) && !run->is_speculative && can_be_run(launch->kernel) &&
        facts_of_callee(executor, launch->kernel)->concerns_gpu)
        keep_launch(run, launch);
    queue_launch(run, launch);
}

void execute_launch(struct run *run, const struct operation *operation, const struct term **arguments) {
    enum { GRID, BLOCK, SHARED_BYTES, STREAM, PART_COUNT };
    const struct operation *configuration = operation_at(run->frame->body, operation->b);
    if (configuration->argument_count != PART_COUNT) return;
    const struct operation *parts = configuration - PART_COUNT;
    struct launch launch = {site_in(run, operation), .shared_bytes = operand(run, parts[SHARED_BYTES].a),
                            .stream = &parts[STREAM], .arguments = arguments,
                            .argument_count = operation->argument_count};
    read_dimensions(run, operand(run, parts[GRID].a), launch.grid);
    read_dimensions(run, operand(run, parts[BLOCK].a), launch.block);
    start_launch(run, &launch, operation->key ? address_of_global(run, operation->key) : operand(run, operation->a));
}

/* Each element of the array points to one argument. Only numbers and pointers are taken, since types are not known. */
static void read_argument_array(struct run *run, struct launch *launch, const struct term *array) {
    enum { MOST_ARGUMENTS = 32 };
    launch->argument_count = INPUT_FIRST_PARAMETER + MOST_ARGUMENTS;
    launch->arguments = (const struct term **)arena_alloc(run->arena, launch->argument_count * sizeof(void *));
    for (const struct cell *cell = array && array->object ? array->object->cells : NULL; cell; cell = cell->next) {
        int64_t index = cell->offset / (int64_t)sizeof(void *);
        if (index < 0 || index >= MOST_ARGUMENTS || !cell->newest || !are_same(array, start_of(run, array->object)))
            continue;
        const struct term *offset = constant_term(run->arena, SCALAR_I64, cell->offset, UINT32_MAX);
        launch->arguments[INPUT_FIRST_PARAMETER + index] =
            scalar_at(run, read_cell(run, moved_by(run, array, offset), SCALAR_POINTER));
    }
}

void execute_launch_call(struct run *run, const struct library_call *call) {
    const struct term *grid = argument_for(call, IS_GRID), *block = argument_for(call, IS_BLOCK);
    struct launch launch = {call->site, .shared_bytes = argument_for(call, IS_BYTE_COUNT),
                            .stream = operation_for(call, IS_STREAM), .is_by_address = true};
    if (!grid || !block || !launch.shared_bytes || !launch.stream) return;
    read_dimensions(run, grid, launch.grid);
    read_dimensions(run, block, launch.block);
    read_argument_array(run, &launch, argument_for(call, IS_ARGUMENT_ARRAY));
    start_launch(run, &launch, argument_for(call, IS_KERNEL));
}

static const struct term *configured(struct run *run, const struct term *configuration, const char *member) {
    return member_of(run, configuration, key_of_member("cudaLaunchConfig_st", member), false);
}

/* The configuration stands in for the stream's argument, and so the stream is not known. */
void execute_configured_launch(struct run *run, const struct library_call *call) {
    const struct term *configuration = argument_for(call, IS_CONFIGURATION);
    if (!configuration) return;
    struct launch launch = {call->site, .stream = operation_for(call, IS_CONFIGURATION), .is_by_address = true,
                            .shared_bytes =
                                read_cell(run, configured(run, configuration, "dynamicSmemBytes"), SCALAR_U64)};
    read_dimensions(run, configured(run, configuration, "gridDim"), launch.grid);
    read_dimensions(run, configured(run, configuration, "blockDim"), launch.block);
    start_launch(run, &launch, argument_for(call, IS_KERNEL));
}
