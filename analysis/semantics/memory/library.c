/* Calls to the functions that libraries/names.c gives letters. */
#include "analysis/semantics/memory/walk.h"

#include "analysis/compilers/libraries/names.h"

/* cudaMemcpyKind and hipMemcpyKind. */
enum { HOST_TO_DEVICE = 1, DEVICE_TO_HOST = 2, DEVICE_TO_DEVICE = 3 };

struct library_call {
    struct walk *walk;
    const struct call *call;
    struct memory_use use;
    const struct flow_step *arguments;
    size_t count;
};

/* NULL if it has no such letter. */
static const struct flow_step *argument_with(const struct library_call *call, enum argument_letter letter) {
    const char *found = strchr(call->use.letters, (int)letter);
    return found && (size_t)(found - call->use.letters) < call->count ? &call->arguments[found - call->use.letters]
                                                                      : NULL;
}

static void ask(const struct library_call *call, const struct flow_step *argument, struct need need) {
    struct walk *walk = call->walk;
    need.place = place_of_step(walk, argument->place.file ? argument : call->call->step);
    need.node = walk->node;
    need.library = call->call->callee->function;
    require(walk, value_from(walk, argument), need, (struct blame){AT_POINTER, need.place, .argument = argument});
}

static void touch_by_caller(const struct library_call *call, const struct flow_step *argument, enum touch touch) {
    ask(call, argument,
        (struct need){call->walk->side == PASS_HOST ? NEED_HOST_ACCESS : NEED_DEVICE_ACCESS, .touch = touch});
}

static struct pointer allocate(const struct library_call *call, enum memory_kind kind) {
    return new_object(call->walk, (struct memory){kind, SOURCE_CALL, place_of_step(call->walk, call->call->step),
                                                  .name = call->call->callee->function->name});
}

static void allocate_into(const struct library_call *call, const struct flow_step *argument, enum memory_kind kind) {
    touch_by_caller(call, argument, TOUCH_WRITE);
    store(call->walk, value_from(call->walk, argument), allocate(call, kind));
}

/* With unified addressing, the runtime takes any memory at the end that a copy's kind calls the host's. */
static void ask_of_copy(const struct library_call *call, const struct flow_step *argument, uint64_t to_or_from_device) {
    const struct flow_step *kind = argument_with(call, COPY_KIND);
    if (kind && kind->passing == PASS_CONSTANT && (kind->key == to_or_from_device || kind->key == DEVICE_TO_DEVICE))
        ask(call, argument, (struct need){NEED_DEVICE_ARGUMENT, .is_end_of_copy = true});
}

static bool reads_scalars_on_host(const struct library_call *call) {
    const struct object *handle = value_from(call->walk, argument_with(call, BLAS_HANDLE)).object;
    return handle && handle->memory.kind == MEMORY_BLAS_HANDLE && !handle->is_handed_on;
}

static enum memory_kind memory_of_symbol(const struct library_call *call) {
    const struct flow_step *argument = argument_with(call, DEVICE_SYMBOL);
    const struct object *symbol = argument ? value_from(call->walk, argument).object : NULL;
    return symbol && symbol->memory.source == SOURCE_GLOBAL && !symbol->memory.kind ? MEMORY_DEVICE : MEMORY_UNKNOWN;
}

static void follow_runtime_letter(const struct library_call *call, const struct flow_step *argument,
                                  enum argument_letter letter) {
    struct pointer pointer = value_from(call->walk, argument);
    switch (letter) {
    case USED_BY_KERNEL:
        if (argument->passing == PASS_POINTER) ask(call, argument, (struct need){.kind = NEED_DEVICE_ACCESS});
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
    case MADE_ACCESSIBLE: register_memory(call->walk, pointer); break;
    case ASKED_ABOUT:
        if (pointer.object) pointer.object->is_asked_about = true;
        break;
    default: break;
    }
}

static void follow_letter(const struct library_call *call, const struct flow_step *argument,
                          enum argument_letter letter) {
    if (letter == READ_BY_CALLER || (letter == READ_AS_VALUE && argument->passing == PASS_REFERENCE))
        touch_by_caller(call, argument, TOUCH_READ);
    else if (letter == WRITTEN_BY_CALLER)
        touch_by_caller(call, argument, TOUCH_WRITE);
    else if (letter == GETS_DEVICE_MEMORY)
        allocate_into(call, argument, argument_with(call, MEMORY_POOL) ? MEMORY_UNKNOWN : MEMORY_DEVICE);
    else if (call->walk->side == PASS_HOST)
        follow_runtime_letter(call, argument, letter);
    if (call->use.role != ROLE_COPIES &&
        (letter == WRITTEN_BY_CALLER || letter == COPY_TARGET || letter == KNOWN_AS_DEVICES))
        forget_argument(call->walk, argument, false);
}

static void note_device_copy(struct walk *walk, const struct flow_step *on_host, const struct flow_step *on_device) {
    struct pointer original = value_from(walk, on_host), copy = value_from(walk, on_device);
    if (original.object && original.object->memory.kind == MEMORY_HOST && !original.is_moved && copy.object &&
        copy.object->memory.kind == MEMORY_DEVICE && !original.object->device_copy)
        original.object->device_copy = on_device;
}

static void copy_bytes(const struct library_call *call) {
    struct walk *walk = call->walk;
    size_t second = 1 + strspn(call->use.letters + 1, ".");
    if (second >= call->count) return;
    const struct flow_step *target = call->arguments, *source = call->arguments + second;
    note_device_copy(walk, source, target);
    note_device_copy(walk, target, source);
    struct slot_range slots = source->slots;
    /* One side may be untyped bytes. */
    bool is_same_layout =
        slots.count && (!target->slots.count ? target->is_untyped
                                             : target->slots.count == slots.count &&
                                                   !memcmp(walk->flow->slots.items + slots.first,
                                                           walk->flow->slots.items + target->slots.first,
                                                           slots.count * sizeof(uint64_t)));
    if (!is_same_layout || (target->is_untyped && !target->slots.count)) forget_argument(walk, target, false);
    struct place place = place_of_step(walk, source);
    if (is_same_layout)
        copy_slots(walk, value_from(walk, target), value_from(walk, source), slots,
                   (const struct place *)arena_copy(walk->arena, &place, sizeof place));
}

static bool swap(struct walk *walk, const struct flow_step *one, const struct flow_step *other) {
    if (one->is_untyped) return false;
    struct pointer between = new_object(walk, (struct memory){own_memory(walk), .source = SOURCE_TEMPORARY});
    copy_slots(walk, between, value_from(walk, one), one->slots, NULL);
    copy_slots(walk, value_from(walk, one), value_from(walk, other), one->slots, NULL);
    copy_slots(walk, value_from(walk, other), between, one->slots, NULL);
    return true;
}

bool follow_library_call(struct walk *walk, const struct call *call, struct pointer *result) {
    if (!call->callee || !(call->callee->function->library & LIBRARY_HAS_MEMORY_ROLE)) return false;
    struct library_call own = {walk, call, library_memory_use(call->callee->function->name),
                               call->arguments[INPUT_RESULT].step + 1, call->argument_count - INPUT_FIRST_PARAMETER};
    if (own.use.role == ROLE_SWAPS) return own.count == 2 && swap(walk, own.arguments, own.arguments + 1);
    if (!own.use.letters) return false;
    for (size_t index = 0; index < own.count && own.use.letters[index]; index++)
        follow_letter(&own, &own.arguments[index], (enum argument_letter)own.use.letters[index]);
    if (own.use.role == ROLE_COPIES) copy_bytes(&own);
    if (own.use.role != ROLE_ALLOCATES) return true;
    *result = allocate(&own, own_memory(walk));
    /* `realloc` keeps what the block held. */
    result->object->is_forgotten = *own.use.letters != '\0';
    return true;
}
