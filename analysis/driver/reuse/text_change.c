#include "analysis/driver/reuse/text_change.h"

#include "support/array.h"
#include "support/directive.h"

static bool lines_use_preprocessor(struct text text, uint32_t begin, uint32_t end) {
    begin = line_start(text, begin);
    uint32_t previous = line_start(text, begin > 2 ? begin - 2 : 0);
    struct text lines = text_slice(text, begin, line_end(text, end));
    return text_contains(lines, "#") || text_contains(lines, "\\") || text_contains(lines, "_Pragma") ||
           text_contains(text_slice(text, previous, begin), "\\");
}

bool body_changes_macros(struct text text, struct place body) {
    for (struct directive directive = {.end = body.begin}; next_directive(text_slice(text, 0, body.end), &directive);) {
        struct text operands = text_slice(text, directive.operand, directive.end);
        bool is_lasting_pragma = directive.kind == DIRECTIVE_PRAGMA &&
                                 (text_contains(operands, "pack") || text_contains(operands, "_macro"));
        if (changes_macro(directive.kind) || is_inclusion(directive.kind) || is_lasting_pragma) return true;
    }
    return false;
}

struct text_change text_change_between(fact_key file, struct text before, struct text after) {
    uint32_t begin = 0, old_end = (uint32_t)before.length, new_end = (uint32_t)after.length;
    while (begin < old_end && begin < new_end && before.bytes[begin] == after.bytes[begin]) begin++;
    while (old_end > begin && new_end > begin && before.bytes[old_end - 1] == after.bytes[new_end - 1]) {
        old_end--;
        new_end--;
    }
    bool reaches = lines_use_preprocessor(before, begin, old_end) || lines_use_preprocessor(after, begin, new_end);
    bool moves_lines = line_number(text_slice(before, begin, old_end), old_end - begin) !=
                       line_number(text_slice(after, begin, new_end), new_end - begin);
    return (struct text_change){file, begin, old_end, new_end, reaches, moves_lines, before};
}

uint32_t moved(struct text_change change, uint32_t offset) {
    if (offset >= change.old_end) return offset - change.old_end + change.new_end;
    return offset < change.begin ? offset : change.begin;
}

bool is_unchanged(struct text_change change) {
    return change.begin == change.old_end && change.begin == change.new_end;
}

bool touches(struct text_change change, struct place place) {
    return !is_unchanged(change) && place.file == change.file && place.begin <= change.old_end &&
           change.begin < place.end;
}

bool is_inside(struct text_change change, struct place body) {
    return body.file == change.file && body.begin < change.begin && change.old_end < body.end;
}
