/* What hover says of a pointer. */
#ifndef XSPACED_ANALYSIS_IDE_POINTERS_H
#define XSPACED_ANALYSIS_IDE_POINTERS_H

#include "analysis/semantics/model/model.h"

struct pointer_hover {
    struct place place;
    const char *text; /* Markdown */
};

typedef ARRAY(struct pointer_hover) pointer_hovers;

/* Returns a hover for each place in the subject that names a pointer. The result is in the model's arena. */
pointer_hovers hovers_of_pointers(const struct model *model);

#endif
