/* Branches and loops. No state is copied: a branch is interpreted, undone by the trail, and joined with the other. */
#include "analysis/semantics/memory/library.h"

/* Three rounds are enough for two pointers that a loop swaps. */
enum { MOST_FIXPOINT_ROUNDS = 3 };

typedef ARRAY(struct alternative) alternative_list;

/* A region other than an `if`. At its start, its cases and its end, a cell may have any value that it gets inside. */
struct block {
    size_t trail_mark, writes_mark;
    unsigned first_serial;
    bool is_dead;
    bool is_choice, in_default; /* it is a switch that may choose the side */
    unsigned case_time;
    size_t needs_mark;
    alternative_list cases;
};

static value_id interpret_sequence(struct frame *frame, value_id first, struct block *block);

/* Returns the cells that have changed since the mark, once each, with their values now. */
static change_list changes_since(struct frame *frame, size_t mark) {
    change_list changes = {0};
    frame->visit++;
    for (size_t index = mark; index < frame->trail.count; index++) {
        struct cell *cell = frame->trail.items[index].cell;
        if (cell->visit != frame->visit) array_push(&frame->scratch, &changes, (struct change){cell, cell->value});
        cell->visit = frame->visit;
    }
    return changes;
}

static void join_branches(struct frame *frame, const change_list *first, const change_list *second) {
    unsigned visit = ++frame->visit;
    array_each (change, first) {
        change->cell->visit = visit;
        change->cell->in_other_branch = change->value;
    }
    array_each (change, second) {
        struct cell *cell = change->cell;
        set_cell(frame, cell, join(frame, cell->visit == visit ? cell->in_other_branch : cell->value, change->value));
        cell->visit = 0;
    }
    array_each (change, first)
        if (change->cell->visit == visit)
            set_cell(frame, change->cell, join(frame, change->value, change->cell->value));
}

/* On the device there is only one side for a flag to choose. */
static enum flag_likeness likeness_of_region(const struct frame *frame, const struct operation *region) {
    if (frame->pass != PASS_HOST) return NO_FLAG;
    if (region->opcode == OP_IF) return flag_likeness_of(frame->body, region->a);
    return region->opcode == OP_SWITCH ? MAYBE_FLAG : NO_FLAG;
}

static bool has_stopped(const struct frame *frame) { return frame->is_dead && !frame->has_jumped; }

/* Ends a choice whose last alternative is the path that has just been interpreted. */
static void merge_alternatives(struct frame *frame, alternative_list *alternatives) {
    for (; alternatives->count; alternatives->count--) merge_alternative(frame, *array_last(alternatives));
}

/* A branch that jumps away, and has no `else`, is an alternative to the rest of its sequence. It goes into `jumps`. */
static value_id interpret_if(struct frame *frame, value_id number, alternative_list *jumps) {
    const struct operation *test = operation_at(frame->body, number);
    enum flag_likeness likeness = likeness_of_region(frame, test);
    size_t mark = frame->trail.count, needs_mark = frame->path_needs.count;
    bool was_dead = frame->is_dead, was_under_flag = frame->is_under_flag;
    frame->is_under_flag |= likeness != NO_FLAG;
    assume_condition(frame, test->a, true);
    number = interpret_sequence(frame, number + 1, NULL);
    bool is_first_dead = frame->is_dead, has_jumped = is_first_dead && frame->has_jumped;
    change_list first = is_first_dead ? (change_list){0} : changes_since(frame, mark);
    bool has_else = operation_at(frame->body, number)->opcode == OP_ELSE;
    /* A test such as `n == 0` before an early return is no choice, and neither is one that ends the program. */
    bool is_guard =
        has_stopped(frame) || (has_jumped && likeness == MAYBE_FLAG && frame->path_needs.count == needs_mark);
    bool is_choice = likeness != NO_FLAG && !is_guard;
    if (likeness != NO_FLAG && is_guard) frame->path_needs.count = needs_mark;
    struct alternative alternative = is_choice ? take_alternative(frame, needs_mark) : (struct alternative){0};
    undo(frame, mark);
    frame->is_dead = was_dead;
    assume_condition(frame, test->a, false);
    if (has_else) number = interpret_sequence(frame, number + 1, NULL);
    if (is_choice && has_jumped && !has_else)
        array_push(&frame->scratch, jumps, alternative);
    else if (is_choice)
        merge_alternative(frame, alternative);
    has_jumped |= frame->is_dead && frame->has_jumped;
    if (!is_first_dead) {
        change_list second = changes_since(frame, mark);
        undo(frame, mark);
        if (frame->is_dead)
            array_each (change, &first) set_cell(frame, change->cell, change->value);
        else
            join_branches(frame, &first, &second);
        frame->is_dead = false;
    }
    frame->has_jumped = has_jumped;
    frame->is_under_flag = was_under_flag;
    if (likeness != NO_FLAG) keep_shared_needs(frame, needs_mark);
    frame->is_under_flag |= has_jumped && !was_dead && likeness == FLAG;
    return number;
}

/* Returns true if a cell that is older than the block has changed. */
static bool join_writes(struct frame *frame, struct block *block, bool gives_up) {
    undo(frame, block->trail_mark);
    size_t count = frame->writes.count;
    bool has_changed = false;
    for (size_t index = block->writes_mark; index < count; index++) {
        struct change write = frame->writes.items[index];
        struct pointer joined = join(frame, write.cell->value, write.value);
        bool changes = write.cell->object->serial < block->first_serial && !is_same_pointer(joined, write.cell->value);
        has_changed |= changes;
        set_cell(frame, write.cell, changes && gives_up ? (struct pointer){0} : joined);
    }
    /* The joins stand for the writes, in the blocks around this one. */
    size_t joins = frame->writes.count - count;
    if (joins)
        memmove(frame->writes.items + block->writes_mark, frame->writes.items + count, joins * sizeof(struct change));
    frame->writes.count = block->writes_mark + joins;
    block->writes_mark = frame->writes.count;
    block->trail_mark = frame->trail.count;
    frame->is_dead = block->is_dead;
    return has_changed;
}

/* A case that falls through, or ends the program, is no alternative. Nor is a `default` that uses no argument. */
static void end_case(struct frame *frame, struct block *block, bool is_last) {
    if (!block->is_choice) return;
    bool is_idle = block->in_default && frame->last_parameter_use <= block->case_time;
    if ((frame->is_dead || is_last) && !has_stopped(frame) && !is_idle)
        array_push(&frame->scratch, &block->cases, take_alternative(frame, block->needs_mark));
    frame->path_needs.count = block->needs_mark;
    block->case_time = frame->time;
}

/* A loop inside the fixpoint rounds of another is run only once, so that nesting costs no more than its depth. */
static value_id interpret_block(struct frame *frame, value_id number) {
    const struct operation *operation = operation_at(frame->body, number);
    struct block block = {frame->trail.count, frame->writes.count, frame->serial + 1, frame->is_dead,
                          .needs_mark = frame->path_needs.count};
    block.is_choice = likeness_of_region(frame, operation) != NO_FLAG;
    bool was_under_flag = frame->is_under_flag;
    frame->open_blocks++;
    if (operation->opcode == OP_LOOP && !frame->in_fixpoint_round) {
        frame->in_fixpoint_round = true;
        for (int count = 1; count <= MOST_FIXPOINT_ROUNDS; count++) {
            interpret_sequence(frame, number + 1, &block);
            if (!join_writes(frame, &block, count == MOST_FIXPOINT_ROUNDS)) break;
        }
        frame->in_fixpoint_round = false;
    }
    frame->is_under_flag = was_under_flag || block.is_choice;
    /* No path leads to the code before a switch's first case. */
    if (block.is_choice) end_path(frame, false);
    number = interpret_sequence(frame, number + 1, &block);
    end_case(frame, &block, true);
    merge_alternatives(frame, &block.cases);
    join_writes(frame, &block, false);
    frame->is_under_flag = was_under_flag || (frame->is_under_flag && !block.is_choice);
    if (block.is_choice) keep_shared_needs(frame, block.needs_mark);
    if (--frame->open_blocks == 0) frame->writes.count = 0;
    return number;
}

/* Any `goto` may lead to a label, so nothing is known there. */
static void interpret_label(struct frame *frame) {
    frame->is_dead = false;
    frame->is_under_flag = true;
    array_each (input, &frame->inputs) (*input)->is_forgotten = true;
    for (size_t index = 0; index < frame->cells.count; index++)
        set_cell(frame, frame->cells.items[index], (struct pointer){0});
}

static void interpret_divider(struct frame *frame, enum opcode opcode, struct block *block) {
    if (!block || opcode == OP_LABEL) {
        interpret_label(frame);
        return;
    }
    end_case(frame, block, false);
    block->in_default = opcode == OP_DEFAULT;
    join_writes(frame, block, false);
}

/* Ends the choice between the branches that have jumped away and the rest of their sequence. */
static void merge_jumps(struct frame *frame, alternative_list *jumps, bool was_under_flag) {
    if (!jumps->count) return;
    size_t mark = jumps->items[0].mark;
    bool is_under_flag = frame->is_under_flag;
    merge_alternatives(frame, jumps);
    frame->is_under_flag = was_under_flag;
    keep_shared_needs(frame, mark);
    frame->is_under_flag = is_under_flag;
}

/* Interprets operations up to the OP_ELSE or OP_END that closes them, and returns its number. */
static value_id interpret_sequence(struct frame *frame, value_id first, struct block *block) {
    alternative_list jumps = {0};
    bool was_under_flag = frame->is_under_flag; /* at the first of those */
    value_id number = first;
    for (; number <= frame->body->operations.count; number++) {
        enum opcode opcode = operation_at(frame->body, number)->opcode;
        if (opcode == OP_ELSE || opcode == OP_END) break;
        if (!jumps.count) was_under_flag = frame->is_under_flag;
        if (opcode == OP_IF) {
            number = interpret_if(frame, number, &jumps);
        } else if (opens_region(opcode)) {
            number = interpret_block(frame, number);
        } else if (opcode >= OP_NEXT && opcode <= OP_LABEL) {
            merge_jumps(frame, &jumps, was_under_flag);
            interpret_divider(frame, opcode, block);
        } else {
            interpret_operation(frame, number);
        }
    }
    merge_jumps(frame, &jumps, was_under_flag);
    return number;
}

void interpret_body(struct frame *frame) {
    frame->values = arena_alloc(&frame->scratch, (frame->body->operations.count + 1) * sizeof *frame->values);
    frame->result.is_null = true;
    interpret_sequence(frame, 1, NULL);
    if (!frame->is_dead) note_exit(frame, (struct pointer){.is_null = true});
}
