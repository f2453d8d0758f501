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
    const struct document *subject; /* NULL unless the report is an open document's */
    const struct report *report;    /* NULL if places are only asked for by path */
    struct map by_path;             /* each is looked up when it is first needed */
    ARRAY(struct place *) all;
};

struct places places_of(const struct server *server, const struct document *subject, const struct report *report);
void places_release(struct places *places);

const struct place *places_path(struct places *places, const char *path);
const struct place *places_file(struct places *places, uint32_t file);
/* These return a new LSP range or location. In a file that cannot be read, that is the start of the file. */
json_t *places_range(struct places *places, struct span span);
json_t *place_range(const struct places *places, const struct place *place, uint32_t begin, uint32_t end);
json_t *place_location(const struct places *places, const struct place *place, uint32_t begin, uint32_t end);
/* Lines count from 0. The place must have a source. */
uint32_t place_line(const struct place *place, uint32_t offset);

#endif
