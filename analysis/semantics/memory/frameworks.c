/* Memory whose side a framework gives: that of tensors, and of what the table or a setting calls device memory. */
#include "analysis/semantics/memory/library.h"

#include "analysis/compilers/libraries/names.h"

static const struct pointer unknown;

static enum memory_kind kind_of(struct pointer pointer) {
    return pointer.object ? pointer.object->memory.kind : MEMORY_UNKNOWN;
}

/* The pointers in such memory are not followed. */
static struct pointer make(struct frame *frame, const struct operation *operation, enum memory_kind kind,
                           enum memory_source source) {
    struct pointer pointer =
        new_object(frame, (struct memory){kind, source, .place = place_of_operation(frame, operation)});
    pointer.object->is_vague = pointer.is_opaque = true;
    return pointer;
}

struct pointer memory_on_side(struct frame *frame, const struct operation *operation) {
    struct pointer followed = first_operand(frame, operation);
    if (followed.is_null || (kind_of(followed) && kind_of(followed) != MEMORY_ELSEWHERE)) return followed;
    switch ((enum memory_side)operation->key) {
    case SIDE_UNNAMED: return make(frame, operation, MEMORY_UNPLACED, SOURCE_TENSOR);
    case SIDE_HOST: return make(frame, operation, MEMORY_HOST, SOURCE_TENSOR);
    case SIDE_DEVICE: return make(frame, operation, MEMORY_DEVICE, SOURCE_TENSOR);
    case SIDE_PINNED: return make(frame, operation, MEMORY_PINNED, SOURCE_TENSOR);
    case SIDE_DEVICE_BY_DEFAULT: return make(frame, operation, MEMORY_DEVICE, SOURCE_FRAMEWORK);
    case SIDE_DEVICE_BY_SETTING: return make(frame, operation, MEMORY_DEVICE, SOURCE_SETTING);
    default: return unknown;
    }
}

struct pointer place_tensor(struct frame *frame, const struct operation *operation) {
    struct pointer source = first_operand(frame, operation), wanted = frame->values[operation->b];
    bool keeps_side = kind_of(wanted) == MEMORY_UNPLACED;
    struct pointer model = keeps_side ? source : wanted;
    enum memory_kind kind = kind_of(model);
    /* Some operations keep a tensor pinned, and others make an ordinary copy. */
    bool may_be_pinned = kind_of(source) == MEMORY_PINNED || (operation->may_pin && !kind_of(source));
    if (may_be_pinned && kind != MEMORY_DEVICE && (keeps_side || kind != MEMORY_PINNED)) return unknown;
    /* The callers know the side, so what is asked of the new tensor is asked of theirs. */
    if (model.object && is_input(model.object)) return model;
    bool is_tensors = kind == MEMORY_HOST || kind == MEMORY_DEVICE || kind == MEMORY_PINNED || kind == MEMORY_UNPLACED;
    return is_tensors ? make(frame, operation, kind, SOURCE_TENSOR) : unknown;
}

struct pointer test_tensor(struct frame *frame, const struct operation *test) {
    struct object *memory = load(frame, first_operand(frame, test)).object;
    if (memory) memory->is_asked_about = true;
    return unknown;
}

/* A test of one of several tensors says nothing of the others. */
static bool is_one_place(struct pointer address) {
    return address.object && !address.object->is_vague && !address.object->is_array && !address.is_opaque;
}

/* A tensor that is found to be on the CPU may be pinned, so that says nothing of who can use it. */
static void assume_side(struct frame *frame, const struct operation *test, bool is_on_gpu) {
    struct pointer tensor = first_operand(frame, test);
    struct pointer memory = load(frame, unnamed(tensor));
    enum memory_kind kind = kind_of(memory);
    if (kind == (is_on_gpu ? MEMORY_HOST : MEMORY_DEVICE))
        end_path(frame, false);
    else if (is_on_gpu && (!kind || kind == MEMORY_ELSEWHERE) && is_one_place(tensor))
        store(frame, unnamed(tensor), make(frame, test, MEMORY_DEVICE, SOURCE_TENSOR));
}

static const struct operation *unconverted(const struct body *body, value_id value) {
    while (value && operation_at(body, value)->opcode == OP_CONVERT) value = operation_at(body, value)->a;
    return value ? operation_at(body, value) : NULL;
}

static void assume_equality(struct frame *frame, value_id left, value_id right, bool holds) {
    const struct operation *test = unconverted(frame->body, left), *type = unconverted(frame->body, right);
    if (test && type && test->opcode == OP_DEVICE_TYPE && type->opcode == OP_CONSTANT &&
        (type->constant == DEVICE_TYPE_CPU || type->constant == DEVICE_TYPE_CUDA))
        assume_side(frame, test, holds == (type->constant == DEVICE_TYPE_CUDA));
}

/* Returns the condition that a call of `__builtin_expect` is given, or 0 for any other call. */
static value_id expected_condition(const struct frame *frame, const struct operation *call) {
    const struct function *callee = facts_function(frame->mapping->programs[frame->pass]->facts, call->key);
    bool is_hint = callee && call->argument_count > INPUT_FIRST_PARAMETER && equals(callee->name, "__builtin_expect");
    return is_hint ? (call - call->argument_count + INPUT_FIRST_PARAMETER)->a : 0;
}

/* The loop takes the left operand, since a long chain of `&&` nests on that side. Each link of the chain is itself a
 * condition, so without a limit the cost would be the square of its length. */
void assume_condition(struct frame *frame, value_id condition, bool holds) {
    enum { MOST_PARTS = 32 };
    for (int count = 0; count < MOST_PARTS && !frame->is_dead; count++) {
        const struct operation *part = unconverted(frame->body, condition);
        if (!part) return;
        enum opcode opcode = part->opcode;
        if (opcode == OP_EQUAL || opcode == OP_NOT_EQUAL) {
            assume_equality(frame, part->a, part->b, holds == (opcode == OP_EQUAL));
            assume_equality(frame, part->b, part->a, holds == (opcode == OP_EQUAL));
        }
        bool decides_both = opcode == (holds ? OP_LOGICAL_AND : OP_LOGICAL_OR);
        if (decides_both) assume_condition(frame, part->b, holds);
        holds ^= opcode == OP_NOT;
        condition = opcode == OP_CALL                  ? expected_condition(frame, part)
                    : decides_both || opcode == OP_NOT ? part->a
                                                       : 0;
    }
}

bool may_share_pools(const struct program *host) {
    array_each (node, &host->nodes)
        if ((*node)->function->library & LIBRARY_HAS_MEMORY_ROLE &&
            library_memory_use((*node)->function->name).role == ROLE_SHARES_POOLS)
            return true;
    return false;
}
