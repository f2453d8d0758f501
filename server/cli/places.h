/* Turns a report's byte offsets into what people read: short paths, lines and columns. */
#ifndef XSPACED_SERVER_CLI_PLACES_H
#define XSPACED_SERVER_CLI_PLACES_H

#include "analysis/report/report.h"
#include "protocol/source.h"
#include "support/map.h"
#include "support/text.h"

#include <jansson.h>

/* An atlas reads each file once. The caller sets `arena` and `root`, and zeroes the rest. */
struct atlas {
    struct arena *arena;
    const char *root; /* absolute: paths under it are shown relative to it */
    struct map files;
    ARRAY(struct source *) sources;
};

/* Both count from 1. A column counts characters, so a tab is one, and a BOM is none. */
struct point {
    unsigned line, column;
};

struct location {
    const char *path;        /* as shown */
    const char *real_path;   /* the same for every name of the file */
    struct point begin, end; /* `end` is just after it */
    struct text line;        /* the line of `begin`, without its ending; empty if the file cannot be read */
};

struct location atlas_place(struct atlas *atlas, const struct report *report, struct span span);
/* Returns the line with this number, counting from 1, in the place's file. */
struct text atlas_line(struct atlas *atlas, const struct location *place, unsigned number);
const char *atlas_path(struct atlas *atlas, const char *path);
const char *atlas_real_path(struct atlas *atlas, const char *path);
/* Every place that came from the atlas is invalid afterwards. */
void atlas_release(struct atlas *atlas);

/* A new object with `line`, `column`, `endLine` and `endColumn`. */
json_t *json_of_extent(const struct location *place);
/* Adds those keys and `path` to the object, and returns it. */
json_t *json_with_place(json_t *object, const struct location *place);

#endif
