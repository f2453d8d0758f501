/* The language server's state, which the loop thread owns, and the parts that work on it. A change flows one way:
 *
 *     sync, settings, the watcher  ->  upkeep (what is out of date)  ->  scheduler (which jobs that calls for)
 *             ->  slots (what they found)  ->  diagnostics (what is shown)  and  queries (who was waiting)
 *
 * The index does the same for the files that are not open. */
#ifndef XSPACED_SERVER_LSP_SERVER_H
#define XSPACED_SERVER_LSP_SERVER_H

#include "server/lsp/client.h"
#include "server/lsp/document.h"
#include "server/lsp/index.h"
#include "server/lsp/progress.h"
#include "server/lsp/watcher.h"
#include "server/workers/queue.h"

enum phase { PHASE_UNINITIALIZED, PHASE_RUNNING, PHASE_SHUT_DOWN };

struct editor_settings {
    json_t *initial;    /* from `initialize` */
    struct buffer json; /* all that apply now */
    json_int_t request; /* the last `workspace/configuration`, until it is answered */
    uv_timer_t wait;    /* runs while the first answer is waited for */
};

struct server {
    uv_loop_t loop;
    struct arena arena;
    struct project_options options;
    enum phase phase;
    int exit_status;
    const char *root; /* NULL if the client has no workspace */
    struct client client;
    uv_signal_t signals[3];
    uv_timer_t parent_watch;
    pid_t parent;

    /* The fields from here on are valid only in PHASE_RUNNING. */
    uint64_t clock;
    struct documents documents;
    TAILQ_HEAD(, query) queries;
    TAILQ_HEAD(, fix_inquiry) fix_inquiries;
    TAILQ_HEAD(, port_inquiry) port_inquiries;
    struct editor_settings settings;
    struct resolver *resolver;
    struct watcher *watcher;
    struct queue *queue;
    uint64_t links_paused_until_ms; /* no link starts for a moment after each change */
    struct progress header_progress, build_progress;
    json_t *unsent_headers; /* for pulls: the URI and real path of each closed file whose diagnostics have changed */
    struct index index;
    uv_timer_t lens_refresh;
    struct map rule_pages;
    bool has_mentioned_stand_ins, has_mentioned_index_gap;
};

#endif
