/* Finds ignore comments, among the real comments, so that no string can pass for one.
 *
 *     comment = ("//" | "/" "*") "xspaced:" "ignore" name ("," name)* reason?
 *
 * One that shares a line with code is about that line. One that stands alone is about the line below, or below any
 * comment lines that follow it. After code, it may also follow another line comment. */
#ifndef XSPACED_ANALYSIS_DIAGNOSTICS_POLICY_IGNORE_COMMENTS_H
#define XSPACED_ANALYSIS_DIAGNOSTICS_POLICY_IGNORE_COMMENTS_H

#include "support/array.h"
#include "support/text.h"

#include <stdint.h>

struct ignored_name {
    const char *name;
    uint32_t begin, end;
    bool is_used; /* for the caller */
};

struct ignore_comment {
    uint32_t begin, end;
    uint32_t target; /* the index of the line that it silences */
    ARRAY(struct ignored_name) names;
};

struct scanned_line {
    uint32_t begin; /* after any BOM */
    bool has_code, has_comment;
    bool is_continued; /* it begins inside a comment or a literal, or after a backslash */
};

struct comment_scan {
    struct text text;
    ARRAY(struct scanned_line) lines; /* never empty */
    ARRAY(struct ignore_comment) comments;
};

/* A quick test that spares most files the scan. */
bool may_have_ignore_comments(struct text text);
/* The result borrows the text, and lives in the arena. */
struct comment_scan scan_ignore_comments(struct arena *arena, struct text text);
/* The index of the line that holds the offset. */
uint32_t scanned_line_at(const struct comment_scan *scan, uint32_t offset);
/* Returns the index of the first comment whose target is this line or a later one, or else the count. The comments are
 * in the order of their targets. */
size_t first_comment_for(const struct comment_scan *scan, uint32_t line);

#endif
