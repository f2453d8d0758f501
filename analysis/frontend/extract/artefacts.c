/* Errors that clang gives for code that nvcc accepts. */
#include "analysis/frontend/extract/errors.h"

static bool has_note(const struct raw_error *raw, enum note_meaning meaning) {
    array_each (note, &raw->notes)
        if (note->reading.meaning == meaning) return true;
    return false;
}

/* nvcc does without the commas between an `asm` statement's operands. */
static bool is_at_asm_operand(const struct raw_error *raw) {
    struct place place = raw->error.place;
    struct text text = is_non_system(place) ? text_of(raw->extractor, place) : (struct text){"", 0};
    return byte_at(text, place.begin) == '"' && byte_at(text, skip_blanks(text, place.end)) == '(';
}

static bool is_about_shared_local(const struct raw_error *raw) {
    array_each (note, &raw->notes) {
        CXCursor named = clang_getCursor(raw->extractor->parsed, note->location);
        if (named.kind == CXCursor_VarDecl && specifiers_of(raw->extractor, named).written & SPECIFIER_SHARED)
            return true;
    }
    return false;
}

static bool is_in_lambda_with_shared(const struct raw_error *raw) {
    array_each (capture, &raw->extractor->shared_captures)
        if (place_contains(capture->lambda, raw->error.place)) return true;
    return false;
}

/* nvcc takes a `const` floating-point variable for a constant, as C++ does a `const` integer. */
static bool reads_const_floating_variable(const struct raw_error *raw) {
    array_each (note, &raw->notes) {
        if (note->reading.meaning != MEANS_NOT_CONSTEXPR_VARIABLE) continue;
        CXCursor variable = declaration_at(raw->extractor, note->location);
        CXType type = canonical_type_of(variable);
        int64_t value;
        if (clang_isConstQualifiedType(type) && type.kind >= CXType_Float && type.kind <= CXType_LongDouble)
            return fold(variable, &value) != NOT_CONSTANT;
    }
    return false;
}

static bool is_in_unused_template(const struct raw_error *raw) {
    bool is_in_template = false;
    array_each (function, &raw->extractor->facts->functions) {
        if (!place_contains((*function)->body, raw->error.place)) continue;
        if (!is_pattern(*function)) return false;
        is_in_template = true;
    }
    return is_in_template;
}

/* Returns the body around the place of a function that has no other sides than these, or nowhere. */
static struct place body_around(const struct extractor *extractor, struct place place, unsigned sides) {
    for (const struct facts *layer = extractor->facts; layer; layer = layer->below)
        array_each (function, &layer->functions)
            if (!(sides_of(*function) & ~sides) && place_contains((*function)->body, place)) return (*function)->body;
    return (struct place){0};
}

/* nvcc's host pass instantiates no device code, so such code may use what only the device pass declares. */
static bool is_in_device_instantiation(const struct raw_error *raw) {
    struct extractor *extractor = raw->extractor;
    if (extractor->unit->target.pass != PASS_HOST) return false;
    /* clang lists the instantiations only with the first error in each. */
    if (!has_note(raw, MEANS_INSTANTIATION)) return place_contains(extractor->skipped_body, raw->error.place);
    bool is_skipped = body_around(extractor, raw->error.place, SPECIFIER_DEVICE).file;
    array_each (note, &raw->notes)
        is_skipped = is_skipped || (note->reading.meaning == MEANS_INSTANTIATION &&
                                    body_around(extractor, place_at(extractor, note->location), SPECIFIER_DEVICE).file);
    extractor->skipped_body =
        is_skipped ? body_around(extractor, raw->error.place, SPECIFIER_HOST | SPECIFIER_DEVICE) : (struct place){0};
    return is_skipped;
}

/* nvcc gives a kernel's specialization the `__global__` that it leaves out. */
static bool adopt_kernel_specialization(const struct raw_error *raw) {
    if (raw->reading.conflict != CONFLICT_WITH_TEMPLATE || !has_note(raw, MEANS_OTHER_SPECIFIERS)) return false;
    array_each (function, &raw->extractor->facts->functions) {
        if (!same_start((*function)->place, raw->error.place) || (*function)->specifiers) continue;
        (*function)->specifiers = SPECIFIER_GLOBAL;
        array_each (declaration, &(*function)->declarations) declaration->specifiers = SPECIFIER_GLOBAL;
        return true;
    }
    return false;
}

bool is_artefact_of_nvcc_view(const struct raw_error *raw) {
    if (raw->error.kind == ERROR_EXCEPTION || raw->error.kind == ERROR_WRONG_SIDE_CALL) return true;
    if (raw->error.kind != ERROR_OTHER) return false;
    if (has_note(raw, MEANS_NVCC_ACCEPTS) || has_note(raw, MEANS_WRONG_SIDE_CANDIDATE) ||
        adopt_kernel_specialization(raw) || is_in_device_instantiation(raw))
        return true;
    switch (raw->reading.suspicion) {
    case SUSPECT_NVCC_ACCEPTS:
    case SUSPECT_LOOP_PRAGMA:
    case SUSPECT_BRACED_ASSIGNMENT:
    case SUSPECT_POINTER_CAST: return true;
    case SUSPECT_UNUSED_TEMPLATE: return is_in_unused_template(raw) || is_in_lambda_with_shared(raw);
    case SUSPECT_MISSING_PARENTHESIS: return is_at_asm_operand(raw);
    case SUSPECT_SYNTAX: return false;
    case SUSPECT_CAPTURE: return is_about_shared_local(raw) || is_in_lambda_with_shared(raw);
    case SUSPECT_NOT_CONSTANT: return reads_const_floating_variable(raw) || is_in_lambda_with_shared(raw);
    default: return is_in_lambda_with_shared(raw);
    }
}
