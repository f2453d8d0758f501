#include "analysis/diagnostics/fixes/editing.h"

#include "support/directive.h"

void replace_text(const struct model *model, struct patch *patch, struct place place, uint32_t begin, uint32_t end,
                  const char *text) {
    place.begin = begin;
    place.end = end;
    array_each (earlier, &patch->replacements)
        if (same_start(earlier->place, place)) return;
    struct text old = text_at(model, place);
    for (uint32_t at = begin; at < end && at < old.length; at = lexeme_at(old, at).end) {
        struct lexeme lexeme = lexeme_at(old, at);
        patch->cuts_directive |= byte_at(old, at) == '#';
        if (lexeme.kind != LEXEME_LINE_COMMENT && lexeme.kind != LEXEME_BLOCK_COMMENT) continue;
        const char *comment = arena_copy(model->arena, old.bytes + at, lexeme.end - at);
        if (contains(text, comment)) continue;
        text = arena_format(model->arena, "%s%s%s", text, comment,
                            lexeme.kind == LEXEME_LINE_COMMENT ? line_break_of(old) : " ");
    }
    array_push(model->arena, &patch->replacements, (struct replacement){place, text});
}

/* Whether the directive that ends at this offset is read wherever the place is. */
static bool governs(const struct model *model, uint32_t offset, struct place place) {
    const struct branch *own = branch_around(model, place, offset);
    return !own || (own->begin <= place.begin && place.begin < own->end);
}

/* With no leading `#include`, the line goes after the file's other leading directives. */
void add_leading_directive(const struct model *model, struct patch *patch, struct place place, const char *line) {
    struct text text = text_at(model, place);
    const char *newline = line_break_of(text), *header = strchr(line, '<');
    uint32_t start = bom_size(text), after_include = 0, after_directive = 0;
    for (uint32_t at = skip_blanks(text, start), end; byte_at(text, at) == '#'; at = skip_blanks(text, end)) {
        end = logical_line_end(text, at);
        if (!governs(model, end, place)) continue;
        after_directive = end;
        struct directive directive = directive_at(text, at);
        if (directive.kind != DIRECTIVE_INCLUDE) continue;
        if (header && text_is(text_slice(text, directive.operand, directive.end), header)) return;
        after_include = end;
    }
    uint32_t end = after_include ? after_include : after_directive;
    if (end)
        replace_text(model, patch, place, end, end, arena_format(model->arena, "%s%s", newline, line));
    else
        replace_text(model, patch, place, start, start, arena_format(model->arena, "%s%s", line, newline));
}

bool is_permitted(const struct model *model, const struct patch *patch) {
    array_each (replacement, &patch->replacements)
        if (!is_non_system(replacement->place) || !is_users_file(model->ownership, path_of(model, replacement->place)))
            return false;
    return patch->replacements.count && !patch->cuts_directive;
}

void add_patch(const struct model *model, patch_list *patches, struct patch patch, const char *title) {
    patch.title = patch.side_effect ? arena_format(model->arena, "%s, %s", title, patch.side_effect) : title;
    if (is_permitted(model, &patch)) array_push(model->arena, patches, patch);
}

const struct branch *branch_around(const struct model *model, struct place place, uint32_t offset) {
    const struct source_file *file = file_of(model, place);
    return file ? branch_at(directives_of(model->macros, file), offset) : NULL;
}
