#include "analysis/parse/inputs.h"

#include "analysis/headers/embedded.h"
#include "analysis/includes/shadowing.h"
#include "analysis/input/sources.h"
#include "analysis/libraries/pass_tests.h"
#include "support/file.h"
#include "support/hash.h"
#include "support/path.h"
#include "support/stamp.h"

static bool is_on_disk(const struct source_file *file) {
    return file->key != PREAMBLE_FILE && !starts_with(file->path, EMBEDDED_ROOT);
}

static uint64_t content_of(const char *path, bool *tests_pass) {
    struct arena scratch = {0};
    struct text text = {"", 0};
    uint64_t hash = file_read(&scratch, path, LARGEST_SOURCE_FILE, &text) ? 0 : hash_bytes(0, text.bytes, text.length);
    if (tests_pass && !*tests_pass) *tests_pass = text_tests_pass(text);
    arena_release(&scratch);
    return hash;
}

struct input *inputs_record(struct arena *arena, const struct facts *layer, const struct build *build,
                            struct timespec parse_began, struct inputs_summary *summary) {
    struct input *inputs = arena_alloc(arena, layer->files.count * sizeof *inputs);
    for (size_t index = 0; index < layer->files.count; index++) {
        const struct source_file *file = layer->files.items[index];
        if (!is_on_disk(file)) continue;
        inputs[index].content =
            content_of(file->path, is_toolkit_file(build, file->path) ? NULL : &summary->tests_pass);
        struct stamp stamp = stamp_take(file->path);
        inputs[index].status = stamp_fingerprint(stamp);
        summary->is_outdated |= stamp_changed_lately(stamp, parse_began);
    }
    return inputs;
}

bool inputs_are_current(const struct facts *layer, struct input *inputs) {
    for (size_t index = 0; index < layer->files.count; index++) {
        const struct source_file *file = layer->files.items[index];
        uint64_t status = is_on_disk(file) ? stamp_fingerprint(stamp_take(file->path)) : 0;
        if (status == inputs[index].status) continue;
        if (content_of(file->path, NULL) != inputs[index].content) return false;
        inputs[index].status = status;
    }
    return true;
}

uint64_t inputs_shadowing(const struct facts *layer, const struct build *build, const char *directory) {
    if (!build->include_flags.count && !directory) return 0;
    struct arena arena = {0};
    string_list folders = project_include_folders(&arena, build), names = {0};
    if (directory) array_push(&arena, &folders, directory);
    array_each (file, &layer->files) {
        if ((*file)->included_as) array_push(&arena, &names, (*file)->included_as);
        if (is_on_disk(*file) && !(*file)->is_system_header)
            array_push(&arena, &folders, path_parent(&arena, (*file)->path));
    }
    uint64_t hash = shadowing_hash(&folders, &names);
    arena_release(&arena);
    return hash;
}
