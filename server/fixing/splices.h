/* Edits to one file's bytes. */
#ifndef XSPACED_SERVER_FIXING_SPLICES_H
#define XSPACED_SERVER_FIXING_SPLICES_H

#include "support/array.h"
#include "support/text.h"

struct splice {
    size_t begin, end;
    const char *replacement;
};

/* The splices are in order, lie within the text, and do not overlap. */
typedef ARRAY(struct splice) splice_list;

bool splices_have(const splice_list *splices, struct splice splice);
/* Returns whether the splice overlaps one of the list's, or stands right beside it. */
bool splices_touch(const splice_list *splices, struct splice splice);
/* Inserts the splice in order, unless the list has it already. It must not overlap another. */
void splices_add(struct arena *arena, splice_list *splices, struct splice splice);

/* Applies the splices to the text from `begin` to `end`, which must hold them all, and returns that part. */
struct text spliced_part(struct arena *arena, struct text text, size_t begin, size_t end, const splice_list *splices);
struct text spliced_text(struct arena *arena, struct text text, const splice_list *splices);

/* Keeps a place among the splices, so that offsets which come in order take one walk. The caller sets `splices`, which
 * may be NULL for none, and zeroes the rest. */
struct splice_cursor {
    const splice_list *splices;
    size_t next, old_offset, new_offset;
};

/* Maps an offset of the spliced text back to the old text. One inside a replacement maps to the splice's start. */
size_t offset_before_splices(struct splice_cursor *cursor, size_t offset);

#endif
