/* Tells when files change on disk, also ones that do not exist yet or whose folder is made anew, and when a
 * folder gains or loses an entry. It waits on the kernel and never polls. An event only makes it look, so a lost or
 * needless one does no harm. Only the loop's thread may call it. */
#ifndef XSPACED_SERVER_LSP_WATCHER_H
#define XSPACED_SERVER_LSP_WATCHER_H

#include "support/array.h"

#include <uv.h>

struct watcher;

/* The callback borrows the paths, and must neither close the watcher nor make it look. */
typedef void watcher_callback(void *context, const string_list *changed);

struct watcher *watcher_new(uv_loop_t *loop, watcher_callback *on_changed, void *context);
void watcher_close(struct watcher *watcher);

/* Replaces the set of absolute paths, which it copies. A path that is new to the set counts as changed if its file
 * has been written, or may have been removed, since `read_at`, the time from which the caller may have read it. */
void watcher_set(struct watcher *watcher, const string_list *paths, struct timespec read_at);
/* Adds one path, without a look at the others. Returns whether it is new to the set and has changed since `read_at`,
 * which the callback is then not told. */
bool watcher_add(struct watcher *watcher, const char *path, struct timespec read_at);
/* Says that the file has been read, at `read_at` or later. If it was missing at the last look and is so at the next,
 * the watcher would otherwise see no change. */
void watcher_note_read(struct watcher *watcher, const char *path, struct timespec read_at);
/* Looks at every file now. */
void watcher_look(struct watcher *watcher);
/* Looks at every file now, but only if an event is waiting to make it look. */
void watcher_catch_up(struct watcher *watcher);

#endif
