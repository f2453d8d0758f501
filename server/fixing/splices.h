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

bool is_same_splice(struct splice one, struct splice other);
/* Inserts the splice in order, unless the list has it already. It must not overlap another. */
void splices_add(struct arena *arena, splice_list *splices, struct splice splice);

/* Applies the splices to the text from `begin` to `end`, which must hold them all, and returns that part. */
struct text spliced_part(struct arena *arena, struct text text, size_t begin, size_t end, const splice_list *splices);
struct text spliced_text(struct arena *arena, struct text text, const splice_list *splices);
/* Maps an offset of the spliced text back to the old text. One inside a replacement maps to the splice's start. */
size_t offset_before_splices(const splice_list *splices, size_t offset);

#endif
