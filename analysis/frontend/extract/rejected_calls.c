/* Under clang a call to the wrong side does not resolve. This finds the function that was meant, from the notes on the
 * candidates, or where clang lists none, from the operand's class. */
#include "analysis/frontend/extract/errors.h"

static void blame(struct raw_error *raw, CXCursor callee, bool callee_is_host) {
    raw->error.kind = ERROR_WRONG_SIDE_CALL;
    raw->reading.wrong_side.callee_is_host = callee_is_host;
    raw->error.target = is_function(callee) ? function_of(raw->extractor, callee)->key : 0;
}

/* clang looks at a candidate's side before its parameters. If its twin on the right side did not take the arguments, it
 * would not take them either. A candidate that the C library's macros declare cannot be looked up, and is taken to have
 * a twin. */
static bool has_unconvertible_twin(const struct raw_error *raw, CXCursor candidate) {
    array_each (note, &raw->notes)
        if (note->reading.meaning == MEANS_UNCONVERTIBLE_CANDIDATE &&
            (!is_function(candidate) || has_same_parameters(candidate, declaration_at(raw->extractor, note->location))))
            return true;
    return false;
}

/* An implicit constructor has the space that its members' and bases' have in common. This blames the first of those
 * that the caller lacks. `path` names the member whose type this is, and is empty for the object itself. */
static bool blame_part(struct raw_error *raw, const struct note_reading *candidate, CXType type, const char *path) {
    struct extractor *extractor = raw->extractor;
    const struct record *record = record_of(extractor, type);
    if (!record) return false;
    CXCursor constructor = candidate->is_default_constructor ? record->default_constructor : record->copy_constructor;
    if (is_function(constructor) && !clang_CXXMethod_isDefaulted(constructor)) {
        unsigned side = candidate->candidate_is_host ? SPECIFIER_HOST : SPECIFIER_DEVICE;
        if (sides_of(function_of(extractor, constructor)) != side) return false;
        blame(raw, constructor, candidate->candidate_is_host);
        raw->reading.wrong_side.member = *path ? arena_string(extractor->arena, path) : NULL;
        return true;
    }
    array_each (base, &record->bases)
        if (blame_part(raw, candidate, clang_getCursorType(*base), path)) return true;
    array_each (field, &record->fields) {
        if (candidate->is_default_constructor && !is_null(default_member_initializer(*field))) continue;
        const char *name = take_string(&extractor->scratch, clang_getCursorSpelling(*field));
        if (blame_part(raw, candidate, clang_getCursorType(*field),
                       arena_format(&extractor->scratch, "%s%s%s", path, *path ? "." : "", name)))
            return true;
    }
    return false;
}

static void find_among_candidates(struct raw_error *raw) {
    const struct raw_note *first = NULL;
    bool has_twins = false;
    array_each (note, &raw->notes) {
        if (note->reading.meaning == MEANS_KERNEL_CANDIDATE && !first) {
            raw->error.kind = ERROR_DEVICE_LAUNCH;
            return;
        }
        if (note->reading.meaning != MEANS_WRONG_SIDE_CANDIDATE) continue;
        if (has_unconvertible_twin(raw, declaration_at(raw->extractor, note->location)))
            has_twins = true;
        else if (!first)
            first = note;
    }
    /* The C library has a few overloads more than the device, and they are no likelier. */
    if (!first || (has_twins && clang_Location_isInSystemHeader(first->location))) return;
    CXCursor candidate = declaration_at(raw->extractor, first->location);
    blame(raw, candidate, first->reading.candidate_is_host);
    if (!first->reading.is_implicit_constructor) return;
    /* The note is at the class's name, which for an instantiation is its template's. */
    CXCursor object = is_class_template(candidate) ? clang_getCursor(raw->extractor->parsed, raw->location) : candidate;
    blame_part(raw, &first->reading, clang_getCursorType(object), "");
}

/* Returns the sides of the innermost function around the error, or both if there is none. */
static unsigned callers_sides(const struct raw_error *raw) {
    const struct function *caller = NULL;
    array_each (function, &raw->extractor->facts->functions)
        if (place_contains((*function)->extent, raw->error.place) && (*function)->kind != FUNCTION_INITIALIZER &&
            (!caller || (*function)->extent.end < caller->extent.end))
            caller = *function;
    return caller ? sides_of(caller) : SPECIFIER_HOST | SPECIFIER_DEVICE;
}

/* Blames the first of the class's members that `is_wanted`, unless one of them is on the caller's side. */
static void find_among_members(struct raw_error *raw, CXType type, bool (*is_wanted)(CXCursor method, const char *name),
                               const char *name) {
    const struct record *record = record_of(raw->extractor, without_reference(clang_getCanonicalType(type)));
    if (!record) return;
    unsigned caller = callers_sides(raw);
    CXCursor found = clang_getNullCursor();
    array_each (method, &record->methods) {
        if (!is_wanted(*method, name)) continue;
        if (sides_of(function_of(raw->extractor, *method)) & caller) return;
        if (is_null(found)) found = *method;
    }
    if (!is_null(found)) blame(raw, found, caller == SPECIFIER_DEVICE);
}

static bool is_unary_operator(CXCursor method, const char *name) {
    bool may_be_postfix = equals(name, "operator++") || equals(name, "operator--");
    return is_named(method, name) && (may_be_postfix || clang_Cursor_getNumArguments(method) == 0);
}

static bool converts_implicitly(CXCursor method, const char *unused) {
    (void)unused;
    return clang_CXXConstructor_isConvertingConstructor(method) && !copies_object(method);
}

/* clang keeps the operand of what it rejects as the only child. */
static CXType operand_type(const struct raw_error *raw) {
    return canonical_type_of(last_child(clang_getCursor(raw->extractor->parsed, raw->location)));
}

static void find_unary_operator(struct raw_error *raw) {
    struct text text = text_of(raw->extractor, raw->error.place);
    char symbol = byte_at(text, raw->error.place.begin);
    bool is_doubled = (symbol == '+' || symbol == '-') && byte_at(text, raw->error.place.begin + 1) == symbol;
    find_among_members(raw, operand_type(raw), is_unary_operator,
                       arena_format(&raw->extractor->scratch, "operator%c%.*s", symbol, is_doubled, &symbol));
}

static void find_converting_constructor(struct raw_error *raw) {
    array_each (note, &raw->notes) {
        if (note->reading.meaning != MEANS_UNCONVERTIBLE_CANDIDATE || !note->reading.argument) continue;
        CXType candidate = canonical_type_of(declaration_at(raw->extractor, note->location));
        find_among_members(raw, clang_getArgType(candidate, note->reading.argument - 1), converts_implicitly, NULL);
        if (raw->error.kind != ERROR_OTHER) return;
    }
}

static void find_operator_delete(struct raw_error *raw) {
    array_each (note, &raw->notes) {
        CXCursor member = declaration_at(raw->extractor, note->location);
        if (note->reading.meaning == MEANS_DECLARATION && is_function(member) && raw->error.kind == ERROR_OTHER)
            find_among_members(raw, clang_getCursorType(clang_getCursorSemanticParent(member)), is_named,
                               take_string(&raw->extractor->scratch, clang_getCursorSpelling(member)));
    }
}

void find_wrong_side_callee(struct raw_error *raw) {
    find_among_candidates(raw);
    if (raw->error.kind != ERROR_OTHER || !is_non_system(raw->error.place)) return;
    if (raw->reading.suspicion == SUSPECT_UNARY_OPERATOR) find_unary_operator(raw);
    if (raw->reading.suspicion == SUSPECT_NO_MATCH) find_converting_constructor(raw);
    if (raw->reading.suspicion == SUSPECT_OPERATOR_DELETE) find_operator_delete(raw);
}
