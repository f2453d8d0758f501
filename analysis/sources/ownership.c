#include "analysis/sources/ownership.h"

#include "support/disk.h"
#include "support/hash.h"
#include "support/path.h"

/* CMake's FetchContent puts each dependency in a folder under `_deps`. It is a library unless the subject is in it. */
static bool is_fetched(struct arena *arena, const char *path, const char *subject) {
    for (const char *folder = path; !path_is_inside(subject, folder); folder = path_parent(arena, folder))
        if (equals(path_name(path_parent(arena, folder)), "_deps")) return true;
    return false;
}

static bool decide(struct arena *arena, const struct analysis_request *request, const char *path) {
    if (equals(path, request->path) || equals(path, request->unit_path)) return true;
    if (is_fetched(arena, path, request->path) || disk_is_in_any(arena, &request->library_folders, path)) return false;
    return !request->project_folders.count || disk_is_in_any(arena, &request->project_folders, path);
}

void ownership_begin(struct ownership *ownership, const struct analysis_request *request) {
    uint64_t folders = hash_string(hash_string(request->project_folders.count, request->path), request->unit_path);
    array_each (folder, &request->project_folders) folders = hash_string(folders, *folder);
    array_each (folder, &request->library_folders) folders = hash_string(folders, *folder);
    if (folders != ownership->folders) {
        arena_release(&ownership->arena);
        *ownership = (struct ownership){.folders = folders};
    }
    ownership->request = request;
}

bool is_users_file(struct ownership *ownership, const char *path) {
    static const bool answers[] = {false, true};
    void **slot = map_slot(&ownership->arena, &ownership->answers, path, strlen(path));
    if (!*slot) *slot = (void *)&answers[decide(&ownership->arena, ownership->request, path)];
    return *(const bool *)*slot;
}

bool is_users_file_for(const struct analysis_request *request, const char *path) {
    struct arena scratch = {0};
    bool is_users = decide(&scratch, request, path);
    arena_release(&scratch);
    return is_users;
}
