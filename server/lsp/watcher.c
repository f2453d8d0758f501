#include "server/lsp/watcher.h"

#include "support/disk.h"
#include "support/file.h"
#include "support/map.h"
#include "support/path.h"
#include "support/stamp.h"
#include "support/text.h"

#include <stdlib.h>
#include <time.h>

/* A file is often written in several steps, so it is looked at once its folder has been quiet for this long. */
enum { QUIET_MS = 40, LONGEST_WAIT_MS = 500 };

struct watched_file {
    const char *path;
    uint64_t stamp; /* 0 if the file is missing */
    bool has_stamp;
    struct timespec read_at;
    bool may_have_come_and_gone; /* it was missing at the last look, and has been read since */
};

struct file_set {
    struct arena arena;
    ARRAY(struct watched_file *) files;
    struct map by_path;
};

struct folder_watch {
    uv_fs_event_t handle;
    bool is_listed; /* the folder is itself one of the paths, so any entry's coming or going counts */
};

/* Folders are watched rather than files, since editors save by renaming a new file over the old. */
struct folder_set {
    struct arena arena;
    ARRAY(struct folder_watch *) watches;
    struct map by_path;
    struct map names;   /* an event about any other name is of no interest */
    struct map visited; /* the paths whose links have been followed */
};

struct watcher {
    uv_timer_t timer;
    uint64_t waiting_since;
    watcher_callback *on_changed;
    void *context;
    struct file_set watched;
    struct folder_set folders;
};

static void on_quiet(uv_timer_t *timer) { watcher_look(timer->data); }

static void look_soon(struct watcher *watcher) {
    uint64_t now = uv_now(watcher->timer.loop);
    if (!uv_is_active((uv_handle_t *)&watcher->timer)) watcher->waiting_since = now;
    if (now - watcher->waiting_since < LONGEST_WAIT_MS) uv_timer_start(&watcher->timer, on_quiet, QUIET_MS, 0);
}

static void on_event(uv_fs_event_t *handle, const char *name, int events, int status) {
    struct watcher *watcher = handle->data;
    bool changes_listing = events & UV_RENAME && ((struct folder_watch *)handle)->is_listed;
    if (status < 0 || !name || changes_listing || map_get_string(&watcher->folders.names, name)) look_soon(watcher);
}

static void free_handle(uv_handle_t *handle) { free(handle); }

static void release_folders(struct folder_set *folders) {
    array_each (watch, &folders->watches) uv_close((uv_handle_t *)*watch, free_handle);
    arena_release(&folders->arena);
}

static void watch_entry(struct watcher *watcher, const char *path);

/* Returns NULL if there is no such folder, whose creation is then watched for. If the system has no watch to spare,
 * saves are still noticed. */
static struct folder_watch *watch_folder(struct watcher *watcher, const char *folder) {
    struct folder_set *folders = &watcher->folders;
    void **slot = map_slot(&folders->arena, &folders->by_path, folder, strlen(folder));
    if (*slot) return *slot;
    /* A folder's own removal is reported under its name. */
    map_put_string(&folders->arena, &folders->names, path_name(folder), watcher);
    if (!file_is_directory(folder)) {
        watch_entry(watcher, folder);
        return NULL;
    }
    struct folder_watch *watch = *slot = must_calloc(sizeof *watch);
    uv_fs_event_init(watcher->timer.loop, &watch->handle);
    watch->handle.data = watcher;
    uv_fs_event_start(&watch->handle, on_event, folder, 0);
    array_push(&folders->arena, &folders->watches, watch);
    return watch;
}

static void watch_entry(struct watcher *watcher, const char *path) {
    struct folder_set *folders = &watcher->folders;
    map_put_string(&folders->arena, &folders->names, path_name(path), watcher);
    watch_folder(watcher, path_parent(&folders->arena, path));
}

/* Each link on the way can be pointed elsewhere, and what it points to can come and go. */
static void watch_links(struct watcher *watcher, const char *path, unsigned depth) {
    enum { LINKS_LIMIT = 40 };
    struct folder_set *folders = &watcher->folders;
    for (; depth < LINKS_LIMIT && map_first_sight(&folders->arena, &folders->visited, path, strlen(path));
         path = path_parent(&folders->arena, path)) {
        const char *target = disk_link_target(&folders->arena, path);
        if (!target) continue;
        watch_entry(watcher, path);
        watch_entry(watcher, target);
        watch_links(watcher, target, depth + 1);
    }
}

static void watch_path(struct watcher *watcher, const char *path) {
    if (file_is_directory(path)) {
        struct folder_watch *watch = watch_folder(watcher, path);
        if (watch) watch->is_listed = true;
    } else {
        watch_entry(watcher, path);
    }
    watch_links(watcher, path, 0);
}

static void renew_folders(struct watcher *watcher) {
    struct folder_set old = watcher->folders;
    watcher->folders = (struct folder_set){0};
    array_each (file, &watcher->watched.files) watch_path(watcher, (*file)->path);
    release_folders(&old);
}

/* For a file that is not there, only its folder's time can tell whether it has just been removed. */
static bool was_touched_since(const char *path, struct timespec time) {
    struct arena arena = {0};
    struct stamp stamp;
    while (!(stamp = stamp_take(path)).identity && !equals(path, "/")) path = path_parent(&arena, path);
    arena_release(&arena);
    return stamp_changed_since(stamp, time);
}

static bool has_changed(struct watched_file *file) {
    struct stamp stamp = stamp_take(file->path);
    bool changed = (file->has_stamp && stamp_fingerprint(stamp) != file->stamp) ||
                   ((!file->has_stamp || file->may_have_come_and_gone) && was_touched_since(file->path, file->read_at));
    file->may_have_come_and_gone = false;
    file->stamp = stamp_fingerprint(stamp);
    file->has_stamp = true;
    return changed;
}

void watcher_look(struct watcher *watcher) {
    uv_timer_stop(&watcher->timer);
    renew_folders(watcher);
    struct arena arena = {0};
    string_list changed = {0};
    array_each (file, &watcher->watched.files)
        if (has_changed(*file)) array_push(&arena, &changed, arena_string(&arena, (*file)->path));
    if (changed.count > 0) watcher->on_changed(watcher->context, &changed);
    arena_release(&arena);
}

void watcher_catch_up(struct watcher *watcher) {
    if (uv_is_active((uv_handle_t *)&watcher->timer)) watcher_look(watcher);
}

/* Returns NULL if the set has the path already. */
static struct watched_file *add_file(struct file_set *set, const char *path, struct watched_file state) {
    void **slot = map_slot(&set->arena, &set->by_path, path, strlen(path));
    if (*slot) return NULL;
    state.path = arena_string(&set->arena, path);
    array_push(&set->arena, &set->files, *slot = arena_copy(&set->arena, &state, sizeof state));
    return *slot;
}

bool watcher_add(struct watcher *watcher, const char *path, struct timespec read_at) {
    struct watched_file *file = add_file(&watcher->watched, path, (struct watched_file){.read_at = read_at});
    if (file) watch_path(watcher, file->path);
    return file && has_changed(file);
}

void watcher_set(struct watcher *watcher, const string_list *paths, struct timespec read_at) {
    struct file_set set = {0};
    array_each (path, paths) {
        const struct watched_file *known = map_get_string(&watcher->watched.by_path, *path);
        add_file(&set, *path, known ? *known : (struct watched_file){.read_at = read_at});
    }
    arena_release(&watcher->watched.arena);
    watcher->watched = set;
    if (!uv_is_active((uv_handle_t *)&watcher->timer)) look_soon(watcher);
}

void watcher_note_read(struct watcher *watcher, const char *path, struct timespec read_at) {
    struct watched_file *file = map_get_string(&watcher->watched.by_path, path);
    if (!file || !file->has_stamp || file->stamp) return;
    file->may_have_come_and_gone = true;
    file->read_at = read_at;
    look_soon(watcher);
}

struct watcher *watcher_new(uv_loop_t *loop, watcher_callback *on_changed, void *context) {
    struct watcher *watcher = must_calloc(sizeof *watcher);
    watcher->on_changed = on_changed;
    watcher->context = context;
    uv_timer_init(loop, &watcher->timer);
    watcher->timer.data = watcher;
    return watcher;
}

static void on_closed(uv_handle_t *timer) { free(timer->data); }

void watcher_close(struct watcher *watcher) {
    release_folders(&watcher->folders);
    arena_release(&watcher->watched.arena);
    uv_close((uv_handle_t *)&watcher->timer, on_closed);
}
