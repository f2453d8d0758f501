/* Errors that clang gives for code that nvcc accepts, and that would cost the facts the code around them. */
#include "analysis/frontend/extract/errors.h"

static struct place member_access_at(struct extractor *extractor, CXSourceLocation object) {
    struct place access = place_at(extractor, object);
    CXFile file = NULL;
    unsigned spelled = 0;
    clang_getSpellingLocation(object, &file, NULL, NULL, &spelled);
    /* In a macro's body the object may be a parameter. */
    if (!is_non_system(access) || spelled != access.begin) return (struct place){0};
    struct text text = text_of(extractor, access);
    const char *separator = word_is_at(text, access.begin, "this") ? "->" : ".";
    uint32_t at = identifier_end(text, access.begin), member = at + (uint32_t)strlen(separator);
    access.end = identifier_end(text, member);
    if (at == access.begin || access.end == member || memcmp(text.bytes + at, separator, strlen(separator)) != 0)
        return (struct place){0};
    CXCursor named = declaration_at(extractor, clang_getLocationForOffset(extractor->parsed, file, member));
    bool needs_object =
        named.kind == CXCursor_FieldDecl || (named.kind == CXCursor_CXXMethod && !clang_CXXMethod_isStatic(named));
    return needs_object ? (struct place){0} : access;
}

static struct place static_member_access(const struct raw_error *raw) {
    array_each (note, &raw->notes)
        if (note->reading.meaning == MEANS_UNKNOWN_OBJECT) return member_access_at(raw->extractor, note->location);
    return (struct place){0};
}

/* Finds the `T::type` of `T::type(arguments)`, `f<T::type>()` or `sizeof(T::type)`, where `T` may be `X<U>`. */
static struct place dependent_type(const struct raw_error *raw) {
    struct place name = raw->error.place;
    struct text text = text_of(raw->extractor, name);
    uint32_t first_end = name.end = identifier_end(text, name.begin);
    for (;;) {
        uint32_t colons = byte_at(text, name.end) == '<' ? skip_brackets(text, name.end) : name.end;
        if (byte_at(text, colons) != ':' || byte_at(text, colons + 1) != ':') break;
        name.end = identifier_end(text, colons + 2);
    }
    char after = byte_at(text, skip_blanks(text, name.end));
    bool is_on_one_line = name.end <= line_end(text, name.begin);
    return name.end > first_end && is_on_one_line && after && strchr("(),>", after) ? name : (struct place){0};
}

static bool has_template_arguments(struct text text, uint32_t name) {
    uint32_t after = next_token(text, name);
    if (word_is_at(text, name, "operator")) after = skip_blanks(text, skip_brackets(text, after));
    return byte_at(text, after) == '<' && byte_at(text, skip_blanks(text, skip_brackets(text, after))) == '(';
}

/* Finds the `f` of `X<T>::f<N>(a)` or `x.f<N>(a)`. The error is at that name, or at the start of its expression. */
static struct place member_template(const struct raw_error *raw) {
    enum { SHORTEST_NAME = 3 }; /* a shorter name leaves no room for its replacement */
    struct place name = raw->error.place;
    struct text text = text_of(raw->extractor, name);
    for (; name.begin < text.length && !strchr(";{", text.bytes[name.begin]);
         name.begin = next_token(text, name.begin)) {
        name.end = identifier_end(text, name.begin);
        char before = byte_at(text, name.begin - 1);
        bool is_member = before == '.' || before == ':' || (before == '>' && byte_at(text, name.begin - 2) == '-');
        if (is_member && name.end - name.begin >= SHORTEST_NAME && has_template_arguments(text, name.begin))
            return name;
    }
    return (struct place){0};
}

static struct place constexpr_of_template(const struct raw_error *raw) {
    array_each (function, &raw->extractor->facts->functions) {
        if (!is_pattern(*function) || !place_contains((*function)->extent, raw->error.place)) continue;
        struct place word = (*function)->extent;
        word.begin = find_word(text_of(raw->extractor, word), word.begin, (*function)->place.begin, "constexpr");
        word.end = word.begin + (uint32_t)strlen("constexpr");
        if (word.begin < (*function)->place.begin) return word;
    }
    return (struct place){0};
}

/* nvcc looks a launch's kernel up by its arguments, as for any call. clang does so only if it knows the name already.
 */
static bool launches_later_kernel(const struct raw_error *raw) {
    struct place place = raw->error.place;
    const char *name = raw->reading.sought.name;
    if (!name || raw->reading.sought.types || !is_non_system(place)) return false;
    struct text text = text_of(raw->extractor, place);
    uint32_t after = next_token(text, place.begin);
    if (!text_contains(text_slice(text, after, after + (uint32_t)strlen("<<<")), "<<<")) return false;
    bool is_in_template = false, is_kernel = false;
    array_each (function, &raw->extractor->facts->functions) {
        is_in_template |= is_pattern(*function) && place_contains((*function)->extent, place);
        is_kernel |= (*function)->specifiers & SPECIFIER_GLOBAL && equals(unqualified_name(*function), name);
    }
    return is_in_template && is_kernel;
}

/* Returns the file's text, or an empty one if the error is in a macro's body. */
static struct text text_at_error(const struct raw_error *raw) {
    uint32_t spelled = 0;
    struct text text = spelled_text(raw->extractor, raw->location, &spelled);
    return spelled == raw->error.place.begin ? text : (struct text){"", 0};
}

static struct place asm_operand(const struct raw_error *raw) {
    return byte_at(text_at_error(raw), raw->error.place.begin) == '"' ? raw->error.place : (struct place){0};
}

static struct place pointer_cast(const struct raw_error *raw) {
    struct place cast = raw->error.place;
    struct text text = text_at_error(raw);
    uint32_t open = word_is_at(text, cast.begin, "reinterpret_cast") ? next_token(text, cast.begin) : cast.begin;
    if (byte_at(text, open) != '(' && byte_at(text, open) != '<') return (struct place){0};
    cast.end = skip_brackets(text, open);
    return cast.end <= line_end(text, cast.begin) ? cast : (struct place){0};
}

static struct rewording braced_value(const struct raw_error *raw) {
    struct place start = raw->error.place;
    struct text text = text_at_error(raw);
    uint32_t brace = next_token(text, start.begin);
    start.end = skip_token(text, next_token(text, brace));
    if (byte_at(text, brace) != '{' || start.end > line_end(text, start.begin)) return (struct rewording){0};
    return (struct rewording){REWORD_BRACED_VALUE, start, assigned_type(raw->extractor->arena, raw->error.message)};
}

/* Finds the `__shared__` of a local that the lambda around the error has captured. */
static struct place captured_shared_local(const struct raw_error *raw) {
    array_each (capture, &raw->extractor->shared_captures) {
        if (!place_contains(capture->lambda, raw->error.place)) continue;
        struct place word = extent_of(raw->extractor, capture->variable);
        uint32_t end = word.end;
        word.begin = find_word(text_of(raw->extractor, word), word.begin, end, "__shared__");
        word.end = word.begin + (uint32_t)strlen("__shared__");
        if (word.begin < end) return word;
    }
    return (struct place){0};
}

static struct rewording rewording_for(const struct raw_error *raw) {
    struct place shared = captured_shared_local(raw);
    if (shared.file) return (struct rewording){REWORD_SHARED_LOCAL, .place = shared};
    if (launches_later_kernel(raw)) return (struct rewording){REWORD_LATER_KERNEL, .place = raw->error.place};
    switch (raw->reading.suspicion) {
    case SUSPECT_MISSING_PARENTHESIS: return (struct rewording){REWORD_ASM_OPERAND, .place = asm_operand(raw)};
    case SUSPECT_BRACED_ASSIGNMENT: return braced_value(raw);
    case SUSPECT_POINTER_CAST: return (struct rewording){REWORD_POINTER_CAST, .place = pointer_cast(raw)};
    case SUSPECT_MISSING_TYPENAME: return (struct rewording){REWORD_TYPE_NAME, .place = dependent_type(raw)};
    case SUSPECT_MISSING_TEMPLATE: return (struct rewording){REWORD_MEMBER_TEMPLATE, .place = member_template(raw)};
    case SUSPECT_NEVER_CONSTEXPR: return (struct rewording){REWORD_CONSTEXPR, .place = constexpr_of_template(raw)};
    default: return (struct rewording){REWORD_STATIC_MEMBER, .place = static_member_access(raw)};
    }
}

void note_rewording(const struct raw_error *raw) {
    struct rewording rewording = rewording_for(raw);
    /* A reworded header cannot be precompiled. A library's is worth that only for a missing `typename`, which is
     * certain to be the cause, and which libraries that are tested only with nvcc do have. */
    if (rewording.kind == REWORD_TYPE_NAME ? rewording.place.file : is_non_system(rewording.place))
        array_push(raw->extractor->arena, &raw->extractor->facts->rewordings, rewording);
}
