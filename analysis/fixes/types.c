/* Types that the device lacks, and casts that it refuses. */
#include "analysis/fixes/editing.h"

#include "analysis/libraries/half.h"

static void replace_long_double(const struct model *model, struct patch *patch, struct place place) {
    struct text text = text_at(model, place);
    uint32_t found = place.end;
    for (uint32_t at = line_start(text, place.begin); (at = find_word(text, at, place.end, "long")) < place.end;
         at = skip_token(text, at))
        if (word_is_at(text, next_token(text, at), "double") && (found == place.end || at < place.begin)) found = at;
    if (found < place.end) replace_text(model, patch, place, found, next_token(text, found), "");
}

void offer_double(const struct model *model, patch_list *patches, struct place place) {
    if (!is_non_system(place)) return;
    struct patch patch = {0};
    replace_long_double(model, &patch, place);
    add_patch(model, patches, patch, "Change long double to double");
}

/* Past what a C cast applies to; `at` itself if that is more than a name or brackets with prefixes and suffixes. */
static uint32_t operand_end(struct text text, uint32_t at) {
    uint32_t end = at;
    while (byte_at(text, end) && strchr("*-+", byte_at(text, end))) end = next_token(text, end);
    if (byte_at(text, end) != '(' && !is_identifier_byte(byte_at(text, end))) return at;
    for (end = skip_brackets(text, end);;) {
        uint32_t next = skip_blanks(text, end);
        char byte = byte_at(text, next), after = byte_at(text, next + 1);
        if (byte == '(' || byte == '[')
            end = skip_brackets(text, next);
        else if (byte == '.')
            end = identifier_end(text, next + 1);
        else if ((byte == '-' && after == '>') || (byte == ':' && after == ':'))
            end = skip_token(text, skip_blanks(text, next + 2));
        else if (byte == '<' || (byte == after && (byte == '+' || byte == '-')) || is_identifier_byte(byte))
            return at;
        else
            return end;
    }
}

/* Another instantiation may convert another type. */
static bool is_in_instantiation(const struct model *model, struct place cast) {
    array_each (error, &model->device->facts->errors)
        array_each (note, &error->notes)
            if (same_start(error->place, cast) && note->role == NOTE_INSTANTIATION) return true;
    return false;
}

/* Any other word there is a macro that holds the cast. */
static bool is_type_name(const struct model *model, struct text text, uint32_t at) {
    const char *word = arena_copy(model->arena, text.bytes + at, identifier_end(text, at) - at);
    return is_narrow_type(word) || is_number_type(word);
}

void offer_intrinsic(const struct model *model, patch_list *patches, struct place cast, const char *intrinsic) {
    if (!intrinsic || is_in_instantiation(model, cast)) return;
    struct text text = text_at(model, cast);
    uint32_t next = next_token(text, cast.begin);
    struct patch patch = {0};
    if (word_is_at(text, cast.begin, "static_cast")) {
        replace_text(model, &patch, cast, cast.begin, skip_blanks(text, skip_brackets(text, next)), intrinsic);
    } else if (byte_at(text, next) == '(' && is_type_name(model, text, cast.begin)) {
        replace_text(model, &patch, cast, cast.begin, next, intrinsic);
    } else if (byte_at(text, cast.begin) == '(') {
        uint32_t operand = skip_blanks(text, skip_brackets(text, cast.begin)), end = operand_end(text, operand);
        if (end == operand) return;
        replace_text(model, &patch, cast, cast.begin, operand, arena_format(model->arena, "%s(", intrinsic));
        replace_text(model, &patch, cast, end, end, ")");
    }
    add_patch(model, patches, patch, arena_format(model->arena, "Use %s", intrinsic));
}
