/* The walk over statements. It gives each use the reachability of its statement, and the conditions that it is under.
 */
#include "analysis/frontend/extract/walk.h"

static uint32_t walk_part(struct walk *walk, struct statement *statement, struct context context);

/* Each of these functions that returns a number returns the `condition` of the code that follows the statement. */
static uint32_t walk_sequence(struct walk *walk, struct statement *statement, uint32_t first, uint32_t end,
                              struct context context) {
    for (uint32_t index = first; index < end; index++)
        context.condition = walk_part(walk, &statement->parts[index], context);
    return context.condition;
}

static bool is_if_constexpr(struct extractor *extractor, CXCursor statement) {
    uint32_t at = 0;
    struct text text = spelled_text(extractor, clang_getCursorLocation(statement), &at);
    at = next_token(text, at);
    return byte_at(text, at) != '(' && !word_is_at(text, at, "consteval") && byte_at(text, at) != '!';
}

static uint32_t walk_if(struct walk *walk, struct statement *statement, struct context context) {
    struct statement *condition = part_at(statement, statement->condition);
    /* In a library's instantiation the discarded branch is empty, so its text need not be read. */
    bool is_compile_time = condition && (statement->is_decided || is_pattern(walk->function)) && walk->is_non_system &&
                           is_if_constexpr(walk->extractor, statement->cursor);
    struct context of_condition = context;
    of_condition.in_if_constexpr_condition = is_compile_time;
    walk_sequence(walk, statement, 0, statement->condition, of_condition);
    if (!condition) return context.condition;
    of_condition.in_constant_expression |= is_compile_time;
    walk_part(walk, condition, of_condition);

    uint32_t ends[2];
    bool completes[2];
    for (uint32_t index = 0; index < COUNT_OF(ends); index++) {
        struct statement *branch = part_at(statement, statement->condition + 1 + index);
        bool outcome = index == 0, is_not_taken = statement->is_decided && outcome != statement->outcome;
        struct context inner =
            statement->is_decided ? context : under_condition(walk, context, condition->cursor, outcome);
        inner.is_discarded |= is_not_taken && is_compile_time;
        inner.in_if_constexpr_condition = false;
        inner.in_if_constexpr |= is_compile_time;
        ends[index] = branch ? walk_part(walk, branch, inner) : inner.condition;
        completes[index] = branch ? branch->completes : !is_not_taken;
    }
    return !completes[0] ? ends[1] : !completes[1] ? ends[0] : context.condition;
}

/* A loop from 0 up to a parameter runs only if that is not 0. */
static struct context in_loop_body(struct walk *walk, const struct statement *loop, struct context context) {
    int64_t first = 0;
    if (!walk->tracks_values || !counts_from(loop, &first) || first != 0) return context;
    CXCursor condition = loop->parts[loop->condition].cursor, bound = last_child(condition);
    bool counts_to_parameter = clang_getCursorBinaryOperatorKind(condition) == CXBinaryOperator_LT &&
                               value_of(walk, bound).kind == VALUE_PARAMETER;
    return counts_to_parameter ? under_condition(walk, context, bound, true) : context;
}

/* The range is bound to a reference, where any other statement's expression is discarded. */
static void walk_range_for_head(struct walk *walk, struct statement *loop, struct context context) {
    if (loop->part_count >= 3 && !is_pattern(walk->function))
        add_range_for_calls(walk, last_part(loop)[-2].cursor, last_part(loop)[-1].cursor, context);
    for (uint32_t index = 0; index + 1 < loop->part_count; index++)
        walk_node(walk, loop->parts[index].cursor, context, (struct consumer){.access = ACCESS_ADDRESS});
}

static uint32_t walk_compound(struct walk *walk, struct statement *statement, struct context context) {
    uint32_t body = statement->part_count - 1;
    struct context inner = context;
    switch (statement->cursor.kind) {
    case CXCursor_CompoundStmt: return walk_sequence(walk, statement, 0, statement->part_count, context);
    case CXCursor_IfStmt: return walk_if(walk, statement, context);
    case CXCursor_LabelStmt: inner.condition = 0; return walk_part(walk, last_part(statement), inner);
    case CXCursor_CaseStmt:
    case CXCursor_DefaultStmt:
        inner.in_constant_expression = true;
        walk_sequence(walk, statement, 0, body, inner);
        if (statement->is_entered) context.condition = context.case_condition;
        return walk_part(walk, last_part(statement), context);
    case CXCursor_SwitchStmt:
        walk_sequence(walk, statement, 0, body, context);
        if (body && !statement->is_decided) inner = under_selection(walk, context, last_part(statement)[-1].cursor);
        inner.case_condition = inner.condition;
        break;
    case CXCursor_ForStmt:
        walk_sequence(walk, statement, 0, body, context);
        inner = in_loop_body(walk, statement, context);
        break;
    case CXCursor_CXXForRangeStmt: walk_range_for_head(walk, statement, context); break;
    default:
        for (uint32_t index = 0; index < body; index++) walk_part(walk, &statement->parts[index], context);
    }
    walk_part(walk, last_part(statement), inner);
    return context.condition;
}

static uint32_t walk_part(struct walk *walk, struct statement *statement, struct context context) {
    CXCursor cursor = statement->cursor;
    context.is_dead = !statement->is_reachable;
    statement->first_use = (uint32_t)walk->function->uses.count;
    if (clang_isStatement(cursor.kind)) add_to_shape(walk, cursor);
    if (clang_isStatement(cursor.kind)) note_restrictions(walk, cursor, context);
    if (cursor.kind == CXCursor_CXXTryStmt) add_keyword_use(walk, cursor, KEYWORD_TRY, context);
    if (statement->part_count)
        context.condition = walk_compound(walk, statement, context);
    else if (cursor.kind == CXCursor_GCCAsmStmt && walk->is_non_system)
        walk_assembly(walk, cursor, context);
    else if (clang_isStatement(cursor.kind))
        walk_children(walk, cursor, context);
    else
        walk_node(walk, cursor, context, (struct consumer){.access = ACCESS_NONE});
    statement->end_use = (uint32_t)walk->function->uses.count;
    return context.condition;
}

struct statement *walk_statement(struct walk *walk, CXCursor cursor, struct context context) {
    struct statement *statement = statement_tree_of(walk->extractor, walk->function, cursor, !context.is_dead);
    walk_part(walk, statement, context);
    return statement;
}
