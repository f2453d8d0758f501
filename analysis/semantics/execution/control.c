/* Branches, loops and jumps. A jump narrows the guard of what follows it, until the region ends that it leads out of.
 */
#include "analysis/semantics/execution/run.h"

/* A loop's first rounds are executed as they are. The rest is one vague round, in which all that the loop changes is
 * unknown. Two rounds show what one round leaves to the next; more serve loops that set up a few streams. */
enum { ROUNDS_IF_UNDECIDED = 2, ROUNDS_OF_OUTER_LOOP = 8, MOST_VAGUE_ROUNDS = 4 };

struct open_region {
    const struct operation *opening;
    const struct guard *guard; /* at its start, or at the start of a loop's round */
    size_t first_exit;
    const struct term *selector; /* a switch's value */
    bool is_undecided;           /* a loop may or may not go on */
};

static void execute_sequence(struct run *run, value_id first, struct open_region *region);

const value_id *find_ends(struct arena *arena, const struct body *body) {
    value_id *ends = arena_alloc(arena, (body->operations.count + 1) * sizeof *ends);
    /* While a region is open, its entry holds the number of the region around it. */
    value_id open = 0;
    for (value_id number = 1; number <= body->operations.count; number++) {
        enum opcode opcode = operation_at(body, number)->opcode;
        if (opcode == OP_ELSE || opcode == OP_END) {
            value_id outer = ends[open];
            ends[open] = number;
            open = outer;
        }
        if (opens_region(opcode) || opcode == OP_ELSE) {
            ends[number] = open;
            open = number;
        }
    }
    return ends;
}

static value_id end_of_region(const struct frame *frame, value_id opening) {
    value_id end = frame->ends[opening];
    return operation_at(frame->body, end)->opcode == OP_ELSE ? frame->ends[end] : end;
}

static const struct guard *also(struct run *run, const struct guard *guard, const struct term *condition) {
    return narrowed(run->arena, guard, condition, (struct guard){.frame = run->frame});
}

static const struct term *condition_at(struct run *run, const struct operation *test) {
    const struct term *condition = operand(run, test->a);
    /* A loop that polls memory is a barrier of the program's own making. */
    if (condition->traits & BY_POLLING && run->open_loops) note_unseen_code(run, test);
    return as_condition(run->arena, condition);
}

static void jump(struct run *run, enum exit_kind kind, const struct guard *guard) {
    if (guard != &never) array_push(run->arena, &run->exits, (struct exit){kind, guard});
}

/* Takes away the region's exits of that kind, and returns whether there were any. */
static bool arrive(struct run *run, const struct open_region *region, enum exit_kind kind) {
    size_t kept = region->first_exit, count = run->exits.count;
    for (size_t index = kept; index < count; index++)
        if (run->exits.items[index].kind != kind) run->exits.items[kept++] = run->exits.items[index];
    run->exits.count = kept;
    return kept != count;
}

/* Goes on with all the paths that entered the region and have not jumped further. A path that has stopped the program
 * leaves no condition behind, or else each check of a status would. */
static void join_paths(struct run *run, const struct open_region *region) {
    run->guard = region->guard;
    for (size_t index = region->first_exit; index < run->exits.count && !is_dead(run); index++, run->steps_left--) {
        struct exit exit = run->exits.items[index];
        struct guard how = {.frame = run->frame, .is_survival = exit.kind == EXIT_RETURN && !run->frame->caller};
        run->guard = narrowed(run->arena, run->guard,
                              negation(run->arena, condition_given(run->arena, exit.guard, run->guard)), how);
    }
}

static struct open_region enter_region(const struct run *run, value_id number) {
    return (struct open_region){operation_at(run->frame->body, number), run->guard, .first_exit = run->exits.count};
}

static void execute_arm(struct run *run, value_id opening, const struct guard *guard) {
    run->guard = guard;
    if (!is_dead(run)) execute_sequence(run, opening + 1, NULL);
}

static void execute_if(struct run *run, value_id number) {
    struct open_region region = enter_region(run, number);
    const struct term *condition = condition_at(run, region.opening);
    execute_arm(run, number, also(run, region.guard, condition));
    bool goes_on = !is_dead(run);
    value_id end = run->frame->ends[number];
    run->guard = also(run, region.guard, negation(run->arena, condition));
    if (operation_at(run->frame->body, end)->opcode == OP_ELSE) execute_arm(run, end, run->guard);
    if (goes_on || !is_dead(run)) join_paths(run, &region);
}

/* A loop whose condition is alike in all threads, and depends on what may have any value, is taken to go on. So its
 * first rounds have no guard. */
static void test_loop(struct run *run, const struct operation *test, struct open_region *loop) {
    const struct term *condition = condition_at(run, test);
    loop->is_undecided |= !is_constant(condition);
    if (is_uniform(condition) && (condition->traits & (BY_ARGUMENT | BY_LIMITED)) == BY_ARGUMENT) return;
    jump(run, EXIT_BREAK, also(run, run->guard, negation(run->arena, condition)));
    run->guard = also(run, run->guard, condition);
}

static void continue_loop(struct run *run, const struct open_region *loop) {
    if (arrive(run, loop, EXIT_CONTINUE)) join_paths(run, loop);
}

/* Returns true if the loop may or may not have gone on. */
static bool execute_round(struct run *run, value_id number) {
    struct open_region round = enter_region(run, number);
    execute_sequence(run, number + 1, &round);
    continue_loop(run, &round);
    return round.is_undecided;
}

static void execute_vague_rounds(struct run *run, value_id number, const struct open_region *loop, size_t first_write,
                                 unsigned serial) {
    bool was_vague = run->is_vague, is_news = true;
    run->is_vague = true;
    run->guard = loop->guard;
    widen_writes(run, first_write, serial);
    for (int count = 0; count < MOST_VAGUE_ROUNDS && is_news; count++) {
        first_write = run->writes.count;
        run->guard = also(run, loop->guard, unknown_term(run->arena, SCALAR_BOOL, 0));
        execute_round(run, number);
        run->guard = loop->guard;
        is_news = widen_writes(run, first_write, serial);
    }
    run->is_vague = was_vague;
    /* Values that have not settled may have hidden a branch, and with it anything at all. */
    if (is_news) run->steps_left = -1;
}

static void execute_loop(struct run *run, value_id number) {
    struct open_region loop = enter_region(run, number);
    size_t first_write = run->writes.count;
    unsigned serial = ++run->serial, rounds = run->open_loops++ ? ROUNDS_IF_UNDECIDED : ROUNDS_OF_OUTER_LOOP;
    bool was_speculative = run->is_speculative;
    for (unsigned count = 0; count < rounds && !run->is_vague && !is_dead(run); count++) {
        loop.is_undecided |= execute_round(run, number);
        run->is_speculative |= loop.is_undecided;
        if (loop.is_undecided) rounds = ROUNDS_IF_UNDECIDED;
    }
    bool is_unfinished = loop.is_undecided || !is_dead(run);
    if (is_unfinished) execute_vague_rounds(run, number, &loop, first_write, serial);
    run->is_speculative = was_speculative;
    if (--run->open_loops == 0) run->writes.count = 0;
    if (arrive(run, &loop, EXIT_BREAK) || is_unfinished) join_paths(run, &loop);
}

/* The values of a case are lowered where no path leads, so they are read from the body. */
static const struct term *case_value(struct run *run, value_id number, enum scalar_type type) {
    const struct operation *value = number ? operation_at(run->frame->body, number) : NULL;
    if (value && value->opcode == OP_CONVERT) return case_value(run, value->a, type);
    return value && value->opcode == OP_CONSTANT ? constant_term(run->arena, type, value->constant, UINT32_MAX)
                                                 : unknown_term(run->arena, type, 0);
}

static const struct term *matches_case(struct run *run, const struct open_region *region,
                                       const struct operation *label) {
    const struct term *selector = region->selector;
    if (label->a != label->b) return unknown_term(run->arena, SCALAR_BOOL, selector->traits);
    return operation_term(run->arena, OP_EQUAL, SCALAR_BOOL, selector, case_value(run, label->a, selector->type));
}

static const struct term *matches_no_case(struct run *run, const struct open_region *region) {
    const struct frame *frame = run->frame;
    value_id opening = (value_id)(region->opening - frame->body->operations.items) + 1;
    const struct term *any = constant_term(run->arena, SCALAR_BOOL, 0, UINT32_MAX);
    for (value_id number = opening + 1; number < frame->ends[opening]; number++) {
        const struct operation *operation = operation_at(frame->body, number);
        if (opens_region(operation->opcode)) number = end_of_region(frame, number);
        if (operation->opcode == OP_CASE)
            any = operation_term(run->arena, OP_LOGICAL_OR, SCALAR_BOOL, any, matches_case(run, region, operation));
    }
    return negation(run->arena, any);
}

static void enter_case(struct run *run, const struct open_region *region, const struct operation *label) {
    const struct term *matches =
        label->opcode == OP_CASE ? matches_case(run, region, label) : matches_no_case(run, region);
    const struct term *falls_through = condition_given(run->arena, run->guard, region->guard);
    run->guard =
        also(run, region->guard, operation_term(run->arena, OP_LOGICAL_OR, SCALAR_BOOL, falls_through, matches));
}

static void execute_block(struct run *run, value_id number) {
    struct open_region region = enter_region(run, number);
    bool may_be_skipped = false;
    if (region.opening->opcode == OP_SWITCH) {
        region.selector = operand(run, region.opening->a);
        const struct term *unmatched = matches_no_case(run, &region);
        may_be_skipped = !is_constant(unmatched) || unmatched->constant;
        run->guard = &never;
    }
    execute_sequence(run, number + 1, &region);
    bool is_left = region.opening->opcode != OP_TRY && arrive(run, &region, EXIT_BREAK);
    if (is_left || may_be_skipped || !is_dead(run)) join_paths(run, &region);
}

/* Any `goto` may lead to a label, so nothing is known there. */
static void enter_label(struct run *run, const struct operation *label) {
    if (is_dead(run) && !run->frame->has_jumped) return;
    run->lost_up_to = run->serial;
    run->guard = also(run, run->frame->guard, unknown_term(run->arena, SCALAR_BOOL, BY_THREAD_DATA));
    note_unseen_code(run, label);
}

static void leave(struct run *run, const struct operation *operation) {
    static const enum exit_kind kinds[] = {
        [OP_BREAK] = EXIT_BREAK, [OP_CONTINUE] = EXIT_CONTINUE, [OP_RETURN] = EXIT_RETURN, [OP_GOTO] = EXIT_RETURN};
    if (operation->opcode == OP_RETURN && operation->a)
        write_cell(run, start_of(run, run->frame->result), operand(run, operation->a));
    run->frame->has_jumped |= operation->opcode == OP_GOTO;
    if (operation->opcode != OP_STOP) jump(run, kinds[operation->opcode], run->guard);
    run->guard = &never;
}

static void execute_live(struct run *run, value_id number, struct open_region *region) {
    const struct operation *operation = operation_at(run->frame->body, number);
    switch (operation->opcode) {
    case OP_IF: execute_if(run, number); break;
    case OP_LOOP: execute_loop(run, number); break;
    case OP_SWITCH:
    case OP_BLOCK:
    case OP_TRY: execute_block(run, number); break;
    case OP_WHILE:
        if (region) test_loop(run, operation, region);
        break;
    case OP_BREAK:
    case OP_CONTINUE:
    case OP_RETURN:
    case OP_GOTO:
    case OP_STOP: leave(run, operation); break;
    default: execute_step(run, number);
    }
}

/* Executes operations up to the OP_ELSE or OP_END that closes them. Nothing is taken to throw, so a handler ends them
 * too. */
static void execute_sequence(struct run *run, value_id first, struct open_region *region) {
    const struct frame *frame = run->frame;
    for (value_id number = first; number <= frame->body->operations.count && --run->steps_left >= 0; number++) {
        const struct operation *operation = operation_at(frame->body, number);
        enum opcode opcode = operation->opcode;
        bool is_case = opcode == OP_CASE || opcode == OP_DEFAULT;
        if (opcode == OP_ELSE || opcode == OP_END || opcode == OP_CATCH) break;
        if (is_case && region && region->selector)
            enter_case(run, region, operation);
        else if (is_case || opcode == OP_LABEL)
            enter_label(run, operation);
        else if (opcode == OP_NEXT && region)
            continue_loop(run, region);
        else if (!is_dead(run))
            execute_live(run, number, region);
        if (opens_region(opcode)) number = end_of_region(frame, number);
    }
}

void execute_body(struct run *run) {
    struct open_region body = {.guard = run->guard, .first_exit = run->exits.count};
    execute_sequence(run, 1, NULL);
    if (arrive(run, &body, EXIT_RETURN) || !is_dead(run)) run->guard = body.guard;
    run->exits.count = body.first_exit;
    run->frame->has_returned = true;
}
