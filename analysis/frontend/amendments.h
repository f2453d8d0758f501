/* What libclang must be given besides the sources, so that it reads them as nvcc does. Some of it is known only from
 * the facts of a parse, which is then repeated. No byte of a source ever moves. */
#ifndef XSPACED_ANALYSIS_FRONTEND_AMENDMENTS_H
#define XSPACED_ANALYSIS_FRONTEND_AMENDMENTS_H

#include "analysis/frontend/extract/unit.h"

struct amendments {
    struct arena *arena;
    const struct unit *unit;
    ARRAY(struct unsaved_file) files; /* to be read in place of the disk's */
    struct map positions;             /* of those files, by the identity that their stamps have */
    const char *prologue;             /* to be included first; may be empty */
    bool delays_templates;            /* templates' bodies then see what is declared after them */
    struct map answered;
    unsigned macro_count;
};

/* Returns the amendments that the unit's own text needs. They live in the arena, and borrow the unit. */
struct amendments amendments_for(struct arena *arena, const struct unit *unit);
/* Adds the amendments that a parse has shown to be needed. Returns false if there are none, so that the facts stand. */
bool amendments_learn(struct amendments *amendments, const struct facts *facts);
/* Tells a precompiled header's facts which of its files were amended. */
void amendments_mark_headers(const struct amendments *amendments, struct facts *facts);

#endif
