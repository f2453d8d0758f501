/* A document is an open file, with all that is known about it. Times are readings of the server's clock, which counts
 * events. The client's versions are only ever echoed, since they can start again. */
#ifndef XSPACED_SERVER_LSP_DOCUMENT_H
#define XSPACED_SERVER_LSP_DOCUMENT_H

#include "analysis/ide/project_graph.h"
#include "protocol/shapes.h"
#include "server/lsp/carrying.h"
#include "server/lsp/inputs.h"
#include "server/lsp/resolver.h"
#include "support/stamp.h"

enum { DOCUMENT_SIZE_LIMIT = 16 * 1024 * 1024 };

/* These are the diagnostics that one document's report has for another file. */
struct header_diagnostics {
    const char *real_path, *uri;
    json_t *items;
};

/* This is the last report that matched the text, converted to LSP diagnostics. */
struct diagnostic_set {
    struct arena arena;
    json_t *own; /* NULL before the first */
    ARRAY(struct header_diagnostics) headers;
    uint64_t time;
};

/* How far the results on a document's present text have come. Each state says which producer is needed next. */
enum document_state {
    DOCUMENT_OPENED,   /* there has been no complete report yet */
    DOCUMENT_OUTDATED, /* its text, or something else that its report rests on, has changed since */
    DOCUMENT_ANSWERED, /* the report is complete for the first target, and other targets can differ */
    DOCUMENT_CHECKED,  /* the report is complete for all targets */
    DOCUMENT_LINKED,   /* it has also been linked with the other files of its program */
};

/* The kinds of job that a document can need. The first two fill the same slot. */
enum producer { PRODUCER_FIRST_TARGET, PRODUCER_SKETCH, PRODUCER_OTHER_TARGETS, PRODUCER_LINK, PRODUCER_COUNT };

struct document {
    TAILQ_ENTRY(document) link;
    struct arena arena;
    const char *uri;              /* as the client spells it */
    const char *path, *real_path; /* made up, unless `is_file` */
    bool is_file;
    json_int_t version;
    struct source source;
    const char *lost_because; /* set while the text is unknown, after an edit that could not be applied */
    struct history history;   /* since the oldest of its results */

    /* This is the last comparison of its text with its file, which holds until either changes. */
    struct disk_comparison {
        struct stamp stamp;
        bool is_made, differs;
    } on_disk;

    uint64_t id; /* tells it from an earlier opening of the same file */
    enum document_state state;
    uint64_t outdated_at; /* a result on an earlier text than this no longer matches */
    uint64_t touched_at;  /* when the user last worked on it */

    struct inquiry *inquiry; /* NULL until the project has answered */
    bool is_resolving, must_resolve_again, must_check_once_resolved;
    struct inputs project_inputs, report_inputs, link_inputs;

    struct task *tasks[PRODUCER_COUNT];        /* each producer's job, or NULL */
    bool has_asked_cache;                      /* for the report that an earlier opening may have left */
    bool needs_preparation;                    /* its report is that one, so no worker is ready for an edit */
    bool is_sketched;                          /* a sketch has been started since it was last outdated */
    struct result slots[FINDING_SOURCE_COUNT]; /* see slots.h */
    struct result shown;                       /* a view of the first slot's report, with the others added to it */
    struct result good;                        /* see steadying.h; it may have the same report as the first slot */
    struct diagnostic_set diagnostics;
    bool may_need_link;      /* a source of its target has been edited that its last link had no need of */
    struct graph_unit graph; /* what it has in the project's graph */
    bool is_in_graph;        /* which is so while its complete report is current */
    bool has_lenses;         /* the client has fetched them since it was last asked to */
    bool needs_refresh;      /* the client holds answers that it has no reason to ask for again */
};

TAILQ_HEAD(documents, document);
#define documents_each(item, list)                                                                                     \
    for (struct document * (item) = TAILQ_FIRST(list); (item); (item) = TAILQ_NEXT(item, link))

/* A document that is not a file is placed in `folder`, with an extension that suits its language. */
struct document *document_new(const char *uri, const char *language, const char *folder, uint64_t time);
void document_free(struct document *document);
void diagnostic_set_release(struct diagnostic_set *set);
/* Replaces one of the document's results, and frees the report that it had unless another has it too. */
void document_keep(struct document *document, struct result *place, struct result result);
/* Returns the document to DOCUMENT_OPENED, with empty slots. */
void document_forget_results(struct document *document);

/* Returns NULL if the file is not open. Any spelling of its URI finds it. */
struct document *document_find(const struct documents *documents, const char *uri);
/* Returns the open document whose text stands in for that file, or NULL. */
struct document *document_for_file(const struct documents *documents, const char *real_path);

/* Returns whether the document's text is known and small enough to stand in for the disk's. */
bool document_has_usable_text(const struct document *document);
bool document_differs_from_disk(struct document *document);

bool document_is_gpu_code(const struct document *document);
/* Returns NULL if it has none. */
const struct baseline *document_baseline(const struct document *document);
/* Returns the number that stands for its build target in the project's graph. */
uint64_t document_program(const struct document *document);
/* Returns whether a request need wait no longer: the document is checked, or known not to be GPU code. */
bool document_is_settled(const struct document *document);

/* Returns the request that a worker is given for the document, with its own text and that of every modified file, which
 * it borrows. */
struct analysis_request request_for_document(struct arena *arena, const struct documents *documents,
                                             const struct document *document);

#endif
