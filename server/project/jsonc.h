/* A pull reader for JSON as people and build tools save it: with a BOM, comments, trailing commas or Latin-1.
 * jansson would not do here. It refuses a whole file for one such byte, keeps no lines for its values, and builds a
 * tree where a database needs only a quick scan. */
#ifndef XSPACED_SERVER_PROJECT_JSONC_H
#define XSPACED_SERVER_PROJECT_JSONC_H

#include "server/project/problem.h"

/* A word is anything unquoted: a number, true, false, null or a mistake. */
enum jsonc_kind { JSONC_ERROR, JSONC_OBJECT, JSONC_ARRAY, JSONC_STRING, JSONC_WORD };

/* A missing comma is logged, and reading goes on. Any other error is logged too, and ends every loop. */
struct jsonc_reader {
    const char *at, *end;
    unsigned line;
    bool failed, after_value;
    struct problem_log *log;
};

struct jsonc_reader jsonc_open(struct text text, struct problem_log *log);
/* Whether only white space and comments are left. */
bool jsonc_at_end(struct jsonc_reader *reader);

/* Returns the kind of the next value, which then starts at `at`, on `line`. One of the next three calls must follow. */
enum jsonc_kind jsonc_peek(struct jsonc_reader *reader);
void jsonc_skip(struct jsonc_reader *reader);
/* Returns a word, or the text between a string's quotes, still escaped. */
struct text jsonc_scalar(struct jsonc_reader *reader);
void jsonc_enter(struct jsonc_reader *reader);

/* Each moves to the next value of the array or object that was entered, or leaves it and returns false. */
bool jsonc_next_item(struct jsonc_reader *reader);
bool jsonc_next_member(struct jsonc_reader *reader, struct text *key);
/* Enters the object that is next, and moves to that member's value. False if there is no such object or member. */
bool jsonc_find_member(struct jsonc_reader *reader, const char *key);

/* After an error among an array's objects, goes on at the next line that opens one. False if there is none. */
bool jsonc_resume_at_object(struct jsonc_reader *reader);

/* NUL and lone surrogates become U+FFFD, and an unknown escape stays as it is written. */
char *jsonc_unescape(struct arena *arena, struct text scalar);

#endif
