/* Branches and loops. No state is copied: a branch is walked, undone by the trail, and joined with the other. */
#include "analysis/semantics/memory/walk.h"

/* Enough for two pointers that a loop swaps. */
enum { MOST_REHEARSALS = 3 };

/* A loop or a switch. At its start, its cases and its end, a cell may have any value that it gets inside. */
struct block {
    size_t trail_mark, writes_mark;
    unsigned first_serial;
    bool is_dead;
};

static step_number walk_steps(struct walk *walk, step_number first, struct block *block);

/* The cells that have changed since the mark, once each, with their values now. */
static change_list changes_since(struct walk *walk, size_t mark) {
    change_list changes = {0};
    walk->visit++;
    for (size_t index = mark; index < walk->trail.count; index++) {
        struct cell *cell = walk->trail.items[index].cell;
        if (cell->visit != walk->visit) array_push(&walk->scratch, &changes, (struct change){cell, cell->value});
        cell->visit = walk->visit;
    }
    return changes;
}

static void join_branches(struct walk *walk, const change_list *first, const change_list *second) {
    unsigned visit = ++walk->visit;
    array_each (change, first) {
        change->cell->visit = visit;
        change->cell->in_other_branch = change->value;
    }
    array_each (change, second) {
        struct cell *cell = change->cell;
        set_cell(walk, cell, join(walk, cell->visit == visit ? cell->in_other_branch : cell->value, change->value));
        cell->visit = 0;
    }
    array_each (change, first)
        if (change->cell->visit == visit) set_cell(walk, change->cell, join(walk, change->value, change->cell->value));
}

/* On the device there is only one side for a flag to choose. */
static bool may_choose_side(const struct walk *walk, const struct flow_step *step) {
    return walk->side == PASS_HOST && step->condition != CONDITION_PLAIN;
}

static step_number walk_if(struct walk *walk, step_number number) {
    const struct flow_step *step = step_at(walk->flow, number);
    size_t mark = walk->trail.count;
    bool was_dead = walk->is_dead, was_under_flag = walk->is_under_flag;
    walk->is_under_flag |= may_choose_side(walk, step);
    number = walk_steps(walk, number + 1, NULL);
    bool is_first_dead = walk->is_dead, has_jumped = is_first_dead && walk->has_jumped;
    change_list first = is_first_dead ? (change_list){0} : changes_since(walk, mark);
    undo(walk, mark);
    walk->is_dead = was_dead;
    if (step_at(walk->flow, number)->kind == STEP_ELSE) number = walk_steps(walk, number + 1, NULL);
    has_jumped |= walk->is_dead && walk->has_jumped;
    if (!is_first_dead) {
        change_list second = changes_since(walk, mark);
        undo(walk, mark);
        if (walk->is_dead)
            array_each (change, &first) set_cell(walk, change->cell, change->value);
        else
            join_branches(walk, &first, &second);
        walk->is_dead = false;
    }
    walk->has_jumped = has_jumped;
    walk->is_under_flag =
        was_under_flag || (has_jumped && !was_dead && walk->side == PASS_HOST && step->condition == CONDITION_FLAG);
    return number;
}

/* True if a cell that is older than the block has changed. */
static bool join_writes(struct walk *walk, struct block *block, bool gives_up) {
    undo(walk, block->trail_mark);
    size_t count = walk->writes.count;
    bool has_changed = false;
    for (size_t index = block->writes_mark; index < count; index++) {
        struct change write = walk->writes.items[index];
        struct pointer joined = join(walk, write.cell->value, write.value);
        bool changes = write.cell->object->serial < block->first_serial && !is_same_pointer(joined, write.cell->value);
        has_changed |= changes;
        set_cell(walk, write.cell, changes && gives_up ? (struct pointer){0} : joined);
    }
    /* The joins stand for the writes, in the blocks around this one. */
    size_t joins = walk->writes.count - count;
    if (joins)
        memmove(walk->writes.items + block->writes_mark, walk->writes.items + count, joins * sizeof(struct change));
    walk->writes.count = block->writes_mark + joins;
    block->writes_mark = walk->writes.count;
    block->trail_mark = walk->trail.count;
    walk->is_dead = block->is_dead;
    return has_changed;
}

/* A loop inside one that is being rehearsed gets only one pass, so that nesting costs no more than its depth. */
static step_number walk_block(struct walk *walk, step_number number) {
    const struct flow_step *step = step_at(walk->flow, number);
    struct block block = {walk->trail.count, walk->writes.count, walk->serial + 1, walk->is_dead};
    bool was_under_flag = walk->is_under_flag;
    walk->open_blocks++;
    if (step->kind == STEP_LOOP && !walk->is_rehearsing) {
        walk->is_rehearsing = true;
        for (int count = 1; count <= MOST_REHEARSALS; count++) {
            walk_steps(walk, number + 1, &block);
            if (!join_writes(walk, &block, count == MOST_REHEARSALS)) break;
        }
        walk->is_rehearsing = false;
    }
    walk->is_under_flag = was_under_flag || may_choose_side(walk, step);
    number = walk_steps(walk, number + 1, &block);
    join_writes(walk, &block, false);
    walk->is_under_flag = was_under_flag || (walk->is_under_flag && !may_choose_side(walk, step));
    if (--walk->open_blocks == 0) walk->writes.count = 0;
    return number;
}

/* Anything may jump here. */
static void walk_label(struct walk *walk) {
    walk->is_dead = false;
    walk->is_under_flag = true;
    array_each (input, &walk->inputs) (*input)->is_forgotten = true;
    for (size_t index = 0; index < walk->cells.count; index++)
        set_cell(walk, walk->cells.items[index], (struct pointer){0});
}

/* Up to the STEP_ELSE or STEP_END that closes them, whose number it gives. */
static step_number walk_steps(struct walk *walk, step_number first, struct block *block) {
    step_number number = first;
    for (; number <= walk->flow->steps.count; number++) {
        switch (step_at(walk->flow, number)->kind) {
        case STEP_ELSE:
        case STEP_END: return number;
        case STEP_IF: number = walk_if(walk, number); break;
        case STEP_LOOP:
        case STEP_SWITCH: number = walk_block(walk, number); break;
        case STEP_CASE:
            if (block)
                join_writes(walk, block, false);
            else
                walk_label(walk);
            break;
        case STEP_LABEL: walk_label(walk); break;
        default: take_step(walk, number);
        }
    }
    return number;
}

void walk_flow(struct walk *walk) {
    walk->values = arena_alloc(&walk->scratch, (walk->flow->steps.count + 1) * sizeof *walk->values);
    walk->result.is_null = true;
    walk_steps(walk, 1, NULL);
    if (!walk->is_dead) note_exit(walk, (struct pointer){.is_null = true});
}
