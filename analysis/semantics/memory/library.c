/* Calls to the functions that libraries/memory_table.c gives letters. */
#include "analysis/semantics/memory/library.h"

#include "analysis/compilers/libraries/names.h"

/* cuBLAS, cuSPARSE and their twins number their pointer modes alike. */
enum { POINTER_MODE_HOST, POINTER_MODE_DEVICE };

struct lettered_argument {
    const struct operation *operation;
    enum argument_letter letter;
};

struct library_call {
    struct frame *frame;
    const struct call *call;
    enum memory_role role;
    ARRAY(struct lettered_argument) arguments; /* those that are not left alone */
};

/* Returns NULL if no argument has that letter. */
static const struct operation *argument_with(const struct library_call *call, enum argument_letter letter) {
    array_each (argument, &call->arguments)
        if (argument->letter == letter) return argument->operation;
    return NULL;
}

/* The driver takes an address on the device as an integer. */
static struct pointer address_in(const struct library_call *call, const struct operation *argument) {
    bool is_integer = argument->a && operation_at(call->frame->body, argument->a)->type == SCALAR_U64;
    return is_integer ? call->frame->values[argument->a] : first_operand(call->frame, argument);
}

static struct pointer address_with(const struct library_call *call, enum argument_letter letter) {
    const struct operation *argument = argument_with(call, letter);
    return argument ? address_in(call, argument) : (struct pointer){0};
}

/* Returns -1 unless an argument has that letter, and is a constant. */
static int64_t constant_with(const struct library_call *call, enum argument_letter letter) {
    const struct operation *argument = argument_with(call, letter);
    const struct operation *value = argument && argument->a ? operation_at(call->frame->body, argument->a) : NULL;
    return value && value->opcode == OP_CONSTANT ? value->constant : -1;
}

static void ask_of(const struct library_call *call, struct pointer pointer, struct need need, struct fault_site site) {
    struct frame *frame = call->frame;
    need.place = site.place =
        place_of_operation(frame, site.argument->place.file ? site.argument : call->call->operation);
    need.node = frame->node;
    need.library = call->call->callee->function;
    require(frame, pointer, need, site);
}

static void ask(const struct library_call *call, const struct operation *argument, struct need need) {
    ask_of(call, address_in(call, argument), need, (struct fault_site){AT_POINTER, .argument = argument});
}

/* Asks that the device can use what the pointer at that address points to. */
static void ask_of_held(const struct library_call *call, const struct operation *argument, struct pointer address) {
    ask_of(call, load(call->frame, address), (struct need){.kind = NEED_DEVICE_ACCESS},
           (struct fault_site){AT_HOLDER, .argument = argument});
}

static void touch_by_caller(const struct library_call *call, const struct operation *argument, enum touch touch) {
    ask(call, argument,
        (struct need){call->frame->pass == PASS_HOST ? NEED_HOST_ACCESS : NEED_DEVICE_ACCESS, .touch = touch});
}

static struct pointer allocate(const struct library_call *call, enum memory_kind kind) {
    return new_object(call->frame,
                      (struct memory){kind, SOURCE_CALL, place_of_operation(call->frame, call->call->operation),
                                      .name = call->call->callee->function->name});
}

static void allocate_into(const struct library_call *call, const struct operation *argument, enum memory_kind kind) {
    touch_by_caller(call, argument, TOUCH_WRITE);
    if (!argument->slots.count) follow_as_address(first_operand(call->frame, argument));
    store(call->frame, first_operand(call->frame, argument), allocate(call, kind));
}

/* With unified addressing, the runtime takes any memory at the end that a copy's kind calls the host's. */
static void ask_of_copy(const struct library_call *call, const struct operation *argument, enum touch touch) {
    int64_t kind = constant_with(call, COPY_KIND);
    if (kind == (touch == TOUCH_WRITE ? HOST_TO_DEVICE : DEVICE_TO_HOST) || kind == DEVICE_TO_DEVICE)
        ask(call, argument, (struct need){NEED_DEVICE_ARGUMENT, touch, .is_end_of_copy = true});
}

/* A handle is taken to hold a pointer to memory of the side that its pointer mode names. So the mode is followed
 * through branches and calls as any pointer is, and is forgotten when unknown code is given the handle. */
static void make_handle(const struct library_call *call, const struct operation *argument, enum memory_kind mode) {
    struct pointer handle = allocate(call, MEMORY_UNKNOWN);
    store(call->frame, handle, allocate(call, mode));
    store(call->frame, first_operand(call->frame, argument), handle);
}

/* A program that sets the mode also restores it, often in a destructor or by another name of the handle. So the new
 * mode is local to this function, and lasts only until unknown code runs. */
static void set_pointer_mode(const struct library_call *call) {
    int64_t mode = constant_with(call, POINTER_MODE);
    struct memory side = {mode == POINTER_MODE_HOST     ? MEMORY_HOST
                          : mode == POINTER_MODE_DEVICE ? MEMORY_DEVICE
                                                        : MEMORY_UNKNOWN,
                          .source = SOURCE_LOCAL};
    struct pointer handle = address_with(call, HANDLE);
    /* One input stands for all the handles in an array. */
    if (handle.object && handle.object->parent && handle.object->parent->is_array) side.kind = MEMORY_UNKNOWN;
    expose(call->frame, handle);
    store(call->frame, handle, new_object(call->frame, side));
}

static enum memory_kind pointer_mode(const struct library_call *call) {
    struct pointer handle = address_with(call, HANDLE);
    /* A handle of a complete type seems to hold no pointer, so unknown code leaves its mode in place. */
    if (!handle.object || (!argument_with(call, HANDLE)->is_untyped && handle.object->has_escaped))
        return MEMORY_UNKNOWN;
    const struct object *mode = load(call->frame, handle).object;
    return mode ? mode->memory.kind : MEMORY_UNKNOWN;
}

static void ask_by_mode(const struct library_call *call, const struct operation *argument,
                        enum argument_letter letter) {
    enum memory_kind mode = pointer_mode(call);
    if (mode == MEMORY_DEVICE || (mode == MEMORY_HOST && letter != SUM_BY_MODE))
        ask(call, argument,
            (struct need){mode == MEMORY_HOST ? NEED_HOST_ACCESS : NEED_DEVICE_ACCESS,
                          letter == SCALAR_BY_MODE ? TOUCH_READ : TOUCH_WRITE, .is_scalar = letter != OUTPUT_BY_MODE});
}

static void launch_with_arguments(const struct library_call *call) {
    const struct operation *first = argument_with(call, KERNEL_ARGUMENT);
    if (first) launch_with_list(call->frame, call->call, address_with(call, KERNEL), first);
}

/* The code of a module's kernel cannot be seen, so like a library's it is taken to use each pointer that it gets. */
static void launch_loaded_kernel(const struct library_call *call, const struct operation *handle) {
    const struct operation *array = argument_with(call, ARGUMENT_ARRAY);
    struct pointer kernel = address_in(call, handle);
    bool is_seen = kernel.object && kernel.object->memory.source == SOURCE_FUNCTION;
    for (int index = 0; array && !is_seen && index < MOST_ARRAY_ARGUMENTS; index++)
        ask_of_held(call, array, load(call->frame, at_element(address_in(call, array), index)));
    if (array) launch_with_array(call->frame, call->call, is_seen ? kernel : (struct pointer){0}, array);
}

static enum memory_kind memory_of_symbol(const struct library_call *call) {
    const struct operation *argument = argument_with(call, DEVICE_SYMBOL);
    const struct object *symbol = argument ? first_operand(call->frame, argument).object : NULL;
    return symbol && symbol->memory.source == SOURCE_GLOBAL && !symbol->memory.kind ? MEMORY_DEVICE : MEMORY_UNKNOWN;
}

static void follow_runtime_letter(const struct library_call *call, const struct operation *argument,
                                  enum argument_letter letter) {
    struct pointer pointer = address_in(call, argument);
    switch (letter) {
    case POINTERS_USED_BY_KERNEL:
        ask(call, argument, (struct need){.kind = NEED_DEVICE_ACCESS});
        if (pointer.object && pointer.object->memory.kind != MEMORY_HOST)
            ask_of_held(call, argument, at_any_element(pointer));
        break;
    case SCRATCH_OR_QUERY:
    case USED_BY_KERNEL: ask(call, argument, (struct need){.kind = NEED_DEVICE_ACCESS}); break;
    case KNOWN_AS_DEVICES: ask(call, argument, (struct need){.kind = NEED_DEVICE_ARGUMENT}); break;
    case COPY_TARGET: ask_of_copy(call, argument, TOUCH_WRITE); break;
    case COPY_SOURCE: ask_of_copy(call, argument, TOUCH_READ); break;
    case DEVICE_SYMBOL: ask(call, argument, (struct need){.kind = NEED_DEVICE_SYMBOL}); break;
    case SCALAR_BY_MODE:
    case SUM_BY_MODE:
    case OUTPUT_BY_MODE: ask_by_mode(call, argument, letter); break;
    case POINTER_MODE: set_pointer_mode(call); break;
    case KERNEL:
        if (argument_with(call, ARGUMENT_ARRAY))
            launch_with_array(call->frame, call->call, pointer, argument_with(call, ARGUMENT_ARRAY));
        launch_with_arguments(call);
        break;
    case LOADED_KERNEL: launch_loaded_kernel(call, argument); break;
    case GETS_KERNEL: store(call->frame, pointer, first_operand(call->frame, argument + 1)); break;
    case GETS_SYMBOLS_MEMORY: allocate_into(call, argument, memory_of_symbol(call)); break;
    case GETS_HOST_MEMORY: allocate_into(call, argument, MEMORY_HOST); break;
    case GETS_MANAGED_MEMORY: allocate_into(call, argument, MEMORY_MANAGED); break;
    case GETS_PINNED_MEMORY: allocate_into(call, argument, MEMORY_PINNED); break;
    case GETS_HANDLE_FOR_HOST: make_handle(call, argument, MEMORY_HOST); break;
    case GETS_HANDLE_FOR_DEVICE: make_handle(call, argument, MEMORY_DEVICE); break;
    case FREED_FROM_HEAP: ask(call, argument, (struct need){.kind = NEED_HEAP_BLOCK}); break;
    case FREED_FROM_DEVICE: ask(call, argument, (struct need){.kind = NEED_DEVICE_BLOCK}); break;
    case FREED_FROM_PINNED: ask(call, argument, (struct need){.kind = NEED_PINNED_BLOCK}); break;
    case FREED_BY_RUNTIME: ask(call, argument, (struct need){.kind = NEED_RUNTIME_BLOCK}); break;
    case MADE_ACCESSIBLE: register_memory(call->frame, pointer); break;
    case ASKED_ABOUT:
        if (pointer.object) pointer.object->is_asked_about = true;
        break;
    default: break;
    }
}

static void follow_letter(const struct library_call *call, const struct operation *argument,
                          enum argument_letter letter) {
    if (letter == READ_BY_CALLER || (letter == READ_AS_VALUE && argument->mode == BY_REFERENCE))
        touch_by_caller(call, argument, TOUCH_READ);
    else if (letter == WRITTEN_BY_CALLER)
        touch_by_caller(call, argument, TOUCH_WRITE);
    else if (letter == GETS_DEVICE_MEMORY)
        allocate_into(call, argument, argument_with(call, MEMORY_POOL) ? MEMORY_UNKNOWN : MEMORY_DEVICE);
    else if (call->frame->pass == PASS_HOST)
        follow_runtime_letter(call, argument, letter);
    if (call->role != ROLE_COPIES &&
        (letter == WRITTEN_BY_CALLER || letter == COPY_TARGET || letter == KNOWN_AS_DEVICES))
        forget_argument(call->frame, argument, false);
}

static void note_device_copy(struct frame *frame, const struct operation *on_host, const struct operation *on_device) {
    struct pointer original = first_operand(frame, on_host), copy = first_operand(frame, on_device);
    if (original.object && original.object->memory.kind == MEMORY_HOST && !original.is_moved && copy.object &&
        copy.object->memory.kind == MEMORY_DEVICE && !original.object->device_copy)
        original.object->device_copy = on_device;
}

static bool have_same_slots(const struct body *body, struct slot_range one, struct slot_range other) {
    return one.count == other.count &&
           !memcmp(body->slots.items + one.first, body->slots.items + other.first, one.count * sizeof(uint64_t));
}

static void copy_bytes(const struct library_call *call) {
    struct frame *frame = call->frame;
    if (call->arguments.count < 2) return;
    const struct operation *target = call->arguments.items[0].operation, *source = call->arguments.items[1].operation;
    if (target->mode == BY_VALUE) forget(frame, address_in(call, target), false);
    note_device_copy(frame, source, target);
    note_device_copy(frame, target, source);
    /* The target may be untyped bytes. */
    bool is_same_layout =
        source->slots.count &&
        (target->slots.count ? have_same_slots(frame->body, target->slots, source->slots) : target->is_untyped);
    if (!is_same_layout || (target->is_untyped && !target->slots.count)) forget_argument(frame, target, false);
    struct place place = place_of_operation(frame, source);
    if (is_same_layout)
        copy_slots(frame, first_operand(frame, target), first_operand(frame, source), source->slots,
                   (const struct place *)arena_copy(frame->arena, &place, sizeof place));
}

static bool swap(struct frame *frame, const struct operation *one, const struct operation *other) {
    if (one->is_untyped) return false;
    struct pointer between = new_object(frame, (struct memory){own_memory(frame), .source = SOURCE_TEMPORARY});
    copy_slots(frame, between, first_operand(frame, one), one->slots, NULL);
    copy_slots(frame, first_operand(frame, one), first_operand(frame, other), one->slots, NULL);
    copy_slots(frame, first_operand(frame, other), between, one->slots, NULL);
    return true;
}

static void give_letters(struct library_call *call, const struct operation *first, const char *letters) {
    for (const struct operation *argument = first; argument != call->call->operation && *letters; argument++) {
        if (call->role == ROLE_BY_POINTERS && argument->mode != BY_POINTER) continue;
        if (*letters != LEFT_ALONE)
            array_push(&call->frame->scratch, &call->arguments,
                       (struct lettered_argument){argument, (enum argument_letter)letters[0]});
        if (letters[1] != AND_THE_REST) letters++;
    }
}

bool follow_library_call(struct frame *frame, const struct call *call, struct pointer *result) {
    if (!call->callee || !(call->callee->function->library & LIBRARY_HAS_MEMORY_ROLE)) return false;
    struct memory_use use = library_memory_use(call->callee->function->name);
    const struct operation *first = call->arguments[INPUT_RESULT].operation + 1;
    if (use.role == ROLE_SWAPS) return call->operation - first == 2 && swap(frame, first, first + 1);
    if (!use.letters) return false;
    struct library_call own = {frame, call, .role = use.role};
    give_letters(&own, first, use.letters);
    /* cuBLAS's first interface has the same names, but no handle. */
    if (*use.letters == HANDLE && first->mode != BY_POINTER) return false;
    if (address_with(&own, SCRATCH_OR_QUERY).is_null) return true;
    array_each (argument, &own.arguments) follow_letter(&own, argument->operation, argument->letter);
    if (use.role == ROLE_COPIES) copy_bytes(&own);
    if (use.role != ROLE_ALLOCATES) return true;
    *result = allocate(&own, own_memory(frame));
    /* `realloc` keeps what the block held. */
    result->object->is_forgotten = *use.letters != '\0';
    return true;
}
