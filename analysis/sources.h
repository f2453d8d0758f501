/* The text of the files that one analysis reads: the editor's unsaved text, or else the disk's, read once.
 * Also small scanners over that text, for what libclang's C API does not tell. One thread at a time. */
#ifndef XSPACED_ANALYSIS_SOURCES_H
#define XSPACED_ANALYSIS_SOURCES_H

#include "analysis/request.h"
#include "support/map.h"

#include <stdint.h>

enum { LARGEST_SOURCE_FILE = 256 * 1024 * 1024 };

struct sources {
    struct arena *arena;
    const struct analysis_request *request;
    struct map texts;
};

/* Reads the file now, for `sources_text` to give. Returns 0 or an errno value. */
int sources_read(struct sources *sources, const char *path);
/* Empty if the file cannot be read. Valid as long as the arena and the request. */
struct text sources_text(struct sources *sources, const char *path);
/* The request's unsaved text for this file under any of its names, or NULL. */
const struct unsaved_file *request_unsaved_file(const struct analysis_request *request, const char *path);
/* Also true for two names of one file. */
bool is_same_file(const char *path, const char *other);

bool is_identifier_byte(char byte);
/* These take and give offsets. None goes past the end of the text. */
uint32_t identifier_end(struct text text, uint32_t offset);
/* Skips white space, line continuations and comments. */
uint32_t skip_blanks(struct text text, uint32_t offset);
/* Past the identifier, literal or single byte that starts here. */
uint32_t skip_token(struct text text, uint32_t offset);
/* Past the bracket that matches the `(`, `[`, `{` or `<` that is here. */
uint32_t skip_brackets(struct text text, uint32_t offset);
uint32_t line_start(struct text text, uint32_t offset);
uint32_t line_end(struct text text, uint32_t offset);
/* From 1. */
unsigned line_number(struct text text, uint32_t offset);
/* The byte there, or NUL past the end. */
char byte_at(struct text text, uint32_t offset);
bool word_is_at(struct text text, uint32_t offset, const char *word);
/* Where the word first stands in the range, outside comments and literals; `end` if it does not. */
uint32_t find_word(struct text text, uint32_t begin, uint32_t end, const char *word);
bool text_contains(struct text text, const char *part);
struct text text_slice(struct text text, uint32_t begin, uint32_t end);

#endif
