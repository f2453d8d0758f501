/* Function templates that a braced list names, as in a table of kernels. libclang shows such a list only as it is
 * written, so the instantiation that each name stands for is not in the tree. It is among those that the unit has made,
 * and is told by elimination: nothing else names it. */
#include "analysis/frontend/extract/walk.h"

void note_listed_templates(struct walk *walk, CXCursor reference, CXCursor overloads, struct context context) {
    struct extractor *extractor = walk->extractor;
    if (context.is_unevaluated) return;
    for (unsigned index = 0; index < clang_getNumOverloadedDecls(overloads); index++) {
        CXCursor candidate = clang_getOverloadedDecl(overloads, index);
        if (candidate.kind != CXCursor_FunctionTemplate || !is_non_system_cursor(extractor, candidate)) continue;
        const struct function *pattern =
            function_of(extractor, is_null(pattern_of(candidate)) ? candidate : pattern_of(candidate));
        struct place place = token_place(extractor, clang_getCursorLocation(reference), pattern->name);
        struct use *use = add_use(walk, USE_FUNCTION_ADDRESS, place, context);
        array_push(&extractor->scratch, &extractor->listed_templates,
                   (struct listed_template){walk->function, pattern->key, *use});
        /* Until the instantiation is known, this use tells hover what the name is. */
        use->target = pattern->key;
        use->evaluation = UNEVALUATED;
        extractor->facts->has_listed_templates = true;
    }
}

bool name_listed_instantiations(struct extractor *extractor) {
    bool has_named = false;
    if (!extractor->listed_templates.count) return false;
    array_each (instantiation, &extractor->instantiations) {
        if (facts_function(extractor->facts, function_key(extractor, *instantiation))) continue;
        fact_key pattern = function_key(extractor, pattern_of(*instantiation));
        const struct function *last_user = NULL;
        /* Describing the instantiation walks no body, so the list does not grow meanwhile. */
        array_each (listed, &extractor->listed_templates) {
            if (listed->pattern != pattern || listed->user == last_user) continue;
            struct use use = listed->use;
            use.target = function_of(extractor, *instantiation)->key;
            array_push(extractor->arena, &listed->user->uses, use);
            last_user = listed->user;
            has_named = true;
        }
    }
    return has_named;
}
