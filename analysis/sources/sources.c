#include "analysis/sources/sources.h"

#include "analysis/compilers/headers/embedded.h"
#include "support/disk.h"
#include "support/file.h"
#include "support/lexer.h"
#include "support/stamp.h"

bool is_same_file(const char *path, const char *other) { return equals(path, other) || disk_same_file(path, other); }

const struct unsaved_file *unsaved_file_named(const struct analysis_request *request, const char *path) {
    array_each (file, &request->unsaved)
        if (equals(file->path, path)) return file;
    return NULL;
}

const struct unsaved_file *request_unsaved_file(const struct analysis_request *request, const char *path) {
    const struct unsaved_file *named = unsaved_file_named(request, path);
    if (named) return named;
    array_each (file, &request->unsaved)
        if (is_same_file(file->path, path)) return file;
    return NULL;
}

struct map unsaved_by_identity(struct arena *arena, const struct analysis_request *request) {
    struct map files = {0};
    array_each (file, &request->unsaved) {
        uint64_t identity = stamp_take(file->path).identity;
        /* A file that is not on disk gets an empty slot, so that `unsaved_file_of` can tell that the map is made. */
        void **slot = map_slot(arena, &files, &identity, sizeof identity);
        if (identity && !*slot) *slot = file;
    }
    return files;
}

/* Unlike `request_unsaved_file`, this looks at the disk once for each file, however many unsaved ones there are. */
static const struct unsaved_file *unsaved_file_of(struct sources *sources, const char *path) {
    const struct analysis_request *request = sources->request;
    const struct unsaved_file *named = unsaved_file_named(request, path);
    if (named || !request->unsaved.count) return named;
    if (map_is_empty(&sources->unsaved)) sources->unsaved = unsaved_by_identity(sources->arena, request);
    uint64_t identity = stamp_take(path).identity;
    return map_get(&sources->unsaved, &identity, sizeof identity);
}

static int read_text(struct sources *sources, const char *path, struct text *text) {
    const struct unsaved_file *unsaved = unsaved_file_of(sources, path);
    *text = unsaved ? unsaved->text : (struct text){"", 0};
    if (unsaved) return 0;
    for (size_t index = 0; index < embedded_header_count; index++) {
        if (!equals(embedded_headers[index].path, path)) continue;
        *text = embedded_headers[index].text;
        return 0;
    }
    return file_read(sources->arena, path, LARGEST_SOURCE_FILE, text);
}

int sources_read(struct sources *sources, const char *path) {
    struct text *text = arena_new(sources->arena, struct text);
    map_put_string(sources->arena, &sources->texts, path, text);
    return read_text(sources, path, text);
}

struct text sources_text(struct sources *sources, const char *path) {
    if (!map_get_string(&sources->texts, path)) sources_read(sources, path);
    return *(struct text *)map_get_string(&sources->texts, path);
}

typedef ARRAY(uint32_t) offset_list;

unsigned sources_line(struct sources *sources, const char *path, uint32_t offset) {
    offset_list *starts = map_get_string(&sources->line_starts, path);
    if (!starts) {
        map_put_string(sources->arena, &sources->line_starts, path, starts = arena_new(sources->arena, offset_list));
        struct text text = sources_text(sources, path);
        for (uint32_t at = 0; (at = line_end(text, at)) < text.length;)
            array_push(sources->arena, starts, at = skip_line_break(text, at));
    }
    return (unsigned)count_offsets_up_to(starts->items, starts->count, offset) + 1;
}
