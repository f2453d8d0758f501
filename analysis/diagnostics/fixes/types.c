/* Types that the device lacks, and casts that it refuses. */
#include "analysis/diagnostics/fixes/editing.h"

#include "analysis/compilers/libraries/half.h"
#include "analysis/compilers/toolchain/words.h"
#include "analysis/semantics/model/instantiations.h"

enum { DEEPEST_MACRO = 8 };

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
    struct patch patch = {.side_effect = "which changes its size and precision on the host too"};
    replace_long_double(model, &patch, place);
    add_patch(model, patches, patch, "Change long double to double");
}

/* Whether the word, if it is a macro, stands for one operand. A cast binds only to the first of several. */
static bool is_one_operand(const struct model *model, const char *word, int depth) {
    array_each (found, definitions_of(model->macros, PASS_DEVICE, word)) {
        struct text body = found->definition->body;
        uint32_t first = byte_at(body, 0) == '-' ? next_token(body, 0) : 0, end = skip_brackets(body, first);
        if (is_identifier_byte(byte_at(body, first)) && byte_at(body, end) == '(') end = skip_brackets(body, end);
        const char *inner = copy_identifier(model->arena, body, first);
        /* A parameter that stands bare may be given several operands. */
        if (skip_blanks(body, end) < body.length || (found->definition->has_parameters && *inner)) return false;
        if (*inner && !equals(inner, word) && (depth == DEEPEST_MACRO || !is_one_operand(model, inner, depth + 1)))
            return false;
    }
    return true;
}

/* Whether the parentheses that open here hold only what a type's name could be made of. */
static bool may_be_cast(struct text text, uint32_t open) {
    uint32_t at = next_token(text, open), close = skip_brackets(text, open) - 1;
    while (at < close && (is_identifier_byte(byte_at(text, at)) || strchr(":<", byte_at(text, at))))
        at = skip_blanks(text, skip_brackets(text, at));
    return at >= close;
}

/* Returns the end of a C cast's operand, or `at` if that is more than a name, a literal or brackets, with prefixes and
 * suffixes. */
static uint32_t operand_end(const struct model *model, struct text text, uint32_t at) {
    uint32_t first = at;
    while (byte_at(text, first) && strchr("*-+", byte_at(text, first))) first = next_token(text, first);
    bool is_bracketed = byte_at(text, first) == '(';
    if (!is_bracketed && !is_identifier_byte(byte_at(text, first + (byte_at(text, first) == '.')))) return at;
    if (!is_one_operand(model, copy_identifier(model->arena, text, first), 0)) return at;
    uint32_t end = skip_brackets(text, first);
    if (is_bracketed && may_be_cast(text, first) && strchr("*-+&!~.", byte_at(text, skip_blanks(text, end)))) return at;
    for (;;) {
        uint32_t next = skip_blanks(text, end);
        char byte = byte_at(text, next), after = byte_at(text, next + 1);
        if (byte == '(' || byte == '[' || byte == '{') {
            end = skip_brackets(text, next);
        } else if (byte == '.' || (byte == '-' && after == '>') || (byte == ':' && after == ':')) {
            uint32_t member = skip_blanks(text, next + (byte == '.' ? 1 : 2));
            if (!is_one_operand(model, copy_identifier(model->arena, text, member), 0)) return at;
            end = skip_token(text, member);
        } else {
            bool goes_on = byte == '<' || byte == '#' || (byte == after && (byte == '+' || byte == '-')) ||
                           is_identifier_byte(byte);
            return goes_on ? at : end;
        }
    }
}

/* The parts of `static_cast<T>(x)`, `T(x)` or `(T)x`. */
struct cast {
    uint32_t type, type_end;
    uint32_t operand, operand_end; /* with the parentheses that the first two forms have */
    bool has_parentheses;
};

/* Returns false if the cast has none of those forms, as when a macro holds it. */
static bool read_cast(const struct model *model, struct text text, uint32_t at, struct cast *cast) {
    uint32_t next = next_token(text, at);
    if (byte_at(text, at) == '(') {
        uint32_t close = skip_brackets(text, at), operand = skip_blanks(text, close);
        *cast = (struct cast){next, close - 1, operand, operand_end(model, text, operand), false};
        return cast->operand_end > operand;
    }
    const char *word = copy_identifier(model->arena, text, at);
    if (equals(word, "static_cast")) {
        uint32_t close = skip_brackets(text, next);
        *cast = (struct cast){next_token(text, next), close - 1, .operand = skip_blanks(text, close)};
    } else if (is_narrow_type(word) || is_number_type(word)) {
        *cast = (struct cast){at, next, .operand = next};
    } else {
        return false;
    }
    cast->operand_end = skip_brackets(text, cast->operand);
    return cast->has_parentheses = byte_at(text, cast->operand) == '(';
}

enum written_type {
    TYPE_OF_INTRINSIC,
    TYPE_WIDER, /* `double` or `long`, which no intrinsic returns */
    TYPE_ALIAS, /* another build may give it another meaning */
};

static enum written_type written_type_of(const struct model *model, struct text text, const struct cast *cast) {
    unsigned longs = 0, doubles = 0;
    for (uint32_t at = cast->type; at < cast->type_end; at = next_token(text, at)) {
        const char *word = copy_identifier(model->arena, text, at);
        if (!is_narrow_type(word) && !word_is_among(word, "const signed unsigned short int long float double"))
            return TYPE_ALIAS;
        longs += equals(word, "long");
        doubles += equals(word, "double");
    }
    return doubles || longs == 1 ? TYPE_WIDER : TYPE_OF_INTRINSIC;
}

void offer_intrinsic(const struct model *model, patch_list *patches, struct place place, const char *intrinsic) {
    struct text text = text_at(model, place);
    struct cast cast;
    if (!intrinsic || may_depend_on_instantiation(model, place) || !read_cast(model, text, place.begin, &cast)) return;
    enum written_type type = written_type_of(model, text, &cast);
    struct patch patch = {.side_effect = type == TYPE_ALIAS ? "whatever another build means by the type's name" : NULL};
    if (type == TYPE_OF_INTRINSIC && cast.has_parentheses) {
        replace_text(model, &patch, place, place.begin, cast.operand, intrinsic);
    } else {
        /* A cast to any other type stays, so that the expression keeps its type. */
        uint32_t begin = cast.operand + cast.has_parentheses, end = cast.operand_end - cast.has_parentheses;
        replace_text(model, &patch, place, type == TYPE_OF_INTRINSIC ? place.begin : begin, begin,
                     arena_format(model->arena, "%s(", intrinsic));
        replace_text(model, &patch, place, end, end, ")");
    }
    add_patch(model, patches, patch, arena_format(model->arena, "Use %s", intrinsic));
}
