/* An instantiation of a constexpr template is an ordinary function if its arguments rule constant evaluation out. clang
 * still calls it constexpr, but nvcc does not, and so its relaxed flag does not cover it. */
#include "analysis/frontend/extract/type_traits.h"
#include "analysis/frontend/extract/walk.h"

/* A host-device function can be called from both sides, whether or not it is constexpr. */
static bool may_lose_constexpr(const struct walk *walk) {
    const struct function *function = walk->function;
    return walk->extractor->dialect->is_imitated && function->constness == CONSTEXPR && is_instantiation(function) &&
           !function->is_non_literal && !is_defaulted(function) && function->kind != FUNCTION_LAMBDA &&
           sides_of(function) != (SPECIFIER_HOST | SPECIFIER_DEVICE);
}

void note_literal_requirement(struct walk *walk, CXType type) {
    if (may_lose_constexpr(walk)) walk->function->is_non_literal = is_non_literal(walk->extractor, type);
}

static bool is_run_time_constructor(struct extractor *extractor, CXCursor constructor) {
    if (constructor.kind != CXCursor_Constructor) return false;
    const struct function *function = function_of(extractor, constructor);
    return !is_constexpr(function) && !is_defaulted(function);
}

static CXCursor constructor_behind(struct extractor *extractor, const struct part_initializer *initializer) {
    if (!is_null(initializer->value)) {
        CXCursor value = strip_expression(initializer->value);
        return value.kind == CXCursor_CallExpr ? clang_getCursorReferenced(value) : clang_getNullCursor();
    }
    const struct record *record = record_of(extractor, clang_getCursorType(initializer->part));
    return record ? record->default_constructor : clang_getNullCursor();
}

void note_constexpr_requirements(struct walk *walk) {
    if (!may_lose_constexpr(walk)) return;
    CXType type = canonical_type_of(walk->definition);
    note_literal_requirement(walk, clang_getResultType(type));
    for (int index = 0; index < clang_getNumArgTypes(type); index++)
        note_literal_requirement(walk, clang_getArgType(type, (unsigned)index));
    array_each (initializer, &walk->walked.initializers)
        walk->function->is_non_literal |=
            is_run_time_constructor(walk->extractor, constructor_behind(walk->extractor, initializer));
}
