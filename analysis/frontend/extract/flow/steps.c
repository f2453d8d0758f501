/* The list of steps as it grows, and what is kept of it. */
#include "analysis/frontend/extract/flow/lowering.h"

enum { DEEPEST_NESTING = 1000 };

step_number emit(struct lowering *lowering, struct flow_step step, CXCursor cursor) {
    array_push(&lowering->arena, &lowering->steps, (struct placed_step){step, cursor});
    return (step_number)lowering->steps.count;
}

static step_number emit_unplaced(struct lowering *lowering, struct flow_step step) {
    return emit(lowering, step, clang_getNullCursor());
}

step_number emit_plain(struct lowering *lowering, enum step_kind kind) {
    return emit_unplaced(lowering, (struct flow_step){.kind = kind});
}

step_number emit_on(struct lowering *lowering, enum step_kind kind, step_number from) {
    return from ? emit_unplaced(lowering, (struct flow_step){kind, .from = from}) : 0;
}

step_number emit_member(struct lowering *lowering, step_number object, uint64_t key) {
    return object && key ? emit_unplaced(lowering, (struct flow_step){STEP_MEMBER, .from = object, .key = key})
                         : object;
}

step_number emit_offset(struct lowering *lowering, step_number pointer, CXType element) {
    if (!pointer) return 0;
    bool element_has_slots = has_slots(layout_of(lowering->extractor, element));
    return emit_unplaced(lowering, (struct flow_step){STEP_OFFSET, .from = pointer, .has_slots = element_has_slots});
}

void emit_store(struct lowering *lowering, step_number target, step_number value) {
    emit_unplaced(lowering, (struct flow_step){STEP_STORE, .from = target, .value = value});
}

bool is_in_variable(const struct lowering *lowering, step_number address) {
    for (;;) {
        const struct flow_step *step = &lowering->steps.items[address - 1].step;
        if (step->kind != STEP_MEMBER && step->kind != STEP_OPAQUE && step->kind != STEP_OFFSET)
            return step->kind == STEP_PARAMETER || step->kind <= STEP_NEW;
        address = step->from;
    }
}

void emit_touch(struct lowering *lowering, step_number address, enum touch touch, CXCursor expression) {
    if (address && !is_in_variable(lowering, address))
        emit(lowering, (struct flow_step){STEP_TOUCH, .touch = touch, .from = address}, expression);
}

void note_name(struct lowering *lowering, step_number variable, CXCursor name) {
    if (!lowering->wants_names) return;
    CXType pointee = clang_getPointeeType(canonical_type_of(name));
    /* A pointer to an incomplete class is a handle, as a stream is. */
    if (pointee.kind == CXType_FunctionProto || (pointee.kind == CXType_Record && clang_Type_getSizeOf(pointee) < 0))
        return;
    array_push(&lowering->arena, &lowering->names, (struct placed_step){{STEP_NAME, .from = variable}, name});
}

void emit_names(struct lowering *lowering) {
    array_each (name, &lowering->names) emit(lowering, name->step, name->cursor);
    lowering->names.count = 0;
}

struct slot_range range_of_slots(struct lowering *lowering, const struct layout *layout, bool with_tables) {
    size_t count = layout->pointers.count + (with_tables ? layout->virtual_tables.count : 0);
    if (!count) return (struct slot_range){0};
    void **first = map_slot(&lowering->arena, &lowering->slot_ranges, (const void *)&layout, sizeof(void *));
    if (!*first) {
        *first = arena_copy(&lowering->arena, &lowering->slots.count, sizeof(size_t));
        array_each (slot, &layout->pointers) array_push(&lowering->arena, &lowering->slots, *slot);
        array_each (slot, &layout->virtual_tables) array_push(&lowering->arena, &lowering->slots, *slot);
    }
    return (struct slot_range){(uint32_t)*(const size_t *)*first, (uint32_t)count};
}

bool enter(struct lowering *lowering) {
    lowering->is_too_deep |= lowering->depth == DEEPEST_NESTING;
    lowering->depth += !lowering->is_too_deep;
    return !lowering->is_too_deep;
}

void leave(struct lowering *lowering) { lowering->depth--; }

static bool has_value_operand(const struct flow_step *step) {
    return step->kind == STEP_STORE || step->kind == STEP_COPY;
}

static bool opens_block(const struct flow_step *step) {
    return step->kind == STEP_IF || step->kind == STEP_LOOP || step->kind == STEP_SWITCH;
}

/* For each step by its number, whether it has an effect or one that has needs it. */
static bool *find_needed_steps(struct lowering *lowering) {
    bool *is_needed = arena_alloc(&lowering->arena, lowering->steps.count + 1);
    for (size_t number = lowering->steps.count; number > 0; number--) {
        const struct flow_step *step = &lowering->steps.items[number - 1].step;
        is_needed[number] |= step->kind >= STEP_PARAMETER;
        if (!is_needed[number]) continue;
        is_needed[step->from] = true;
        if (has_value_operand(step)) is_needed[step->value] = true;
    }
    return is_needed;
}

static struct place place_of_step(struct lowering *lowering, const struct placed_step *placed) {
    if (is_null(placed->cursor)) return (struct place){0};
    if (placed->step.kind == STEP_NAME || clang_isDeclaration(placed->cursor.kind))
        return token_place(lowering->extractor, clang_getCursorLocation(placed->cursor), "");
    return extent_of(lowering->extractor, placed->cursor);
}

const struct flow *finish_flow(struct lowering *lowering) {
    const bool *is_needed = find_needed_steps(lowering);
    step_number *numbers = arena_alloc(&lowering->arena, (lowering->steps.count + 1) * sizeof *numbers);
    struct flow_step *kept = arena_alloc(&lowering->arena, (lowering->steps.count + 1) * sizeof *kept);
    size_t count = 0;
    for (size_t number = 1; number <= lowering->steps.count; number++) {
        if (!is_needed[number]) continue;
        struct flow_step step = lowering->steps.items[number - 1].step;
        if (step.kind == STEP_END && kept[count - 1].kind == STEP_ELSE) count--;
        if (step.kind == STEP_END && opens_block(&kept[count - 1])) {
            count--;
            continue;
        }
        step.from = numbers[step.from];
        if (has_value_operand(&step)) step.value = numbers[step.value];
        step.place = relative_to(lowering->function, place_of_step(lowering, &lowering->steps.items[number - 1]));
        kept[count++] = step;
        numbers[number] = (step_number)count;
    }
    struct arena *arena = lowering->extractor->arena;
    struct flow *flow = arena_new(arena, struct flow);
    flow->steps.items = (struct flow_step *)arena_copy(arena, kept, count * sizeof *kept);
    flow->steps.count = count;
    array_each (slot, &lowering->slots) array_push(arena, &flow->slots, *slot);
    return flow;
}
