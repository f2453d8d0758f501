/* Edits to one file's bytes. */
#ifndef XSPACED_SERVER_FIXING_SPLICES_H
#define XSPACED_SERVER_FIXING_SPLICES_H

#include "support/array.h"
#include "support/text.h"

struct splice {
    size_t begin, end;
    const char *replacement;
};

/* In order, within the text, and not overlapping. */
typedef ARRAY(struct splice) splice_list;

bool is_same_splice(struct splice one, struct splice other);
/* Puts it in its place, unless the list has it already. It must not overlap another. */
void splices_add(struct arena *arena, splice_list *splices, struct splice splice);

/* The part of the text from `begin` to `end`, which must hold all the splices, with them made. */
struct text spliced_part(struct arena *arena, struct text text, size_t begin, size_t end, const splice_list *splices);
struct text spliced_text(struct arena *arena, struct text text, const splice_list *splices);
/* Where an offset of the spliced text was before. One within a replacement was where its splice begins. */
size_t offset_before_splices(const splice_list *splices, size_t offset);

#endif
