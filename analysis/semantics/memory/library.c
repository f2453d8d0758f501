/* Calls to the functions that libraries/names.c gives letters. */
#include "analysis/semantics/memory/interpreter.h"

#include "analysis/compilers/libraries/names.h"

/* These are the values of cudaMemcpyKind and hipMemcpyKind. */
enum { HOST_TO_DEVICE = 1, DEVICE_TO_HOST = 2, DEVICE_TO_DEVICE = 3 };

struct library_call {
    struct frame *frame;
    const struct call *call;
    struct memory_use use;
    const struct operation *arguments;
    size_t count;
};

/* Returns NULL if no argument has that letter. */
static const struct operation *argument_with(const struct library_call *call, enum argument_letter letter) {
    const char *found = strchr(call->use.letters, (int)letter);
    return found && (size_t)(found - call->use.letters) < call->count ? &call->arguments[found - call->use.letters]
                                                                      : NULL;
}

static void ask(const struct library_call *call, const struct operation *argument, struct need need) {
    struct frame *frame = call->frame;
    need.place = place_of_operation(frame, argument->place.file ? argument : call->call->operation);
    need.node = frame->node;
    need.library = call->call->callee->function;
    require(frame, first_operand(frame, argument), need,
            (struct fault_site){AT_POINTER, need.place, .argument = argument});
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
    store(call->frame, first_operand(call->frame, argument), allocate(call, kind));
}

/* With unified addressing, the runtime takes any memory at the end that a copy's kind calls the host's. */
static void ask_of_copy(const struct library_call *call, const struct operation *argument, uint64_t to_or_from_device) {
    const struct operation *kind_argument = argument_with(call, COPY_KIND);
    if (!kind_argument || !kind_argument->a) return;
    const struct operation *kind = operation_at(call->frame->body, kind_argument->a);
    if (kind->opcode == OP_CONSTANT && (kind->key == to_or_from_device || kind->key == DEVICE_TO_DEVICE))
        ask(call, argument, (struct need){NEED_DEVICE_ARGUMENT, .is_end_of_copy = true});
}

static bool reads_scalars_on_host(const struct library_call *call) {
    const struct object *handle = first_operand(call->frame, argument_with(call, BLAS_HANDLE)).object;
    return handle && handle->memory.kind == MEMORY_BLAS_HANDLE && !handle->has_escaped;
}

static enum memory_kind memory_of_symbol(const struct library_call *call) {
    const struct operation *argument = argument_with(call, DEVICE_SYMBOL);
    const struct object *symbol = argument ? first_operand(call->frame, argument).object : NULL;
    return symbol && symbol->memory.source == SOURCE_GLOBAL && !symbol->memory.kind ? MEMORY_DEVICE : MEMORY_UNKNOWN;
}

static void follow_runtime_letter(const struct library_call *call, const struct operation *argument,
                                  enum argument_letter letter) {
    struct pointer pointer = first_operand(call->frame, argument);
    switch (letter) {
    case USED_BY_KERNEL:
        if (argument->mode == BY_POINTER) ask(call, argument, (struct need){.kind = NEED_DEVICE_ACCESS});
        break;
    case KNOWN_AS_DEVICES: ask(call, argument, (struct need){.kind = NEED_DEVICE_ARGUMENT}); break;
    case COPY_TARGET: ask_of_copy(call, argument, HOST_TO_DEVICE); break;
    case COPY_SOURCE: ask_of_copy(call, argument, DEVICE_TO_HOST); break;
    case DEVICE_SYMBOL: ask(call, argument, (struct need){.kind = NEED_DEVICE_SYMBOL}); break;
    case BLAS_SCALAR:
        if (reads_scalars_on_host(call)) ask(call, argument, (struct need){NEED_HOST_ACCESS, .is_scalar = true});
        break;
    case GETS_SYMBOLS_MEMORY: allocate_into(call, argument, memory_of_symbol(call)); break;
    case GETS_HOST_MEMORY: allocate_into(call, argument, MEMORY_HOST); break;
    case GETS_MANAGED_MEMORY: allocate_into(call, argument, MEMORY_MANAGED); break;
    case GETS_PINNED_MEMORY: allocate_into(call, argument, MEMORY_PINNED); break;
    case GETS_BLAS_HANDLE: allocate_into(call, argument, MEMORY_BLAS_HANDLE); break;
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
    if (call->use.role != ROLE_COPIES &&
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
    size_t second = 1 + strspn(call->use.letters + 1, ".");
    if (second >= call->count) return;
    const struct operation *target = call->arguments, *source = call->arguments + second;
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

bool follow_library_call(struct frame *frame, const struct call *call, struct pointer *result) {
    if (!call->callee || !(call->callee->function->library & LIBRARY_HAS_MEMORY_ROLE)) return false;
    struct library_call own = {frame, call, library_memory_use(call->callee->function->name),
                               call->arguments[INPUT_RESULT].operation + 1,
                               call->argument_count - INPUT_FIRST_PARAMETER};
    if (own.use.role == ROLE_SWAPS) return own.count == 2 && swap(frame, own.arguments, own.arguments + 1);
    if (!own.use.letters) return false;
    for (size_t index = 0; index < own.count && own.use.letters[index]; index++)
        follow_letter(&own, &own.arguments[index], (enum argument_letter)own.use.letters[index]);
    if (own.use.role == ROLE_COPIES) copy_bytes(&own);
    if (own.use.role != ROLE_ALLOCATES) return true;
    *result = allocate(&own, own_memory(frame));
    /* `realloc` keeps what the block held. */
    result->object->is_forgotten = *own.use.letters != '\0';
    return true;
}
