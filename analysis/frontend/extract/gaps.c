/* Code that the tree lacks. An error, also one that we drop or that clang never gives, can cost an expression, a
 * declaration, a statement or a whole instantiation. Each such place becomes a use, so that it cannot pass for checked.
 *
 * Outside a template, only an error makes a type dependent or, outside a braced list, leaves a set of
 * overloads unresolved. */
#include "analysis/frontend/extract/errors.h"
#include "analysis/frontend/extract/walk.h"

static bool is_dependent_type(CXType type) { return type.kind == CXType_Dependent; }

bool is_unresolved(const struct walk *walk, CXCursor expression) {
    return !is_pattern(walk->function) && is_dependent_type(clang_getCursorType(expression));
}

static void add_gap(struct walk *walk, struct place place, enum gap_kind kind, struct context context) {
    add_use(walk, USE_GAP, place, context)->gap.kind = kind;
    walk->function->has_gap = true;
}

void note_gap(struct walk *walk, CXCursor cursor, enum gap_kind kind, struct context context) {
    /* Borrowed code may be a template's own, in which dependent types are no sign of an error. */
    if (is_pattern(walk->function) || context.borrowed_as || context.is_unevaluated || context.is_discarded) return;
    add_gap(walk, token_place(walk->extractor, clang_getCursorLocation(cursor), ""), kind, context);
}

/* An object of a class may have operators, conversions and friends, which were then not looked up. */
static bool has_class_operand(struct extractor *extractor, CXCursor expression) {
    struct children children = push_children(extractor, expression);
    bool is_found = false;
    for (size_t index = 0; index < children.count && !is_found; index++) {
        CXCursor child = child_at(extractor, children, index);
        is_found = clang_isExpression(child.kind) && canonical_type_of(child).kind == CXType_Record;
    }
    pop_children(extractor, children);
    return is_found;
}

CXCursor sole_candidate(struct walk *walk, CXCursor call, CXCursor callee) {
    if (callee.kind != CXCursor_OverloadedDeclRef || clang_getNumOverloadedDecls(callee) != 1 ||
        !is_unresolved(walk, call) || has_class_operand(walk->extractor, call))
        return callee;
    CXCursor candidate = clang_getOverloadedDecl(callee, 0);
    return candidate.kind == CXCursor_FunctionDecl && !clang_isInvalidDeclaration(candidate) ? candidate : callee;
}

/* clang keeps the operands of what it rejects, so a built-in operator on numbers or pointers loses nothing. */
void note_unresolved(struct walk *walk, CXCursor expression, struct context context) {
    bool is_lost_name = expression.kind == CXCursor_MemberRefExpr
                            ? is_null(clang_getCursorReferenced(expression))
                            : expression.kind == CXCursor_UnexposedExpr && is_null(first_child(expression));
    if (is_lost_name || has_class_operand(walk->extractor, expression))
        note_gap(walk, expression, GAP_EXPRESSION, context);
}

/* The user's own invalid declaration has an error that is kept, and a failed instantiation has a gap of its own. */
void note_lost_call(struct walk *walk, CXCursor call, CXCursor callee, struct context context) {
    bool is_lost = is_function(callee) ? clang_isInvalidDeclaration(callee) && is_null(pattern_of(callee)) &&
                                             !is_non_system_cursor(walk->extractor, callee)
                                       : is_unresolved(walk, call);
    if (is_lost) note_gap(walk, call, GAP_EXPRESSION, context);
}

void note_lost_variable(struct walk *walk, CXCursor declaration, struct context context) {
    CXCursor initializer = clang_Cursor_getVarDeclInitializer(declaration);
    CXType value = clang_getCursorType(initializer);
    bool lacks_constructor = !is_null(initializer) && (value.kind == CXType_Invalid || is_dependent_type(value)) &&
                             element_type(clang_getCursorType(declaration)).kind == CXType_Record;
    if (lacks_constructor || clang_isInvalidDeclaration(declaration))
        note_gap(walk, declaration, GAP_DECLARATION, context);
}

bool is_lost_instantiation(CXCursor declaration) {
    CXCursor pattern = pattern_of(declaration);
    return !is_null(pattern) && (clang_isInvalidDeclaration(declaration) || clang_isInvalidDeclaration(pattern) ||
                                 clang_isInvalidDeclaration(clang_getCursorSemanticParent(declaration)));
}

/* A statement that clang cannot parse leaves no node. Then the innermost one at the error is the block around it.
 * Finding that takes a walk over the function, which a `throw` or a `try` can spare, since clang keeps those. */
static bool is_in_lost_statement(const struct raw_error *raw) {
    return is_non_system(raw->error.place) && raw->reading.suspicion != SUSPECT_LOOP_PRAGMA &&
           raw->error.kind != ERROR_EXCEPTION &&
           clang_getCursor(raw->extractor->parsed, raw->location).kind == CXCursor_CompoundStmt;
}

static bool leads_to(const struct raw_error *raw, const struct function *function) {
    array_each (note, &raw->notes)
        if (place_contains(function->extent, place_at(raw->extractor, note->location))) return true;
    return place_contains(function->extent, raw->error.place);
}

bool blame_gaps_on(const struct raw_error *raw) {
    bool is_lost = is_in_lost_statement(raw), has_cost = false;
    array_each (item, &raw->extractor->facts->functions) {
        struct function *function = *item;
        if (is_lost && place_contains(function->body, raw->error.place))
            add_gap(&(struct walk){raw->extractor, .function = function}, raw->error.place, GAP_STATEMENT,
                    (struct context){0});
        if (!function->has_gap || !leads_to(raw, function)) continue;
        has_cost = true;
        array_each (use, &function->uses)
            if (use->kind == USE_GAP && !use->gap.cause) use->gap.cause = raw->error.message;
    }
    return has_cost;
}
