#include "server/cli/places.h"

#include "protocol/json.h"
#include "server/cli/characters.h"
#include "support/disk.h"
#include "support/file.h"

enum { LARGEST_SOURCE = 256 << 20 };

struct charted_file {
    const char *path, *real_path;
    struct source source; /* without the BOM */
    size_t bom_size;
};

/* Returns the part of `path` below the folder, or NULL if it is not inside. Both must be absolute. */
static const char *path_inside(const char *folder, const char *path) {
    size_t length = equals(folder, "/") ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/' && path[length + 1] ? path + length + 1 : NULL;
}

const char *atlas_path(struct atlas *atlas, const char *path) {
    const char *relative = path_inside(atlas->root, path);
    if (!relative) relative = path_inside(atlas->root, disk_real_or_same(atlas->arena, path));
    return arena_string(atlas->arena, relative ? relative : path);
}

static const struct charted_file *chart(struct atlas *atlas, const char *path) {
    void **slot = map_slot(atlas->arena, &atlas->files, path, strlen(path));
    if (*slot) return *slot;
    struct charted_file *file = *slot = arena_new(atlas->arena, struct charted_file);
    file->path = atlas_path(atlas, path);
    file->real_path = disk_real_or_same(atlas->arena, path);
    struct arena scratch = {0};
    struct text text;
    if (file_read(&scratch, path, LARGEST_SOURCE, &text) == 0) {
        file->bom_size = bom_size(text);
        source_replace(&file->source, 0, 0, text_without_bom(text));
        array_push(atlas->arena, &atlas->sources, &file->source);
    }
    arena_release(&scratch);
    return file;
}

void atlas_release(struct atlas *atlas) {
    array_each (source, &atlas->sources) source_release(*source);
}

static struct point point_at(const struct charted_file *file, size_t offset) {
    offset = offset > file->bom_size ? offset - file->bom_size : 0;
    struct position position = source_position(&file->source, ENCODING_UTF8, offset);
    const char *at = source_line(&file->source, position.line).bytes;
    return (struct point){position.line + 1, 1 + (unsigned)skip_characters(&at, at + position.character, SIZE_MAX)};
}

struct location atlas_place(struct atlas *atlas, const struct report *report, struct span span) {
    const struct charted_file *file = chart(atlas, report->files.items[span.file]);
    struct point begin = point_at(file, span.begin), end = span.end > span.begin ? point_at(file, span.end) : begin;
    return (struct location){file->path, file->real_path, begin, end, source_line(&file->source, begin.line - 1)};
}

const char *atlas_real_path(struct atlas *atlas, const char *path) { return chart(atlas, path)->real_path; }

struct text atlas_line(struct atlas *atlas, const struct location *place, unsigned number) {
    return source_line(&chart(atlas, place->real_path)->source, number - 1);
}

json_t *json_of_extent(const struct location *place) {
    return json_pack("{s:i, s:i, s:i, s:i}", "line", place->begin.line, "column", place->begin.column, "endLine",
                     place->end.line, "endColumn", place->end.column);
}

json_t *json_with_place(json_t *object, const struct location *place) {
    json_object_set_new(object, "path", json_text(place->path));
    json_object_update_new(object, json_of_extent(place));
    return object;
}
