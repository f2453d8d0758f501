#include "analysis/driver/layers/inputs.h"

#include "analysis/compilers/headers/embedded.h"
#include "analysis/compilers/libraries/arch_conditionals.h"
#include "analysis/sources/includes/shadowing.h"
#include "analysis/sources/sources.h"
#include "support/file.h"
#include "support/hash.h"
#include "support/path.h"
#include "support/stamp.h"

static bool is_on_disk(const struct source_file *file) {
    return file->key != PREAMBLE_FILE && !starts_with(file->path, EMBEDDED_ROOT);
}

/* Returns a hash of the file's text, or 0 if the file cannot be read. */
static uint64_t read_content(struct arena *arena, const char *path, struct text *text) {
    *text = (struct text){"", 0};
    return file_read(arena, path, LARGEST_SOURCE_FILE, text) ? 0 : hash_bytes(0, text->bytes, text->length);
}

static uint64_t content_of(const char *path) {
    struct arena scratch = {0};
    struct text text;
    uint64_t hash = read_content(&scratch, path, &text);
    arena_release(&scratch);
    return hash;
}

/* This also finds `_Pragma("once")`. */
static bool has_pragma_once(struct text text) {
    for (const char *once = text.bytes, *end = once + text.length;
         (once = memmem(once, (size_t)(end - once), "once", strlen("once"))); once++) {
        uint32_t at = (uint32_t)(once - text.bytes);
        if (text_contains(text_slice(text, line_start(text, at), at), "ragma")) return true;
    }
    return false;
}

struct input *inputs_record(struct arena *arena, struct facts *layer, const struct unit *unit,
                            struct timespec parse_began, struct inputs_summary *summary) {
    struct input *inputs = arena_alloc(arena, layer->files.count * sizeof *inputs);
    for (size_t index = 0; index < layer->files.count; index++) {
        struct source_file *file = layer->files.items[index];
        if (file->key == PREAMBLE_FILE) file->queries = header_queries(&layer->arena, unit->text);
        if (!is_on_disk(file)) continue;
        struct arena scratch = {0};
        struct text text;
        inputs[index].content = read_content(&scratch, file->path, &text);
        file->queries = header_queries(&layer->arena, text);
        if (!summary->has_arch_conditional && !is_toolkit_file(unit->target.build, file->path))
            summary->has_arch_conditional = text_has_arch_conditional(text);
        struct stamp stamp = stamp_take(file->path);
        inputs[index].once_modified = has_pragma_once(text) ? stamp.modified : 0;
        arena_release(&scratch);
        inputs[index].status = stamp_fingerprint(stamp);
        summary->is_outdated |= stamp_changed_lately(stamp, parse_began);
    }
    return inputs;
}

bool inputs_are_current(const struct facts *layer, struct input *inputs) {
    for (size_t index = 0; index < layer->files.count; index++) {
        const struct source_file *file = layer->files.items[index];
        if (!is_on_disk(file)) continue;
        struct input *input = &inputs[index];
        struct stamp stamp = stamp_take(file->path);
        if (stamp_fingerprint(stamp) == input->status) continue;
        if (input->once_modified && input->once_modified != stamp.modified) return false;
        if (content_of(file->path) != input->content) return false;
        input->status = stamp_fingerprint(stamp);
    }
    return true;
}

static struct sought_headers headers_sought_by(struct arena *arena, const struct facts *layer) {
    struct sought_headers sought = {0};
    array_each (file, &layer->files) {
        if ((*file)->included_as) array_push(arena, &sought.included, (*file)->included_as);
        add_queries(arena, &sought, (*file)->queries);
    }
    return sought;
}

uint64_t inputs_shadowing(const struct facts *layer, const struct build *build, bool sees_project,
                          const char *directory) {
    struct arena arena = {0};
    struct search_path path = {0};
    add_search_path(&arena, &path, build);
    if (!sees_project) path.project.count = 0;
    if (directory) array_push(&arena, &path.project, directory);
    array_each (file, &layer->files)
        if (sees_project && is_on_disk(*file) && !(*file)->is_system_header)
            array_push(&arena, &path.project, path_parent(&arena, (*file)->path));
    struct sought_headers sought = headers_sought_by(&arena, layer);
    uint64_t hash = shadowing_hash(&path, &sought);
    arena_release(&arena);
    return hash;
}

bool inputs_meet_project(const struct facts *layer, const struct build *build) {
    struct arena arena = {0};
    struct search_path path = {0};
    add_search_path(&arena, &path, build);
    struct sought_headers sought = headers_sought_by(&arena, layer);
    bool meets = shadowing_hash(&(struct search_path){.project = path.project}, &sought) != 0;
    arena_release(&arena);
    return meets;
}
