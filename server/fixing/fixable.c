#include "server/fixing/fixable.h"

#include "analysis/sources/ownership.h"
#include "server/project/baseline.h"
#include "support/disk.h"
#include "support/path.h"

struct fixable *fixable_of(struct arena *arena, const struct report *report, const struct finding *finding) {
    struct fixable *fixable = arena_new(arena, struct fixable);
    *fixable = (struct fixable){finding->rule, disk_real_or_same(arena, report->files.items[finding->span.file]),
                                .offset = finding->span.begin};
    array_each (fix, &finding->fixes) {
        struct offered_fix offered = {arena_string(arena, fix->title), .safety = fix->safety};
        array_each (edit, &fix->edits) {
            const char *path = report->files.items[edit->span.file];
            struct splice splice = {edit->span.begin, edit->span.end, arena_string(arena, edit->replacement)};
            array_push(arena, &offered.edits,
                       (struct file_edit){arena_string(arena, path), disk_real_or_same(arena, path), splice});
        }
        array_push(arena, &fixable->fixes, offered);
    }
    return fixable;
}

bool report_is_sound(const struct report *report) {
    array_each (finding, &report->findings)
        if (!baseline_may_hold(finding->rule)) return false;
    return true;
}

bool is_about_library(const struct analysis_request *request, const char *directory) {
    struct analysis_request from_outside = {directory, directory, .library_folders = request->library_folders};
    return !is_users_file_for(&from_outside, request->path) || !is_users_file_for(&from_outside, request->unit_path);
}

string_list files_of_safe_fixes(struct arena *arena, const fixable_list *fixables) {
    string_list files = {0};
    struct map seen = {0};
    array_each (fixable, fixables)
        array_each (fix, &(*fixable)->fixes)
            array_each (edit, &fix->edits)
                if (fix->safety != FIX_UNSAFE &&
                    map_first_sight(arena, &seen, edit->real_path, strlen(edit->real_path)))
                    array_push(arena, &files, edit->real_path);
    return files;
}

const struct reader *plain_reader_broken_by(const struct readers *readers, const struct offered_fix *fix) {
    if (fix->safety != FIX_SAFE_IN_GPU_CODE) return NULL;
    array_each (reader, &readers->list)
        array_each (edit, &fix->edits)
            if (!reader->is_gpu_code && string_list_has(&reader->files, edit->real_path)) return reader;
    return NULL;
}

const char *root_for_fixes(struct arena *arena, struct landmarks landmarks) {
    const char *folder = disk_real_or_same(arena, path_parent(arena, landmarks.path));
    landmarks.path = path_resolve(arena, folder, path_name(landmarks.path));
    string_list roots = header_roots(arena, landmarks);
    return roots.count && path_is_inside(folder, roots.items[0]) ? roots.items[0] : folder;
}

bool is_inside_root(const char *root, const char *real_path) {
    struct arena scratch = {0};
    const char *repository = repository_around(&scratch, path_parent(&scratch, real_path));
    bool is_inside = path_is_inside(real_path, root) && (!repository || path_is_inside(root, repository));
    arena_release(&scratch);
    return is_inside;
}
