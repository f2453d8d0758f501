/* nvcc decides what an extended lambda captures as it reads the text, and refuses to do that inside `if constexpr`:
 * even in the condition or a discarded branch, in a template that nothing instantiates, and for a constant. */
#include "analysis/frontend/extract/walk.h"

void find_late_captures(struct extractor *extractor, CXCursor expression, const cursor_list *listed,
                        const local_use_list *uses, const struct function *function, struct lambda *lambda) {
    if (!lambda->capture_default) return;
    struct map seen = {0};
    array_each (reference, listed) {
        const void *variable = node_of(clang_getCursorReferenced(*reference));
        map_first_sight(&extractor->scratch, &seen, (const void *)&variable, sizeof variable);
    }
    CXSourceLocation start = clang_getCursorLocation(expression);
    array_each (use, uses) {
        const void *variable = node_of(use->variable);
        if (use->variable.kind == CXCursor_FieldDecl ||
            !map_first_sight(&extractor->scratch, &seen, (const void *)&variable, sizeof variable) ||
            !use->in_if_constexpr || use->may_be_constant_expression ||
            !clang_isBeforeInTranslationUnit(clang_getCursorLocation(use->variable), start))
            continue;
        array_push(extractor->arena, &lambda->late_captures,
                   (struct late_capture){take_string(extractor->arena, clang_getCursorSpelling(use->variable)),
                                         relative_to(function, token_place(extractor, use->location, ""))});
    }
}
