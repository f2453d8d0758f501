#include "server/cli/totals.h"

#include "server/cli/terminal.h"
#include "support/buffer.h"
#include "support/hash.h"

#include <stdlib.h>

enum { MOST_TEMPLATES_NAMED = 5 };

void totals_add(struct totals *totals, struct atlas *atlas, const struct report *report) {
    array_each (key, &report->tally.kernels)
        totals->kernel_count += map_first_sight(atlas->arena, &totals->kernels, key, sizeof *key);
    array_each (each, &report->tally.templates) {
        const char *path = report->files.items[each->span.file];
        uint64_t key = hash_string(hash_string(each->span.begin, each->name), atlas_real_path(atlas, path));
        void **slot = map_slot(atlas->arena, &totals->templates_by_place, &key, sizeof key);
        struct known_template *known = *slot;
        if (!known) {
            known = *slot = arena_new(atlas->arena, struct known_template);
            *known = (struct known_template){arena_string(atlas->arena, path), .template = *each};
            known->template.name = arena_string(atlas->arena, each->name);
            known->template.span.file = SUBJECT_FILE;
            array_push(atlas->arena, &totals->templates, known);
        }
        known->template.is_instantiated |= each->is_instantiated;
    }
}

/* Kernels come first, since they matter most. */
static int compare_templates(const void *one, const void *other) {
    const struct known_template *a = *(struct known_template *const *)one, *b = *(struct known_template *const *)other;
    int order = b->template.is_kernel - a->template.is_kernel;
    if (!order) order = strcmp(a->place.path, b->place.path);
    if (!order) order = compare_numbers(a->template.span.begin, b->template.span.begin);
    return order ? order : strcmp(a->template.name, b->template.name);
}

void totals_settle(struct totals *totals, struct atlas *atlas, const string_list *named) {
    struct map real_paths = {0};
    if (named)
        array_each (path, named) map_put_string(atlas->arena, &real_paths, atlas_real_path(atlas, *path), totals);
    array_retain(known, &totals->templates, !(*known)->template.is_instantiated);
    if (named)
        array_retain(known, &totals->templates, map_get_string(&real_paths, atlas_real_path(atlas, (*known)->path)));
    array_each (known, &totals->templates) {
        struct report own = {.files = {&(*known)->path, 1, 1}};
        (*known)->place = atlas_place(atlas, &own, (*known)->template.span);
    }
    array_sort(&totals->templates, compare_templates);
}

void totals_mention(const struct totals *totals) {
    size_t count = totals->templates.count;
    struct buffer idle = {0};
    if (count) buffer_format(&idle, ", but not %zu template%s that nothing instantiates:", count, plural(count));
    for (size_t index = 0; index < count && index < MOST_TEMPLATES_NAMED; index++)
        buffer_format(&idle, "%s '%s'", index ? "," : "", totals->templates.items[index]->template.name);
    if (count > MOST_TEMPLATES_NAMED)
        buffer_format(&idle, " and %zu more, which --format json lists", count - MOST_TEMPLATES_NAMED);
    say(TONE_PLAIN, "checked %zu kernel%s%s", totals->kernel_count, plural(totals->kernel_count), buffer_string(&idle));
    buffer_release(&idle);
}
