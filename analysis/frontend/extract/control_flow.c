/* Statements that branch, loop or jump, and which of the code in and after them can run. */
#include "analysis/frontend/extract/walk.h"

/* A `switch` whose body is being walked. */
struct selection {
    struct context entry;
    bool is_constant, has_matching_case;
    int64_t value;
};

static const struct consumer discarded = {.access = ACCESS_NONE};

/* A child of a statement, which may also be an expression or a declaration. */
static struct context walk_part(struct walk *walk, CXCursor part, struct context context) {
    if (clang_isStatement(part.kind)) return walk_statement(walk, part, context);
    walk_node(walk, part, context, discarded);
    return context;
}

/* The context, at a point that is reached in the same way as `source`. */
static struct context reached_like(struct context context, struct context source) {
    context.is_dead = source.is_dead;
    context.condition = source.condition;
    return context;
}

static struct context walk_sequence(struct walk *walk, struct children parts, struct context context) {
    for (size_t index = 0; index < parts.count; index++)
        context = walk_part(walk, child_at(walk->extractor, parts, index), context);
    return context;
}

static bool is_if_constexpr(struct extractor *extractor, CXCursor statement) {
    uint32_t at = 0;
    struct text text = spelled_text(extractor, clang_getCursorLocation(statement), &at);
    at = next_token(text, at);
    return byte_at(text, at) != '(' && !word_is_at(text, at, "consteval") && byte_at(text, at) != '!';
}

/* It is past the last part in `if consteval`, which has no condition. */
static size_t position_of_condition(struct walk *walk, struct children parts) {
    size_t position = 0;
    for (; position < parts.count; position++) {
        CXCursor part = child_at(walk->extractor, parts, position);
        if (clang_isExpression(part.kind) &&
            (canonical_type_of(part).kind == CXType_Bool || is_pattern(walk->function)))
            break;
    }
    return position;
}

static struct context walk_if(struct walk *walk, CXCursor statement, struct children parts, struct context context) {
    struct extractor *extractor = walk->extractor;
    size_t position = position_of_condition(walk, parts);
    for (size_t index = 0; index < position; index++) walk_part(walk, child_at(extractor, parts, index), context);
    if (position == parts.count) return context;
    CXCursor condition = child_at(extractor, parts, position);
    int64_t value = 0;
    bool is_known = fold(condition, &value) == CONSTANT_INTEGER;
    /* In a library's instantiation the discarded branch is empty, so its text need not be read. */
    bool is_compile_time =
        (is_known || is_pattern(walk->function)) && walk->is_non_system && is_if_constexpr(extractor, statement);
    struct context of_condition = context;
    of_condition.in_if_constexpr_condition = is_compile_time;
    of_condition.in_constant_expression |= is_compile_time;
    walk_part(walk, condition, of_condition);

    struct context ends[2];
    for (size_t branch = 0; branch < COUNT_OF(ends); branch++) {
        bool outcome = branch == 0, is_not_taken = is_known && outcome != (value != 0);
        struct context inner = is_known ? context : under_condition(walk, context, condition, outcome);
        inner.is_dead |= is_not_taken;
        inner.is_discarded |= is_not_taken && is_compile_time;
        inner.in_if_constexpr_condition = false;
        inner.in_if_constexpr |= is_compile_time;
        ends[branch] = walk_part(walk, child_at(extractor, parts, position + 1 + branch), inner);
    }
    if (ends[0].is_dead) return reached_like(context, ends[1]);
    return ends[1].is_dead ? reached_like(context, ends[0]) : context;
}

/* Whether a loop starts a counter at a constant, `first`, and its condition compares that counter with a bound. */
static bool counts_from(CXCursor start, CXCursor condition, int64_t *first) {
    if (start.kind != CXCursor_DeclStmt || condition.kind != CXCursor_BinaryOperator) return false;
    CXCursor counter = first_child(start), name = strip_expression(first_child(condition));
    return name.kind == CXCursor_DeclRefExpr && node_of(clang_getCursorReferenced(name)) == node_of(counter) &&
           fold(counter, first) == CONSTANT_INTEGER;
}

/* As `for (int i = 0; i < N; i++)` does where N is 0. */
static bool starts_past_its_bound(CXCursor start, CXCursor condition) {
    int64_t first = 0, bound = 0;
    if (!counts_from(start, condition, &first) || fold(last_child(condition), &bound) != CONSTANT_INTEGER) return false;
    enum CXTypeKind type = canonical_type_of(first_child(condition)).kind;
    if (type < CXType_Char_S && (first < 0 || bound < 0)) return false; /* The unsigned types come first. */
    switch (clang_getCursorBinaryOperatorKind(condition)) {
    case CXBinaryOperator_LT: return first >= bound;
    case CXBinaryOperator_LE: return first > bound;
    case CXBinaryOperator_GT: return first <= bound;
    case CXBinaryOperator_GE: return first < bound;
    case CXBinaryOperator_NE: return first == bound;
    default: return false;
    }
}

/* The parts that a head leaves out are no children, so the condition is told by its type. */
bool loop_never_runs(struct extractor *extractor, struct children parts) {
    for (size_t index = 0; index + 1 < parts.count; index++) {
        CXCursor part = child_at(extractor, parts, index);
        if (!clang_isExpression(part.kind) || canonical_type_of(part).kind != CXType_Bool) continue;
        int64_t value = 0;
        return fold(part, &value) == CONSTANT_INTEGER ? value == 0
                                                      : starts_past_its_bound(child_at(extractor, parts, 0), part);
    }
    return false;
}

/* A loop from 0 up to a parameter runs only if that is not 0. */
static struct context in_loop_body(struct walk *walk, struct children parts, struct context context) {
    context.is_dead |= loop_never_runs(walk->extractor, parts);
    CXCursor condition = child_at(walk->extractor, parts, 1);
    int64_t first = 0;
    bool counts_to_parameter = walk->tracks_values &&
                               counts_from(child_at(walk->extractor, parts, 0), condition, &first) && first == 0 &&
                               clang_getCursorBinaryOperatorKind(condition) == CXBinaryOperator_LT &&
                               value_of(walk, last_child(condition)).kind == VALUE_PARAMETER;
    return counts_to_parameter ? under_condition(walk, context, last_child(condition), true) : context;
}

static void walk_loop(struct walk *walk, struct children parts, struct context context) {
    for (size_t index = 0; index < parts.count; index++)
        walk_part(walk, child_at(walk->extractor, parts, index),
                  index + 1 == parts.count ? in_loop_body(walk, parts, context) : context);
}

static void walk_range_for(struct walk *walk, struct children parts, struct context context) {
    struct extractor *extractor = walk->extractor;
    if (parts.count >= 3 && !is_pattern(walk->function))
        add_range_for_calls(walk, child_at(extractor, parts, parts.count - 3),
                            child_at(extractor, parts, parts.count - 2), context);
    for (size_t index = 0; index < parts.count; index++)
        walk_node(walk, child_at(extractor, parts, index), context, (struct consumer){0});
}

/* A label of GNU's form `case 1 ... 5` has its upper end as a second child. */
static bool has_label_for(struct extractor *extractor, CXCursor statement, int64_t value) {
    struct children parts = push_children(extractor, statement);
    int64_t low = value, high = value;
    fold(child_at(extractor, parts, 0), &low);
    fold(child_at(extractor, parts, parts.count - 2), &high);
    pop_children(extractor, parts);
    return low <= value && value <= high;
}

static bool has_case_for(struct extractor *extractor, CXCursor statement, int64_t value) {
    if (!clang_isStatement(statement.kind) || statement.kind == CXCursor_SwitchStmt) return false;
    bool is_found = statement.kind == CXCursor_CaseStmt && has_label_for(extractor, statement, value);
    struct children parts = push_children(extractor, statement);
    for (size_t index = 0; index < parts.count && !is_found; index++)
        is_found = has_case_for(extractor, child_at(extractor, parts, index), value);
    pop_children(extractor, parts);
    return is_found;
}

static void walk_switch(struct walk *walk, struct children parts, struct context context) {
    struct extractor *extractor = walk->extractor;
    for (size_t index = 0; index + 1 < parts.count; index++)
        walk_part(walk, child_at(extractor, parts, index), context);
    CXCursor selector = child_at(extractor, parts, parts.count - 2), body = child_at(extractor, parts, parts.count - 1);
    struct selection selection = {0};
    selection.is_constant = clang_isExpression(selector.kind) && fold(selector, &selection.value) == CONSTANT_INTEGER;
    selection.has_matching_case = selection.is_constant && has_case_for(extractor, body, selection.value);
    selection.entry = selection.is_constant ? context : under_selection(walk, context, selector);
    context.selection = &selection;
    context.is_dead = true;
    walk_part(walk, body, context);
}

static struct context walk_case(struct walk *walk, CXCursor statement, struct children parts, struct context context) {
    struct context of_label = context;
    of_label.in_constant_expression = true;
    for (size_t index = 0; index + 1 < parts.count; index++)
        walk_part(walk, child_at(walk->extractor, parts, index), of_label);
    const struct selection *selection = context.selection;
    if (selection && (statement.kind == CXCursor_DefaultStmt
                          ? !selection->has_matching_case
                          : !selection->is_constant || has_label_for(walk->extractor, statement, selection->value)))
        context = reached_like(context, selection->entry);
    return walk_part(walk, child_at(walk->extractor, parts, parts.count - 1), context);
}

static struct context walk_compound(struct walk *walk, CXCursor statement, struct context context) {
    struct children parts = push_children(walk->extractor, statement);
    switch (statement.kind) {
    case CXCursor_IfStmt: context = walk_if(walk, statement, parts, context); break;
    case CXCursor_ForStmt:
    case CXCursor_WhileStmt: walk_loop(walk, parts, context); break;
    case CXCursor_CXXForRangeStmt: walk_range_for(walk, parts, context); break;
    case CXCursor_SwitchStmt: walk_switch(walk, parts, context); break;
    case CXCursor_CaseStmt:
    case CXCursor_DefaultStmt: context = walk_case(walk, statement, parts, context); break;
    /* A `goto` may lead here from anywhere. */
    case CXCursor_LabelStmt: context = walk_sequence(walk, parts, reached_like(context, (struct context){0})); break;
    default: context = walk_sequence(walk, parts, context);
    }
    pop_children(walk->extractor, parts);
    return context;
}

struct context walk_statement(struct walk *walk, CXCursor statement, struct context context) {
    add_to_shape(walk, statement);
    switch (statement.kind) {
    case CXCursor_CompoundStmt:
    case CXCursor_IfStmt:
    case CXCursor_ForStmt:
    case CXCursor_WhileStmt:
    case CXCursor_CXXForRangeStmt:
    case CXCursor_SwitchStmt:
    case CXCursor_CaseStmt:
    case CXCursor_DefaultStmt:
    case CXCursor_LabelStmt: return walk_compound(walk, statement, context);
    case CXCursor_ReturnStmt:
    case CXCursor_BreakStmt:
    case CXCursor_ContinueStmt:
    case CXCursor_GotoStmt:
        walk_children(walk, statement, context);
        context.is_dead = true;
        return context;
    case CXCursor_GCCAsmStmt:
        if (!walk->is_non_system) break;
        walk_assembly(walk, statement, context);
        return context;
    case CXCursor_CXXTryStmt: add_keyword_use(walk, statement, KEYWORD_TRY, context); break;
    default: break;
    }
    walk_children(walk, statement, context);
    return context;
}
