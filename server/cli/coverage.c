#include "server/cli/coverage.h"

#include "analysis/sources/sources.h"
#include "server/cli/results.h"
#include "support/disk.h"
#include "support/file.h"
#include "support/lexer.h"
#include "support/path.h"
#include "support/stamp.h"

void coverage_expect(struct coverage *coverage, const struct analysis_request *request) {
    if (equals(request->path, request->unit_path))
        map_put_string(coverage->arena, &coverage->units, request->path, coverage);
}

static void add_real_path(struct coverage *coverage, struct map *set, const char *path) {
    void **real = map_slot(coverage->arena, &coverage->resolved, path, strlen(path));
    if (!*real) *real = disk_real_path(coverage->arena, path);
    if (*real) map_put_string(coverage->arena, set, *real, coverage);
}

void coverage_add(struct coverage *coverage, const struct report *report) {
    if (!report_is_sound(report)) {
        coverage->is_partial = true;
        return;
    }
    const char *subject = report->files.items[SUBJECT_FILE];
    if (map_get_string(&coverage->units, subject)) add_real_path(coverage, &coverage->checked, subject);
    add_real_path(coverage, &coverage->read, subject);
    array_each (path, &report->dependencies) add_real_path(coverage, &coverage->read, *path);
}

static const char *key_of_line(struct arena *arena, const char *text) {
    return identity_key(arena, (struct finding_identity){"", "", text});
}

/* Returns the set of the file's lines, as a baseline identifies them, or NULL if the file cannot be read. */
static struct map *lines_of(struct arena *arena, const char *path) {
    struct arena scratch = {0};
    struct text text;
    struct map *lines = file_read(&scratch, path, LARGEST_SOURCE_FILE, &text) ? NULL : arena_new(arena, struct map);
    if (lines) text = text_without_bom(text);
    for (uint32_t begin = 0, end = 0; lines && begin <= text.length; begin = end + 1) {
        end = line_end(text, begin);
        map_put_string(arena, lines, key_of_line(&scratch, identifying_text(&scratch, text_slice(text, begin, end))),
                       lines);
    }
    arena_release(&scratch);
    return lines;
}

static bool lacks_line(struct coverage *coverage, const char *path, const char *text) {
    void **lines = map_slot(coverage->arena, &coverage->lines, path, strlen(path));
    if (!*lines) *lines = lines_of(coverage->arena, path);
    return *lines && !map_get_string(*lines, key_of_line(coverage->arena, text));
}

bool coverage_has(struct coverage *coverage, const struct baseline *baseline, const struct baseline_entry *entry) {
    const char *path = path_resolve(coverage->arena, baseline->real_folder, entry->identity.path);
    if (!map_get_string(&coverage->read, path)) return !coverage->is_partial && !stamp_take(path).identity;
    if (entry->is_indirect ? !coverage->is_partial : map_get_string(&coverage->checked, path) != NULL) return true;
    return lacks_line(coverage, path, entry->identity.text);
}
