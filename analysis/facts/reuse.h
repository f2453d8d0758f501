/* Instantiating templates is most of the cost of a parse. After an edit the file is parsed without that step, and the
 * instantiations are taken from the last full parse, moved to where the edit has left their text. */
#ifndef XSPACED_ANALYSIS_FACTS_REUSE_H
#define XSPACED_ANALYSIS_FACTS_REUSE_H

#include "analysis/facts/facts.h"
#include "support/text.h"

/* The one range in which two texts of a file differ. */
struct text_change {
    fact_key file;
    uint32_t begin, old_end, new_end;
    bool may_reach_beyond; /* through the preprocessor */
    struct text before;    /* borrowed */
};

struct text_change text_change_between(fact_key file, struct text before, struct text after);

/* Whether the change is inside one body that no template's instantiation can depend on. */
bool change_is_contained(const struct facts *full, struct text_change change);

/* Copies into `fresh` the instantiations that it uses and lacks.
 * True if `fresh` now has the facts that a full parse would give; otherwise it is only a fair first answer. */
bool reuse_instantiations(struct facts *fresh, const struct facts *full, struct text_change change);

#endif
