/* An edit, and where it leaves the places of the text before it. */
#ifndef XSPACED_ANALYSIS_DRIVER_REUSE_TEXT_CHANGE_H
#define XSPACED_ANALYSIS_DRIVER_REUSE_TEXT_CHANGE_H

#include "analysis/ir/place.h"
#include "support/text.h"

/* The one range in which two texts of a file differ. */
struct text_change {
    fact_key file;
    uint32_t begin, old_end, new_end;
    bool may_reach_beyond; /* the change may act on other text, through the preprocessor */
    bool moves_lines;      /* the lines after the change have other numbers */
    struct text before;    /* borrowed */
};

struct text_change text_change_between(fact_key file, struct text before, struct text after);

/* Gives the offset in the new text. One inside the change goes to the change's start. */
uint32_t moved(struct text_change change, uint32_t offset);
bool is_unchanged(struct text_change change);
bool touches(struct text_change change, struct place place);
/* Says whether the change is between the body's braces. */
bool is_inside(struct text_change change, struct place body);
/* An edit that opens or closes a comment can switch its directives on or off without touching their lines. */
bool body_changes_macros(struct text text, struct place body);

#endif
