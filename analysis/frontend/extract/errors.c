/* clang's errors as facts. */
#include "analysis/frontend/extract/errors.h"
#include "analysis/compilers/libraries/half.h"

CXCursor declaration_at(struct extractor *extractor, CXSourceLocation location) {
    CXCursor cursor = clang_getCursor(extractor->parsed, location);
    return cursor.kind == CXCursor_LambdaExpr ? lambda_of_type(clang_getCursorType(cursor))
                                              : clang_getCursorReferenced(cursor);
}

static fact_key entity_at(struct extractor *extractor, CXSourceLocation location) {
    CXCursor cursor = declaration_at(extractor, location);
    if (cursor.kind == CXCursor_VarDecl) return variable_of(extractor, cursor)->key;
    return is_function(cursor) ? function_of(extractor, cursor)->key : 0;
}

static struct raw_error read_diagnostic(struct extractor *extractor, CXDiagnostic diagnostic, const char *category) {
    struct raw_error raw = {extractor, .location = clang_getDiagnosticLocation(diagnostic)};
    raw.error.message = take_string(extractor->arena, clang_getDiagnosticSpelling(diagnostic));
    raw.error.place = token_place(extractor, raw.location, "");
    raw.reading = read_error_message(extractor->arena, raw.error.message, category);
    raw.error.kind = raw.reading.kind;
    raw.error.subject = raw.reading.subject;
    raw.stops_any_compiler = raw.error.kind == ERROR_MISSING_HEADER || is_error_directive_category(category);
    CXDiagnosticSet notes = clang_getChildDiagnostics(diagnostic);
    for (unsigned index = 0; index < clang_getNumDiagnosticsInSet(notes); index++) {
        CXDiagnostic note = clang_getDiagnosticInSet(notes, index);
        const char *message = take_string(extractor->arena, clang_getDiagnosticSpelling(note));
        array_push(&extractor->scratch, &raw.notes,
                   (struct raw_note){clang_getDiagnosticLocation(note), message,
                                     read_note_message(extractor->arena, message)});
    }
    return raw;
}

static void find_space_conflict(struct raw_error *raw) {
    array_each (note, &raw->notes)
        if (note->reading.meaning == MEANS_OTHER_SPECIFIERS || note->reading.meaning == MEANS_SPACE_COLLISION)
            raw->error.kind = ERROR_SPACE_CONFLICT;
}

static bool declares_shared_variable(const struct facts *facts, struct place place) {
    for (const struct facts *layer = facts; layer; layer = layer->below)
        array_each (variable, &layer->variables)
            if ((*variable)->specifiers & SPECIFIER_SHARED && same_start((*variable)->place, place)) return true;
    return false;
}

/* These are plain errors of C++, unless the variable that they are about is one of the GPU's. */
static void find_variable_error(struct raw_error *raw) {
    array_each (note, &raw->notes) {
        if (note->reading.meaning != MEANS_DECLARATION) continue;
        struct place declared = place_at(raw->extractor, note->location);
        if (raw->reading.suspicion == SUSPECT_OTHER_TYPE && declares_shared_variable(raw->extractor->facts, declared))
            raw->error.kind = ERROR_SHARED_REDECLARATION;
        if (raw->reading.suspicion == SUSPECT_CONSTANT_WRITE &&
            library_traits_of_declaration(raw->error.subject, declared.in_system_header) & LIBRARY_BUILTIN_VARIABLE)
            raw->error.kind = ERROR_BUILTIN_WRITE;
    }
}

/* A failed call or assignment names the types only in a note on each candidate. */
static void find_half_argument(struct raw_error *raw) {
    const struct note_reading *best = NULL;
    array_each (note, &raw->notes) {
        const struct note_reading *reading = &note->reading;
        if (reading->meaning != MEANS_UNCONVERTIBLE_CANDIDATE) continue;
        bool from_half = names_half_type(reading->from), to_half = names_half_type(reading->to);
        bool is_conversion = (from_half || to_half) && (from_half || is_number_type(reading->from)) &&
                             (to_half || is_number_type(reading->to));
        /* The candidate that took the most arguments is the one that was meant. */
        if (is_conversion && (!best || reading->argument > best->argument ||
                              (equals(reading->to, "float") && reading->argument == best->argument)))
            best = reading;
    }
    if (!best) return;
    raw->error.kind = ERROR_HALF;
    bool is_operator = raw->reading.suspicion == SUSPECT_NO_OPERATOR;
    raw->error.half = (struct half_error){is_operator ? HALF_UNARY_OPERATOR : HALF_CONVERSION, best->from,
                                          is_operator ? best->from : best->to, false, false};
}

static void find_half_error(struct raw_error *raw) {
    bool is_known = false;
    array_each (note, &raw->notes) is_known |= note->reading.names_half_type;
    array_each (callee, &raw->extractor->failed_calls_on_half) is_known |= place_contains(*callee, raw->error.place);
    if (raw->reading.suspicion == SUSPECT_NO_MATCH || raw->reading.suspicion == SUSPECT_NO_OPERATOR)
        find_half_argument(raw);
    /* A cast says which types it is between. */
    if (raw->error.kind == ERROR_OTHER || names_half_type(raw->error.message))
        read_half_error(raw->extractor->arena, &raw->error, is_known);
}

static fact_key questioned_lambda_in(const struct raw_error *raw) {
    array_each (question, &raw->extractor->facts->closure_questions) {
        bool is_named = message_names_type(raw->error.message, question->spelling);
        array_each (note, &raw->notes) is_named |= message_names_type(note->message, question->spelling);
        if (is_named && question->answer == CLOSURE_DEVICE) return question->lambda;
    }
    return 0;
}

static void keep_sought_name(struct raw_error *raw) {
    struct sought_name sought = raw->reading.sought;
    array_each (note, &raw->notes)
        if (sought.types && !*sought.types && note->reading.meaning == MEANS_UNCONVERTIBLE_CANDIDATE)
            sought.types = note->reading.from;
    if (!sought.types || *sought.types) raw->error.sought = sought;
}

static void keep_details(struct raw_error *raw) {
    struct parser_error *error = &raw->error;
    switch (error->kind) {
    case ERROR_WRONG_SIDE_CALL: error->wrong_side = raw->reading.wrong_side; break;
    case ERROR_SPACE_CONFLICT: error->conflict = raw->reading.conflict; break;
    case ERROR_KERNEL_DECLARATION: error->kernel_returns_value = raw->reading.kernel_returns_value; break;
    case ERROR_DEVICE_INITIALIZER: error->initializes_shared = raw->reading.initializes_shared; break;
    default: break;
    }
}

static void keep_notes(struct raw_error *raw) {
    struct parser_error *error = &raw->error;
    array_each (note, &raw->notes) {
        enum note_meaning meaning = note->reading.meaning;
        if (meaning == MEANS_DECLARATION && error->kind != ERROR_OTHER && !error->target)
            error->target = entity_at(raw->extractor, note->location);
        if (meaning == MEANS_UNCONVERTIBLE_CANDIDATE || meaning == MEANS_OTHER_CANDIDATE ||
            (meaning == MEANS_OTHER_SPECIFIERS && raw->reading.conflict == CONFLICT_WITH_TEMPLATE))
            continue;
        error->is_deferred |= meaning == MEANS_CALLED_BY;
        bool is_path = meaning == MEANS_CALLED_BY || meaning == MEANS_LEADS_THERE ||
                       (meaning == MEANS_INCLUSION && raw->stops_any_compiler);
        enum note_role role = meaning == MEANS_INSTANTIATION ? NOTE_INSTANTIATION : is_path ? NOTE_PATH : NOTE_OTHER;
        array_push(raw->extractor->arena, &error->notes,
                   (struct error_note){token_place(raw->extractor, note->location, ""), note->message, role});
    }
}

/* An error in a system header counts only if other code instantiated or called it. Returns whether it counts. */
static bool move_out_of_system_header(struct raw_error *raw) {
    struct parser_error *error = &raw->error;
    if (is_non_system(error->place)) return true;
    array_each (note, &error->notes) {
        if (note->role == NOTE_OTHER || !is_non_system(note->place)) continue;
        error->origin = error->place;
        error->place = note->place;
        return true;
    }
    /* An error with no place is about the command line, or a precompiled header. */
    bool counts = !error->place.file || raw->stops_any_compiler;
    if (counts) error->place = (struct place){.file = raw->extractor->main_file};
    return counts;
}

/* clang goes on into a function whose call it has rejected, but only in a full parse. */
static bool follows_rejected_call(const struct facts *facts, const struct parser_error *error) {
    array_each (note, &error->notes)
        array_each (earlier, &facts->errors)
            if (note->role == NOTE_PATH && earlier->kind == ERROR_WRONG_SIDE_CALL &&
                same_start(earlier->place, note->place))
                return true;
    return false;
}

static void extract_error(struct extractor *extractor, CXDiagnostic diagnostic) {
    const char *category = take_string(&extractor->scratch, clang_getDiagnosticCategoryText(diagnostic));
    if (is_assembly_category(category)) return;
    struct raw_error raw = read_diagnostic(extractor, diagnostic, category);
    struct parser_error *error = &raw.error;
    error->clues = raw.reading.clues;
    if (raw.reading.suspicion == SUSPECT_FOLLOW_ON) return;
    find_variable_error(&raw);
    if (extractor->dialect->is_imitated) {
        /* A rewording costs another parse, which a harmless artefact is not worth. */
        bool is_artefact = is_artefact_of_nvcc_view(&raw);
        if (!is_artefact || blame_gaps_on(&raw)) note_rewording(&raw);
        if (is_artefact) return;
        if (raw.reading.conflict == CONFLICT_WITH_TEMPLATE) find_space_conflict(&raw);
    } else {
        if (error->kind == ERROR_OTHER) find_wrong_side_callee(&raw);
        if (error->kind == ERROR_OTHER) find_space_conflict(&raw);
    }
    if (error->kind == ERROR_OTHER && !raw.reading.is_users) find_half_error(&raw);
    error->closure = questioned_lambda_in(&raw);
    if (error->kind == ERROR_CLOSURE_ASSERTION && !error->closure) error->kind = ERROR_OTHER;
    keep_details(&raw);
    keep_sought_name(&raw);
    if (error->kind == ERROR_MISSING_HEADER && is_non_system(error->place) &&
        error->place.end == error->place.begin + 1)
        error->place.end = line_end(text_of(extractor, error->place), error->place.begin);
    keep_notes(&raw);
    if (error->is_deferred && follows_rejected_call(extractor->facts, error)) return;
    if (move_out_of_system_header(&raw))
        array_push(extractor->arena, &extractor->facts->errors, *error);
    else
        blame_gaps_on(&raw);
}

static void extract_warning(struct extractor *extractor, CXDiagnostic diagnostic) {
    CXString message = clang_getDiagnosticSpelling(diagnostic);
    if (tells_of_unmatched_pop(clang_getCString(message)))
        extractor->facts->has_unmatched_pop = true;
    else if (extractor->dialect->is_imitated)
        extract_pragma(extractor, clang_getDiagnosticLocation(diagnostic));
    clang_disposeString(message);
}

void extract_diagnostics(struct extractor *extractor) {
    CXDiagnosticSet diagnostics = clang_getDiagnosticSetFromTU(extractor->parsed);
    for (unsigned index = 0; index < clang_getNumDiagnosticsInSet(diagnostics); index++) {
        CXDiagnostic diagnostic = clang_getDiagnosticInSet(diagnostics, index);
        if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error)
            extract_error(extractor, diagnostic);
        else
            extract_warning(extractor, diagnostic);
    }
}
