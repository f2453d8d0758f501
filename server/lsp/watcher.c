#include "server/lsp/watcher.h"

#include "support/file.h"
#include "support/map.h"
#include "support/path.h"
#include "support/stamp.h"

#include <stdlib.h>
#include <time.h>

/* A file is often written in several steps, so it is looked at once its folder has been quiet for this long. */
enum { QUIET_MS = 40 };

struct watched_file {
    const char *path;
    uint64_t stamp;
    bool has_stamp;
    struct timespec read_at;
};

struct file_set {
    struct arena arena;
    ARRAY(struct watched_file *) files;
    struct map by_path;
};

/* Folders are watched rather than files, since editors save by renaming a new file over the old. */
struct folder_set {
    struct arena arena;
    ARRAY(uv_fs_event_t *) handles;
    struct map paths;
    struct map names; /* an event about any other name is of no interest */
};

struct watcher {
    uv_timer_t timer;
    watcher_callback *on_changed;
    void *context;
    struct file_set watched;
    struct folder_set folders;
};

struct timespec watcher_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME_COARSE, &now);
    return now;
}

static void on_quiet(uv_timer_t *timer) { watcher_look(timer->data); }

static void on_event(uv_fs_event_t *handle, const char *name, int events, int status) {
    (void)events;
    struct watcher *watcher = handle->data;
    if (status < 0 || !name || map_get_string(&watcher->folders.names, name))
        uv_timer_start(&watcher->timer, on_quiet, QUIET_MS, 0);
}

static void free_handle(uv_handle_t *handle) { free(handle); }

static void release_folders(struct folder_set *folders) {
    array_each (handle, &folders->handles) uv_close((uv_handle_t *)*handle, free_handle);
    arena_release(&folders->arena);
}

/* Watches the nearest folder that exists. If the system has no watch to spare, saves are still noticed. */
static void watch_folder_of(struct watcher *watcher, const char *path) {
    struct folder_set *folders = &watcher->folders;
    const char *folder = path_parent(&folders->arena, path);
    map_put_string(&folders->arena, &folders->names, path_name(path), watcher);
    /* A folder's own removal is reported under its name. */
    map_put_string(&folders->arena, &folders->names, path_name(folder), watcher);
    if (!map_first_sight(&folders->arena, &folders->paths, folder, strlen(folder))) return;
    if (!file_is_directory(folder)) {
        watch_folder_of(watcher, folder);
        return;
    }
    uv_fs_event_t *handle = must_calloc(sizeof *handle);
    uv_fs_event_init(watcher->timer.loop, handle);
    handle->data = watcher;
    uv_fs_event_start(handle, on_event, folder, 0);
    array_push(&folders->arena, &folders->handles, handle);
}

static void renew_folders(struct watcher *watcher) {
    struct folder_set old = watcher->folders;
    watcher->folders = (struct folder_set){0};
    array_each (file, &watcher->watched.files) watch_folder_of(watcher, (*file)->path);
    release_folders(&old);
}

static bool has_changed(struct watched_file *file) {
    struct stamp stamp = stamp_take(file->path);
    bool changed =
        file->has_stamp ? stamp_fingerprint(stamp) != file->stamp : stamp_changed_since(stamp, file->read_at);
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

void watcher_set(struct watcher *watcher, const string_list *paths, struct timespec read_at) {
    struct file_set set = {0};
    array_each (path, paths) {
        void **slot = map_slot(&set.arena, &set.by_path, *path, strlen(*path));
        if (*slot) continue;
        const struct watched_file *known = map_get_string(&watcher->watched.by_path, *path);
        struct watched_file *file = *slot = arena_new(&set.arena, struct watched_file);
        *file = known ? *known : (struct watched_file){.read_at = read_at};
        file->path = arena_string(&set.arena, *path);
        array_push(&set.arena, &set.files, file);
    }
    arena_release(&watcher->watched.arena);
    watcher->watched = set;
    if (!uv_is_active((uv_handle_t *)&watcher->timer)) uv_timer_start(&watcher->timer, on_quiet, QUIET_MS, 0);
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
