/* Turns the spans of a report into URIs and ranges. The report must match the texts as they are now. */
#ifndef XSPACED_SERVER_LSP_PLACES_H
#define XSPACED_SERVER_LSP_PLACES_H

#include "server/lsp/server.h"

/* A place is one of the report's files, as the editor knows it. */
struct place {
    const char *uri, *real_path;
    const struct document *document; /* NULL unless it is open */
    const struct source *source;     /* NULL if it cannot be read, as a built-in header cannot */
    struct source disk;
    uint32_t skipped; /* the byte order mark of a file on disk, which an editor does not count */
};

struct places {
    struct arena arena;
    const struct server *server;
    const struct document *subject;
    const struct report *report;
    struct place *files; /* each is looked up when it is first needed */
};

struct places places_of(const struct server *server, const struct document *subject, const struct report *report);
void places_release(struct places *places);

const struct place *places_file(struct places *places, uint32_t file);
/* Returns a new LSP range. For a file that cannot be read, that is the start of the file. */
json_t *places_range(struct places *places, struct span span);

#endif
