#include "server/project/belonging.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "server/project/database_search.h"
#include "server/project/extent.h"
#include "support/disk.h"
#include "support/file.h"
#include "support/path.h"

#include <sys/stat.h>
#include <unistd.h>

/* A repository in the home folder, or one that somebody made in /tmp, does not make one project of all below it. */
static const char *own_repository(struct arena *arena, const char *folder) {
    const char *top = repository_around(arena, folder);
    return top && !folder_is_shared(top) ? top : NULL;
}

static bool is_really_inside(struct arena *arena, const char *folder, const char *outer) {
    if (path_is_inside(folder, outer)) return true;
    const char *real = disk_real_path(arena, folder), *real_outer = disk_real_path(arena, outer);
    return real_outer && path_is_inside(real ? real : folder, real_outer);
}

static bool is_above_repository(struct arena *arena, struct search_result result) {
    const char *top = own_repository(arena, result.start);
    return top && !is_really_inside(arena, result.searched_folder, top);
}

const char *why_owner_is_foreign(struct arena *arena, struct search_result result) {
    struct stat file, folder, subject;
    if (lstat(result.path, &file) != 0 || stat(result.searched_folder, &folder) != 0 || file.st_uid == geteuid())
        return NULL;
    /* In a container, the whole checkout is often another user's. */
    if (stat(result.subject ? result.subject : result.start, &subject) == 0 && file.st_uid == subject.st_uid)
        return NULL;
    if (own_repository(arena, result.searched_folder)) return NULL;
    if (folder.st_mode & (S_IWGRP | S_IWOTH)) return "it belongs to another user, in a folder that others can write to";
    return file.st_uid != 0 && is_above_repository(arena, result) ? "it belongs to another user, outside the repository"
                                                                  : NULL;
}

const char *why_settings_are_foreign(struct arena *arena, struct search_result result) {
    const char *cause = why_owner_is_foreign(arena, result);
    struct stat folder;
    if (cause || stat(result.searched_folder, &folder) != 0 || !(folder.st_mode & S_IWOTH)) return cause;
    return is_above_repository(arena, result) ? "it is outside the repository, in a folder that all can write to"
                                              : NULL;
}

static const char *project_top(struct arena *arena, struct search_result result) {
    const char *top = own_repository(arena, result.start);
    /* A submodule may have only headers, which the sources of the repository around it include. */
    bool is_header = result.subject && !path_is_source(result.subject);
    for (const char *outer = top; is_header && outer; outer = own_repository(arena, path_parent(arena, outer)))
        top = outer;
    if (!top) top = outermost_marked_folder(arena, result.start);
    if (top) return top;
    return folder_is_shared(result.searched_folder) ? result.start : result.searched_folder;
}

bool lies_in_project(struct arena *arena, struct search_result result) {
    return is_really_inside(arena, result.searched_folder, project_top(arena, result));
}

/* Outside any repository, `check` may be run in a build folder that lies beside its sources. A copy of a project looks
 * much the same, but has its own copies of the files that the database lists. */
static bool is_run_in_build_folder(struct arena *arena, const struct database *database, struct search_result result) {
    if (result.subject || own_repository(arena, result.start) || !lies_in_project(arena, result) ||
        !equals(path_parent(arena, result.path), result.searched_folder))
        return false;
    const struct entry *entry = database->entries.items;
    const char *copy = path_resolve(arena, result.searched_folder, path_relative(arena, entry->directory, entry->path));
    return !file_is_regular(copy) || disk_same_file(copy, entry->path);
}

bool database_belongs(struct arena *arena, const struct database *database, struct search_result result) {
    if (!database->entries.count) return lies_in_project(arena, result);
    const char *top = project_top(arena, result);
    array_each (entry, &database->entries)
        if (path_is_inside(entry->path, top)) return true;
    if (is_run_in_build_folder(arena, database, result)) return true;
    struct arena scratch = {0};
    struct map seen = {0};
    bool belongs = false;
    array_each (entry, &database->entries) {
        const char *folder = path_parent(&scratch, entry->path);
        if (!belongs && map_first_sight(&scratch, &seen, folder, strlen(folder)))
            belongs = is_really_inside(&scratch, folder, top);
    }
    arena_release(&scratch);
    return belongs;
}
