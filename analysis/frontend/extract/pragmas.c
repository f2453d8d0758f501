/* nvcc's pragmas, which clang reports as unknown ones. */
#include "analysis/frontend/extract/extractor.h"

/* Reads the token at `location` and moves past it. This works inside `_Pragma` too, whose text is in no file. */
static const char *take_token(struct extractor *extractor, CXSourceLocation *location) {
    CXToken *tokens = NULL;
    unsigned count = 0;
    clang_tokenize(extractor->parsed, clang_getRange(*location, *location), &tokens, &count);
    if (count == 0) return "";
    const char *spelling = take_string(&extractor->scratch, clang_getTokenSpelling(extractor->parsed, tokens[0]));
    *location = clang_getRangeEnd(clang_getTokenExtent(extractor->parsed, tokens[0]));
    clang_disposeTokens(extractor->parsed, tokens, count);
    return spelling;
}

static uint32_t end_of_next_head(struct text text, uint32_t at) {
    while (at < text.length && text.bytes[at] != '{' && text.bytes[at] != ';') at = next_token(text, at);
    return at + 1;
}

void extract_pragma(struct extractor *extractor, CXSourceLocation location) {
    struct pragma pragma = {.place = place_at(extractor, location)};
    const struct source_file *file = facts_file(extractor->facts, pragma.place.file);
    /* The toolkit has thousands, and restores what it suppresses. Other libraries leave warnings off for the user's
     * code. */
    if (!file || is_toolkit_file(extractor->unit->target.build, file->path)) return;
    const char *name = take_token(extractor, &location);
    if (is_non_system(pragma.place) && (equals(name, "nv_exec_check_disable") || equals(name, "hd_warning_disable"))) {
        pragma.place.end = end_of_next_head(text_of(extractor, pragma.place), pragma.place.begin);
        array_push(extractor->arena, &extractor->facts->pragmas, pragma);
    } else if (equals(name, "nv_diagnostic")) {
        pragma.kind = equals(take_token(extractor, &location), "push") ? PRAGMA_PUSH : PRAGMA_POP;
        array_push(extractor->arena, &extractor->facts->pragmas, pragma);
    } else if (starts_with(name, "nv_diag_")) {
        pragma.kind = ends_with(name, "suppress") || ends_with(name, "remark") ? PRAGMA_SUPPRESS
                      : ends_with(name, "error")                               ? PRAGMA_ERROR
                                                                               : PRAGMA_DEFAULT;
        do {
            const char *token = take_token(extractor, &location);
            pragma.number = nvcc_diagnostic_number(equals(token, "=") ? take_token(extractor, &location) : token);
            if (pragma.number) array_push(extractor->arena, &extractor->facts->pragmas, pragma);
        } while (equals(take_token(extractor, &location), ","));
    }
}
