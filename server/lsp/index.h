/* The index knows the whole project: for each GPU source, the call graph and the findings of its stored report, which
 * `check` shares. It starts when the first GPU file is opened, and is filled in the background.
 *
 *     index_sources.c   which sources there are, and with which commands
 *     index_jobs.c      which of them is analysed next, and what is kept of its report
 *     index.c           what a change outdates
 *     shared_layers.c   the headers that most of them begin with, which are compiled as soon as a folder is opened
 *
 * The graph matches the texts as they are now, since a change takes out at once all that rests on it. An
 * open document speaks for itself, with the graph of its own report. Only the loop's thread may call these. */
#ifndef XSPACED_SERVER_LSP_INDEX_H
#define XSPACED_SERVER_LSP_INDEX_H

#include "server/lsp/document.h"
#include "server/lsp/progress.h"
#include "server/lsp/shared_layers.h"
#include "server/lsp/watcher.h"
#include "server/workers/queue.h"

struct server;

/* A file that a source reads, or that has been open. It lasts as long as the index. */
struct indexed_file {
    const char *real_path;
    string_list names;            /* by which sources have come to it */
    struct document *document;    /* NULL unless it is open */
    struct index_entry *entry;    /* NULL unless it is one of the sources */
    uint64_t saved_at, edited_at; /* its last change on disk and in the editor, by the server's clock */
    bool was_saved;               /* since the server started */
    bool has_had_problems;
    bool is_unshown;         /* the client may not have the problems that the index has in it now */
    uint64_t shown_problems; /* a hash of those that it has; 0 for none */
};

typedef ARRAY(struct indexed_file *) indexed_files;

struct index_entry {
    struct indexed_file *file;
    const struct listed_source *source;
    struct arena arena; /* holds only the inputs */
    indexed_files inputs;

    bool is_checked;       /* it has been analysed as it is on disk now */
    uint32_t saved_errors; /* the C++ errors of that analysis */
    struct report *saved;  /* its findings; NULL if there are none */

    bool is_current; /* it has been analysed with the editor's texts, which may be those on disk */
    struct graph_unit graph;
    /* These are the findings of that analysis, or NULL. So that nothing flickers, those in a file that is being edited
     * are carried through the edits until the next analysis replaces them. */
    struct report *current;

    /* These are from its last analysis, and stay when that is outdated. */
    bool was_analysed, had_findings;
    bool has_gap;    /* some of its code went unchecked, or is left out of the graph */
    bool gap_is_old; /* and that was so before any of its inputs was saved */

    bool shows_problems; /* while it is closed, since one of its inputs has been saved */
    struct index_job *job;
};

struct index {
    struct arena arena;
    struct map files; /* by every name */
    indexed_files all_files, unshown_files;
    struct project_graph *graph;
    struct watcher *watcher;
    struct shared_layers shared_layers;
    bool has_news; /* so the jobs and the progress must be brought up to date */

    /* These belong to index_sources.c. */
    string_list folders;       /* empty until a GPU file is opened */
    struct map projects;       /* the databases and roots that the folders stand for */
    struct resolver *resolver; /* NULL unless a listing is being made */
    struct inquiry *listed;    /* NULL before the first */
    struct inputs listing_inputs;
    bool must_list;
    bool lists_workspace; /* the latest listing began before any GPU file was opened */
    uint64_t listing_began_ms, next_listing_ms;
    uv_timer_t listing_timer;
    struct index_entry **entries; /* one for each source of the listing */
    size_t entry_count;

    /* These belong to index_jobs.c. */
    LIST_HEAD(, index_job) jobs;
    unsigned job_count, most_jobs;
    uint64_t paused_until_ms;
    bool wants_unsaved; /* an answer has lacked the sources that include a modified file */
    size_t finished_jobs;
    struct progress progress;
    bool has_shown_progress;
};

void index_start(struct server *server);
void index_stop(struct server *server);
/* Brings the queue and the client up to date. Call it after any of the calls below. */
void index_run(struct server *server);

/* Says that the document has been opened, or has left the server's list. */
void index_on_open_or_close(struct server *server, const struct document *document);
/* Says that the editor's text of the document's file has changed, or has begun or ceased to differ from the disk's. */
void index_on_text_changed(struct server *server, const struct document *document);
/* Says that files may have changed on disk. `saved` is the document that the editor has written, or NULL. */
void index_on_save(struct server *server, const struct document *saved);
/* Replaces what the document has in the graph. Unless the report is NULL, it must match the texts as they are now. */
void index_set_document(struct server *server, struct document *document, const struct report *report);

/* The rest is for the index's own parts. */

struct indexed_file *index_file(struct index *index, const char *path);
/* Adds the graph under the real paths of its files. */
struct graph_unit index_add_graph(struct index *index, struct call_graph graph, uint64_t program);
/* Takes out all that is known of the source. */
void index_forget(struct index *index, struct index_entry *entry);
/* Says that the entry's findings are about to change, or have just done so. */
void index_touch_problems(struct index *index, const struct index_entry *entry);

#endif
