/* An open file, and all that is known about it. Times are readings of the server's clock, which counts events;
 * the client's versions are only ever echoed, since they can start again. */
#ifndef XSPACED_SERVER_LSP_DOCUMENT_H
#define XSPACED_SERVER_LSP_DOCUMENT_H

#include "analysis/report/report.h"
#include "protocol/shapes.h"
#include "server/lsp/inputs.h"
#include "server/lsp/resolver.h"

enum { DOCUMENT_SIZE_LIMIT = 16 * 1024 * 1024 };

/* What one document's report found in another file. */
struct header_diagnostics {
    const char *real_path, *uri;
    json_t *items;
};

/* The last report that matched the text, as LSP diagnostics. */
struct diagnostic_set {
    struct arena arena;
    json_t *own; /* NULL before the first */
    ARRAY(struct header_diagnostics) headers;
    uint64_t time;
};

/* What a document has from the other files of its program. */
struct document_link {
    struct background_job *job; /* the one under way, or NULL */
    bool is_current;            /* the report has it */
    struct inputs inputs;       /* that its summaries were made from */
    struct hover *own_hovers;   /* the report's, from before the link added to them; or NULL */
};

struct document {
    TAILQ_ENTRY(document) link;
    struct arena arena;
    const char *uri;              /* as the client spells it */
    const char *path, *real_path; /* made up, unless `is_file` */
    bool is_file;
    json_int_t version;
    struct source source;
    const char *lost_because; /* set while the text is unknown, after an edit that could not be applied */
    struct history history;   /* since the last good report */

    uint64_t opened_at;   /* which also identifies it */
    uint64_t outdated_at; /* when its text, or anything else that its report rests on, last changed */
    uint64_t touched_at;  /* when the user last worked on it */
    uint64_t answered_at; /* the time of the last report that was complete for its first target */
    uint64_t checked_at;  /* and for all */

    struct inquiry *inquiry; /* NULL until the project has answered */
    bool is_resolving, must_resolve_again, must_check_once_resolved;
    struct inputs project_inputs, report_inputs;

    struct analysis *analysis; /* the one under way, or NULL */
    struct analysis *sketch;   /* one of a later text that overtakes it, or NULL */
    uint64_t sketched_at;      /* the time of the last such */
    struct report *report;     /* the last one, or NULL; it may be about an older text */
    uint64_t report_time;
    struct report *good_report; /* see steadying.h. It may be the same, or NULL */
    uint64_t good_time;
    struct document_link linking;
    struct background_job *widening; /* the analysis of all its targets that is under way, or NULL */
    struct diagnostic_set diagnostics;
    bool needs_refresh; /* the client holds answers that it has no reason to ask for again */
};

TAILQ_HEAD(documents, document);
#define documents_each(item, list)                                                                                     \
    for (struct document * (item) = TAILQ_FIRST(list); (item); (item) = TAILQ_NEXT(item, link))

/* A document that is not a file is placed in `folder`, with an extension that suits its language. */
struct document *document_new(const char *uri, const char *language, const char *folder, uint64_t time);
void document_free(struct document *document);
void diagnostic_set_release(struct diagnostic_set *set);

/* NULL if it is not open. Any spelling of a file's URI finds it. */
struct document *document_find(const struct documents *documents, const char *uri);
/* The open document whose text stands in for that file, or NULL. */
struct document *document_for_file(const struct documents *documents, const char *real_path);

/* Whether its text stands in for the disk's. */
bool document_has_usable_text(const struct document *document);
bool document_differs_from_disk(const struct document *document);

bool document_is_gpu_code(const struct document *document);
/* Whether its report matches everything as it is now, at least for the first target. */
bool document_is_answered(const struct document *document);
/* Whether a complete report matches everything as it is now. */
bool document_is_checked(const struct document *document);
/* Whether nothing more is to come: it is checked, or known not to be GPU code. */
bool document_is_settled(const struct document *document);

#endif
