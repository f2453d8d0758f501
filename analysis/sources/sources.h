/* The text of the files that one analysis reads: the editor's unsaved text, or else the disk's, read once.
 * One thread at a time. */
#ifndef XSPACED_ANALYSIS_SOURCES_SOURCES_H
#define XSPACED_ANALYSIS_SOURCES_SOURCES_H

#include "analysis/sources/request.h"
#include "support/lexer.h"
#include "support/map.h"

enum { LARGEST_SOURCE_FILE = 256 * 1024 * 1024 };

struct sources {
    struct arena *arena;
    const struct analysis_request *request;
    struct map texts, line_starts, unsaved;
};

/* Reads the file now, for `sources_text` to give. Returns 0 or an errno value. */
int sources_read(struct sources *sources, const char *path);
/* The text is empty if the file cannot be read. It is valid as long as the arena and the request. */
struct text sources_text(struct sources *sources, const char *path);
/* Lines count from 1. */
unsigned sources_line(struct sources *sources, const char *path, uint32_t offset);
/* Returns the request's unsaved text for this file under any of its names, or NULL. */
const struct unsaved_file *request_unsaved_file(const struct analysis_request *request, const char *path);
/* Returns the unsaved text under exactly this path, or NULL. It makes no system call. */
const struct unsaved_file *unsaved_file_named(const struct analysis_request *request, const char *path);
/* Maps the identity of each file on disk, as its stamp has it, to the request's unsaved text for it. */
struct map unsaved_by_identity(struct arena *arena, const struct analysis_request *request);
/* Two names of one file, as through a link, count as the same. */
bool is_same_file(const char *path, const char *other);

#endif
