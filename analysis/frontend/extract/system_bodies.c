/* Which functions of system headers get a lowered body. Most of a library has nothing to do with the GPU, and PyTorch's
 * headers alone have tens of thousands of functions, so only those are chosen that can get a pointer to the device. */
#include "analysis/frontend/extract/extractor.h"

#include "analysis/compilers/headers/embedded.h"
#include "support/path.h"

enum { DEEPEST_SEARCH = 3 };

/* What the toolkit and the standard library do with memory is known from the table. */
static bool is_of_third_party(struct extractor *extractor, CXCursor function) {
    struct place place = place_at(extractor, clang_getCursorLocation(function));
    const struct source_file *file = place.in_system_header ? facts_file(extractor->facts, place.file) : NULL;
    const struct build *build = extractor->unit->target.build;
    if (!file || starts_with(file->path, EMBEDDED_ROOT) ||
        (build->resource_directory && path_is_inside(file->path, build->resource_directory)))
        return false;
    array_each (folder, &build->toolkit.include_directories)
        if (path_is_inside(file->path, *folder)) return false;
    return !(traits_of_type_declaration(extractor, function) & (LIBRARY_STANDARD | LIBRARY_HAS_MEMORY_ROLE));
}

struct search {
    struct extractor *extractor;
    int depth; /* in calls that may still be looked into */
    bool is_found;
};

static bool uses_runtime(struct extractor *extractor, CXCursor definition, int depth);

static enum CXChildVisitResult find_runtime_call(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    struct search *search = data;
    CXCursor callee = cursor.kind == CXCursor_CallExpr ? clang_getCursorReferenced(cursor) : clang_getNullCursor();
    if (!is_function(callee)) return CXChildVisit_Recurse;
    CXString name = clang_getCursorSpelling(callee);
    struct memory_use use = library_memory_use(clang_getCString(name));
    search->is_found = library_traits(clang_getCString(name)) & LIBRARY_CONFIGURES_LAUNCH || involves_device(use);
    clang_disposeString(name);
    if (!search->is_found && search->depth && is_of_third_party(search->extractor, callee))
        search->is_found = uses_runtime(search->extractor, clang_getCursorDefinition(callee), search->depth - 1);
    return search->is_found ? CXChildVisit_Break : CXChildVisit_Recurse;
}

/* The answer is kept for each depth, so that it does not depend on which function is asked about first. */
static bool uses_runtime(struct extractor *extractor, CXCursor definition, int depth) {
    static const bool answers[] = {false, true};
    const uintptr_t key[] = {(uintptr_t)node_of(definition), (uintptr_t)depth};
    void **slot = map_slot(&extractor->scratch, &extractor->runtime_users, key, sizeof key);
    if (!*slot) {
        struct search search = {extractor, depth, false};
        if (is_function(definition)) clang_visitChildren(definition, find_runtime_call, &search);
        *slot = (void *)&answers[search.is_found];
    }
    return *(const bool *)*slot;
}

bool is_worth_lowering(struct extractor *extractor, CXCursor definition, const struct function *function) {
    if (is_pattern(function) || function->kind == FUNCTION_LAMBDA || function->library & LIBRARY_HAS_MEMORY_ROLE ||
        extractor->unit->skips_bodies || !is_of_third_party(extractor, definition))
        return false;
    return function->specifiers & (SPECIFIER_DEVICE | SPECIFIER_GLOBAL) ||
           uses_runtime(extractor, definition, DEEPEST_SEARCH);
}
