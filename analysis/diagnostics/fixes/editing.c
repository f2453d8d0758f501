#include "analysis/diagnostics/fixes/editing.h"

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

void add_patch(const struct model *model, patch_list *patches, struct patch patch, const char *title) {
    array_each (replacement, &patch.replacements)
        if (!is_non_system(replacement->place) || !is_users_file(model->ownership, path_of(model, replacement->place)))
            return;
    patch.title = patch.side_effect ? arena_format(model->arena, "%s, %s", title, patch.side_effect) : title;
    if (patch.replacements.count && !patch.cuts_directive) array_push(model->arena, patches, patch);
}

const struct branch *branch_around(const struct model *model, struct place place, uint32_t offset) {
    const struct source_file *file = file_of(model, place);
    return file ? branch_at(directives_of(model->macros, file), offset) : NULL;
}
