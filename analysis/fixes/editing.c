#include "analysis/fixes/editing.h"

void replace_text(const struct model *model, struct patch *patch, struct place place, uint32_t begin, uint32_t end,
                  const char *text) {
    place.begin = begin;
    place.end = end;
    array_each (earlier, &patch->replacements)
        if (same_start(earlier->place, place)) return;
    array_push(model->arena, &patch->replacements, (struct replacement){place, text});
}

void add_patch(const struct model *model, patch_list *patches, struct patch patch, const char *title) {
    array_each (replacement, &patch.replacements)
        if (!is_non_system(replacement->place) || !is_users_file(model->ownership, path_of(model, replacement->place)))
            return;
    patch.title = title;
    if (patch.replacements.count) array_push(model->arena, patches, patch);
}
