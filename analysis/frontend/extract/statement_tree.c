#include "analysis/frontend/extract/statement_tree.h"

/* A jump may lead to one of these enclosing statements. Each is NULL if there is none. */
struct jump_targets {
    struct statement *breakable, *loop, *selection;
    int64_t selector;       /* the value of the `switch`, if that is decided */
    bool has_matching_case; /* for that value */
};

static bool is_leaf(CXCursor cursor) {
    return !clang_isStatement(cursor.kind) || cursor.kind == CXCursor_DeclStmt || cursor.kind == CXCursor_ReturnStmt ||
           cursor.kind == CXCursor_GotoStmt || cursor.kind == CXCursor_GCCAsmStmt;
}

/* The parts that a `for` loop leaves out are no children, so with few of them only the text tells which is first. */
static bool has_initializer(struct extractor *extractor, const struct statement *loop) {
    enum { ALL_PARTS = 4 };
    if (loop->part_count == 1) return false;
    if (loop->part_count >= ALL_PARTS || loop->parts->cursor.kind == CXCursor_DeclStmt) return true;
    uint32_t at = 0;
    struct text text = spelled_text(extractor, clang_getCursorLocation(loop->cursor), &at);
    return byte_at(text, next_token(text, next_token(text, at))) != ';';
}

/* A condition is told by its type, except in a template. `if consteval` has none. */
static uint32_t find_condition(const struct function *function, const struct statement *statement) {
    enum CXCursorKind kind = statement->cursor.kind;
    if (kind == CXCursor_DoStmt) return 1;
    if (kind == CXCursor_SwitchStmt && statement->part_count > 1) return statement->part_count - 2;
    if (kind != CXCursor_IfStmt && kind != CXCursor_ForStmt && kind != CXCursor_WhileStmt) return statement->part_count;
    for (uint32_t index = statement->has_initializer; index + 1 < statement->part_count; index++) {
        CXCursor part = statement->parts[index].cursor;
        if (clang_isExpression(part.kind) && (canonical_type_of(part).kind == CXType_Bool || is_pattern(function)))
            return index;
    }
    return statement->part_count;
}

static void build(struct extractor *extractor, const struct function *function, struct statement *statement) {
    if (is_leaf(statement->cursor)) return;
    struct children children = push_children(extractor, statement->cursor);
    statement->part_count = (uint32_t)children.count;
    statement->parts = arena_alloc(&extractor->scratch, children.count * sizeof *statement->parts);
    for (size_t index = 0; index < children.count; index++) {
        statement->parts[index].cursor = child_at(extractor, children, index);
        build(extractor, function, &statement->parts[index]);
    }
    pop_children(extractor, children);
    statement->has_initializer = statement->cursor.kind == CXCursor_ForStmt && has_initializer(extractor, statement);
    statement->condition = find_condition(function, statement);
}

bool counts_from(const struct statement *loop, int64_t *first) {
    const struct statement *condition = part_at(loop, loop->condition);
    if (!condition || condition->cursor.kind != CXCursor_BinaryOperator ||
        loop->parts->cursor.kind != CXCursor_DeclStmt)
        return false;
    CXCursor counter = first_child(loop->parts->cursor), name = strip_expression(first_child(condition->cursor));
    return name.kind == CXCursor_DeclRefExpr && node_of(clang_getCursorReferenced(name)) == node_of(counter) &&
           fold(counter, first) == CONSTANT_INTEGER;
}

/* An example is `for (int i = 0; i < N; i++)` where N is 0. */
static bool starts_past_its_bound(const struct statement *loop) {
    int64_t first = 0, bound = 0;
    if (!counts_from(loop, &first)) return false;
    CXCursor condition = loop->parts[loop->condition].cursor;
    if (fold(last_child(condition), &bound) != CONSTANT_INTEGER) return false;
    bool is_unsigned = canonical_type_of(first_child(condition)).kind < CXType_Char_S;
    if (is_unsigned && (first < 0 || bound < 0)) return false;
    switch (clang_getCursorBinaryOperatorKind(condition)) {
    case CXBinaryOperator_LT: return first >= bound;
    case CXBinaryOperator_LE: return first > bound;
    case CXBinaryOperator_GT: return first <= bound;
    case CXBinaryOperator_GE: return first < bound;
    case CXBinaryOperator_NE: return first == bound;
    default: return false;
    }
}

/* A label of GNU's form `case 1 ... 5` has its upper end as a second part. */
static bool has_label_for(const struct statement *label, int64_t value) {
    int64_t low = value, high = value;
    if (label->part_count > 1) fold(label->parts->cursor, &low);
    if (label->part_count > 1) fold(label->parts[label->part_count - 2].cursor, &high);
    return low <= value && value <= high;
}

static bool has_case_for(const struct statement *statement, int64_t value) {
    if (statement->cursor.kind == CXCursor_CaseStmt && has_label_for(statement, value)) return true;
    for (uint32_t index = 0; index < statement->part_count; index++)
        if (statement->parts[index].cursor.kind != CXCursor_SwitchStmt && has_case_for(&statement->parts[index], value))
            return true;
    return false;
}

/* Decides the statement's condition where a constant does, and returns the targets of the jumps inside it. */
static struct jump_targets enter_statement(struct statement *statement, struct jump_targets targets) {
    const struct statement *condition = part_at(statement, statement->condition);
    int64_t value = 0;
    statement->is_decided =
        condition && clang_isExpression(condition->cursor.kind) && fold(condition->cursor, &value) == CONSTANT_INTEGER;
    statement->outcome = value != 0;
    if (!statement->is_decided && statement->has_initializer) statement->is_decided = starts_past_its_bound(statement);
    switch (statement->cursor.kind) {
    case CXCursor_ForStmt:
    case CXCursor_WhileStmt:
    case CXCursor_DoStmt:
    case CXCursor_CXXForRangeStmt: targets.breakable = targets.loop = statement; return targets;
    case CXCursor_SwitchStmt:
        return (struct jump_targets){statement, targets.loop, statement, value,
                                     statement->is_decided && has_case_for(statement, value)};
    default: return targets;
    }
}

static bool is_entered(const struct statement *label, struct jump_targets targets) {
    if (!targets.selection || !targets.selection->is_reachable) return false;
    if (label->cursor.kind == CXCursor_DefaultStmt) return !targets.has_matching_case;
    return !targets.selection->is_decided || has_label_for(label, targets.selector);
}

static bool is_part_reachable(const struct statement *statement, uint32_t index) {
    bool is_body = index + 1 == statement->part_count;
    switch (statement->cursor.kind) {
    case CXCursor_CompoundStmt: return index ? statement->parts[index - 1].completes : statement->is_reachable;
    case CXCursor_IfStmt:
        if (statement->is_decided && index == statement->condition + (statement->outcome ? 2 : 1)) return false;
        break;
    case CXCursor_ForStmt:
    case CXCursor_WhileStmt:
        if (is_body && statement->is_decided && !statement->outcome) return false;
        break;
    case CXCursor_SwitchStmt: return statement->is_reachable && !is_body;
    case CXCursor_CaseStmt:
    case CXCursor_DefaultStmt: return statement->is_reachable || (is_body && statement->is_entered);
    /* A `goto` may lead to a label from anywhere. */
    case CXCursor_LabelStmt: return true;
    default: break;
    }
    return statement->is_reachable;
}

static bool completes(const struct statement *statement) {
    switch (statement->cursor.kind) {
    case CXCursor_ReturnStmt:
    case CXCursor_BreakStmt:
    case CXCursor_ContinueStmt:
    case CXCursor_GotoStmt: return false;
    case CXCursor_CompoundStmt:
    case CXCursor_CaseStmt:
    case CXCursor_DefaultStmt:
    case CXCursor_LabelStmt: return statement->part_count ? last_part(statement)->completes : statement->is_reachable;
    case CXCursor_IfStmt: {
        const struct statement *then = part_at(statement, statement->condition + 1),
                               *other = part_at(statement, statement->condition + 2);
        return (then && then->completes) ||
               (other ? other->completes : is_part_reachable(statement, statement->condition + 2));
    }
    default: return statement->runs;
    }
}

static void mark_reachable(struct statement *statement, bool is_reachable, struct jump_targets targets) {
    enum CXCursorKind kind = statement->cursor.kind;
    statement->runs = statement->is_reachable = is_reachable;
    if (kind == CXCursor_BreakStmt && targets.breakable) targets.breakable->has_break |= is_reachable;
    if (kind == CXCursor_ContinueStmt && targets.loop) targets.loop->has_continue |= is_reachable;
    if (kind == CXCursor_CaseStmt || kind == CXCursor_DefaultStmt)
        statement->is_entered = is_entered(statement, targets);
    targets = enter_statement(statement, targets);
    for (uint32_t index = 0; index < statement->part_count; index++) {
        mark_reachable(&statement->parts[index], is_part_reachable(statement, index), targets);
        statement->runs |= statement->parts[index].runs;
    }
    statement->completes = completes(statement);
}

struct statement *statement_tree_of(struct extractor *extractor, const struct function *function, CXCursor cursor,
                                    bool is_reachable) {
    struct statement *root = arena_new(&extractor->scratch, struct statement);
    root->cursor = cursor;
    build(extractor, function, root);
    mark_reachable(root, is_reachable, (struct jump_targets){0});
    return root;
}

static bool is_logical(CXCursor expression) {
    enum CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(expression);
    return expression.kind == CXCursor_BinaryOperator &&
           (kind == CXBinaryOperator_LAnd || kind == CXBinaryOperator_LOr);
}

struct decision decide_operand(CXCursor condition) {
    /* A long chain of `&&` nests on the left, and to evaluate each of its parts would take quadratic time. */
    enum { LONGEST_CHAIN = 4 };
    CXCursor first = condition;
    for (int depth = 0; is_logical(first); depth++, first = first_child(first))
        if (depth == LONGEST_CHAIN) return (struct decision){0};
    int64_t value = 0, ignored = 0;
    if (fold(condition, &value) != CONSTANT_INTEGER) return (struct decision){0};
    return (struct decision){true, value != 0, !is_logical(condition) || fold(first, &ignored) == CONSTANT_INTEGER};
}
