/* clang's diagnostics as facts. They have no ids in the C API, so their kind is told from their text. */
#include "analysis/facts/extract/extractor.h"

#include "analysis/parse/inputs.h"

static const struct {
    const char *part, *other_part;
    enum error_kind kind;
} kinds[] = {
    {"' file not found", "", ERROR_MISSING_HEADER},
    {"cannot open file", "", ERROR_MISSING_HEADER},
    {"reference to __global__ function", "", ERROR_DEVICE_LAUNCH},
    {"device-side kernel call", "", ERROR_DEVICE_LAUNCH},
    {"kernel launch from __device__", "", ERROR_DEVICE_LAUNCH},
    {"reference to __host__ variable", "", ERROR_HOST_VARIABLE},
    {"reference to __", " function '", ERROR_WRONG_SIDE_CALL},
    {"call to global function", "not configured", ERROR_KERNEL_NOT_LAUNCHED},
    {"kernel call to non-global function", "", ERROR_NOT_A_KERNEL},
    {"cannot use 'throw' in __", "", ERROR_EXCEPTION},
    {"cannot use 'try' in __", "", ERROR_EXCEPTION},
    {"kernel function", "", ERROR_KERNEL_DECLARATION},
    {"'global'", "attributes are not compatible", ERROR_KERNEL_DECLARATION},
    {"cannot overload __", "", ERROR_SPACE_CONFLICT},
    {"without __host__ or __device__ attributes cannot overload", "", ERROR_SPACE_CONFLICT},
    {"redefinition of '", "", ERROR_REDEFINITION},
    {"class member cannot be redeclared", "", ERROR_REDEFINITION},
    {"constructor cannot be redeclared", "", ERROR_REDEFINITION},
    {"marked 'override' hides virtual member function", "", ERROR_HIDDEN_OVERRIDE},
    {"initialization is not supported for __", "", ERROR_DEVICE_INITIALIZER},
    {"__shared__ local variables not allowed", "", ERROR_MEMORY_SPACE},
    {"__shared__ variable", "cannot be 'extern'", ERROR_MEMORY_SPACE},
    {"'shared'", "attributes are not compatible", ERROR_MEMORY_SPACE},
    {"are not allowed on non-static local variables", "", ERROR_MEMORY_SPACE},
    {"within a __", "may be marked 'static'", ERROR_MEMORY_SPACE},
    {"capture host variable", "", ERROR_REFERENCE_CAPTURE},
    {"cannot use variable-length arrays in __", "", ERROR_UNSUPPORTED_ON_DEVICE},
    {"thread-local storage is not supported", "", ERROR_UNSUPPORTED_ON_DEVICE},
    {"CUDA device code does not support", "", ERROR_UNSUPPORTED_ON_DEVICE},
};

static const char *const half_types[] = {"'__half", "'half", " __half", " half'", "bfloat16"};
static const char *const conversion_words[] = {"ambiguous",           "no viable",         "no matching conversion",
                                               "cannot convert",      "invalid operands",  "invalid argument type",
                                               "constant expression", "incompatible type", "is not contextually"};

static bool contains_any(const char *message, const char *const *parts, size_t count) {
    for (size_t index = 0; index < count; index++)
        if (contains(message, parts[index])) return true;
    return false;
}

static bool is_about_half(const struct extractor *extractor, const struct parser_error *error) {
    if (!contains_any(error->message, conversion_words, COUNT_OF(conversion_words))) return false;
    bool names_half = contains_any(error->message, half_types, COUNT_OF(half_types));
    array_each (note, &error->notes)
        names_half |= starts_with(note->message, "non-constexpr") &&
                      contains_any(note->message, half_types, COUNT_OF(half_types));
    array_each (callee, &extractor->failed_calls_on_half) names_half |= place_contains(*callee, error->place);
    return names_half;
}

static unsigned space_named_after(const char *message, const char *lead) {
    const char *at = strstr(message, lead);
    if (!at) return 0;
    at += strlen(lead) - strlen("__");
    if (starts_with(at, "__host__ __device__")) return SPECIFIER_HOST | SPECIFIER_DEVICE;
    if (starts_with(at, "__global__")) return SPECIFIER_GLOBAL;
    return starts_with(at, "__device__") ? SPECIFIER_DEVICE : SPECIFIER_HOST;
}

static fact_key entity_at(struct extractor *extractor, CXSourceLocation location) {
    CXCursor cursor = clang_getCursor(extractor->parsed, location);
    cursor = cursor.kind == CXCursor_LambdaExpr ? lambda_of_type(clang_getCursorType(cursor))
                                                : clang_getCursorReferenced(cursor);
    if (cursor.kind == CXCursor_VarDecl) return variable_of(extractor, cursor)->key;
    return is_function(cursor) ? function_of(extractor, cursor)->key : 0;
}

/* A failed overload resolution gives its reason only in a note on each candidate. */
static void read_note(struct extractor *extractor, CXDiagnostic diagnostic, struct parser_error *error) {
    CXSourceLocation location = clang_getDiagnosticLocation(diagnostic);
    struct error_note note = {token_place(extractor, location, ""),
                              take_string(extractor->arena, clang_getDiagnosticSpelling(diagnostic))};
    bool is_wrong_side = error->kind == ERROR_OTHER && contains(note.message, "not viable: call to __");
    if (is_wrong_side) {
        error->kind = contains(note.message, "call to __global__") ? ERROR_DEVICE_LAUNCH : ERROR_WRONG_SIDE_CALL;
        error->caller_space = space_named_after(note.message, " function from __");
    }
    if (error->kind == ERROR_OTHER && extractor->unit->build->dialect == DIALECT_CLANG &&
        contains(note.message, "target attributes do not match"))
        error->kind = ERROR_SPACE_CONFLICT;
    /* A near match that differs in a parameter or a qualifier says so. */
    bool differs_only_in_space =
        extractor->unit->build->dialect == DIALECT_CLANG && equals(note.message, "member declaration nearly matches");
    if (error->kind == ERROR_OTHER && (differs_only_in_space || contains(note.message, "inferred target collision")))
        error->kind = ERROR_SPACE_CONFLICT;
    bool names_target = error->kind != ERROR_OTHER &&
                        (ends_with(note.message, "declared here") || starts_with(note.message, "previous "));
    if ((is_wrong_side || names_target) && !error->target) error->target = entity_at(extractor, location);
    if (is_wrong_side || !starts_with(note.message, "candidate ")) array_push(extractor->arena, &error->notes, note);
}

/* These come from the way that nvcc's view is imitated, and nvcc itself gives none of them. */
static bool is_artefact(struct extractor *extractor, CXDiagnostic diagnostic, const struct parser_error *error) {
    if (equals(take_string(&extractor->scratch, clang_getDiagnosticCategoryText(diagnostic)), "Inline Assembly Issue"))
        return true;
    /* This follows the error about a built-in variable on the host. */
    if (starts_with(error->message, "cannot find suitable getter for property")) return true;
    if (extractor->unit->build->dialect != DIALECT_NVCC) return false;
    if (error->kind == ERROR_EXCEPTION || error->kind == ERROR_WRONG_SIDE_CALL) return true;
    if (contains(error->message, "loop to follow '#pragma") ||
        contains(error->message, "variable-sized object may not"))
        return true;
    /* nvcc does without the commas between an `asm` statement's operands. */
    if (equals(error->message, "expected ')'") && is_users(error->place) &&
        byte_at(text_of(extractor, error->place), error->place.begin) == '"' &&
        text_contains(text_slice(text_of(extractor, error->place), error->place.begin, error->place.end + 2), "\"("))
        return true;
    array_each (note, &error->notes)
        if (contains(note->message, "outside the valid range of values")) return true;
    if (starts_with(error->message, "static assertion failed") &&
        users_code_mentions(&extractor->sources, extractor->facts, "__nv_is_extended_"))
        return true;
    array_each (body, &extractor->lambdas_with_shared)
        if (place_contains(*body, error->place) && error->kind == ERROR_OTHER &&
            !starts_with(error->message, "expected") && !contains(error->message, "undeclared"))
            return true;
    bool is_capture =
        contains(error->message, "cannot be implicitly captured") || contains(error->message, "declared in enclosing");
    if (!is_capture) return false;
    CXDiagnosticSet notes = clang_getChildDiagnostics(diagnostic);
    for (unsigned index = 0; index < clang_getNumDiagnosticsInSet(notes); index++) {
        CXCursor named =
            clang_getCursor(extractor->parsed, clang_getDiagnosticLocation(clang_getDiagnosticInSet(notes, index)));
        if (named.kind == CXCursor_VarDecl && specifiers_of(extractor, named).written & SPECIFIER_SHARED) return true;
    }
    return false;
}

/* An error in a library is the user's if their code instantiated or called it. False if it is not. */
static bool move_to_users_code(struct extractor *extractor, struct parser_error *error) {
    if (is_users(error->place)) return true;
    array_each (note, &error->notes) {
        bool leads_there = starts_with(note->message, "in instantiation of") ||
                           starts_with(note->message, "called by") || starts_with(note->message, "in implicit") ||
                           starts_with(note->message, "in defaulted") ||
                           (error->kind == ERROR_MISSING_HEADER && starts_with(note->message, "in file included"));
        if (!leads_there || !is_users(note->place)) continue;
        error->origin = error->place;
        error->place = note->place;
        return true;
    }
    error->place = (struct place){.file = extractor->main_file};
    return error->kind == ERROR_MISSING_HEADER;
}

static void extract_error(struct extractor *extractor, CXDiagnostic diagnostic) {
    CXSourceLocation location = clang_getDiagnosticLocation(diagnostic);
    struct parser_error error = {.message = take_string(extractor->arena, clang_getDiagnosticSpelling(diagnostic))};
    error.place = token_place(extractor, location, "");
    for (size_t index = COUNT_OF(kinds); index-- > 0;)
        if (contains(error.message, kinds[index].part) && contains(error.message, kinds[index].other_part))
            error.kind = kinds[index].kind;
    error.caller_space = space_named_after(error.message, " in __");
    /* An error with no place is about the command line, or a precompiled header. */
    bool has_no_place = !error.place.file;
    CXDiagnosticSet notes = clang_getChildDiagnostics(diagnostic);
    for (unsigned index = 0; index < clang_getNumDiagnosticsInSet(notes); index++)
        read_note(extractor, clang_getDiagnosticInSet(notes, index), &error);
    if (error.kind == ERROR_OTHER && is_about_half(extractor, &error)) error.kind = ERROR_HALF;
    if (error.kind == ERROR_MISSING_HEADER && is_users(error.place) && error.place.end == error.place.begin + 1)
        error.place.end = line_end(text_of(extractor, error.place), error.place.begin);
    if (is_artefact(extractor, diagnostic, &error) || !(move_to_users_code(extractor, &error) || has_no_place)) return;
    array_push(extractor->arena, &extractor->facts->errors, error);
}

/* Reads the token at `location` and moves past it. This works inside `_Pragma` too, whose text is in no file. */
static const char *next_token(struct extractor *extractor, CXSourceLocation *location) {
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
    while (at < text.length && text.bytes[at] != '{' && text.bytes[at] != ';')
        at = skip_blanks(text, skip_token(text, at));
    return at + 1;
}

static void extract_pragma(struct extractor *extractor, CXSourceLocation location) {
    struct pragma pragma = {.place = place_at(extractor, location)};
    const struct source_file *file = facts_file(extractor->facts, pragma.place.file);
    /* The toolkit has thousands, and restores what it suppresses. Other libraries leave warnings off for the user's
     * code. */
    if (!file || is_toolkit_file(extractor->unit->build, file->path)) return;
    const char *name = next_token(extractor, &location);
    if (is_users(pragma.place) && (equals(name, "nv_exec_check_disable") || equals(name, "hd_warning_disable"))) {
        pragma.place.end = end_of_next_head(text_of(extractor, pragma.place), pragma.place.begin);
        array_push(extractor->arena, &extractor->facts->pragmas, pragma);
    } else if (equals(name, "nv_diagnostic")) {
        pragma.kind = equals(next_token(extractor, &location), "push") ? PRAGMA_PUSH : PRAGMA_POP;
        array_push(extractor->arena, &extractor->facts->pragmas, pragma);
    } else if (starts_with(name, "nv_diag_")) {
        pragma.kind = ends_with(name, "suppress") ? PRAGMA_SUPPRESS
                      : ends_with(name, "error")  ? PRAGMA_ERROR
                                                  : PRAGMA_DEFAULT;
        do {
            const char *token = next_token(extractor, &location);
            pragma.number = nvcc_diagnostic_number(equals(token, "=") ? next_token(extractor, &location) : token);
            if (pragma.number) array_push(extractor->arena, &extractor->facts->pragmas, pragma);
        } while (equals(next_token(extractor, &location), ","));
    }
}

void extract_diagnostics(struct extractor *extractor) {
    CXDiagnosticSet diagnostics = clang_getDiagnosticSetFromTU(extractor->parsed);
    for (unsigned index = 0; index < clang_getNumDiagnosticsInSet(diagnostics); index++) {
        CXDiagnostic diagnostic = clang_getDiagnosticInSet(diagnostics, index);
        if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error)
            extract_error(extractor, diagnostic);
        else if (extractor->unit->build->dialect == DIALECT_NVCC)
            extract_pragma(extractor, clang_getDiagnosticLocation(diagnostic));
    }
}
