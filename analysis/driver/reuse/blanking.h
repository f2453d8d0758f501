/* An edit in a template or a lambda, or one that needs a new instantiation, takes a parse that instantiates. That parse
 * can leave out the bodies which the edit cannot change, and with them all that only they instantiate. */
#ifndef XSPACED_ANALYSIS_DRIVER_REUSE_BLANKING_H
#define XSPACED_ANALYSIS_DRIVER_REUSE_BLANKING_H

#include "analysis/driver/reuse/text_change.h"
#include "analysis/ir/facts.h"

/* The functions belong to the facts of the last full parse. */
struct blanking {
    const struct function *edited;          /* the outermost around the change; NULL if no body is safe to reuse */
    ARRAY(const struct function *) blanked; /* empty if nothing can be left out */
};

/* Says whether a change inside the body may alter the text after it, through a directive or `__LINE__`. */
bool change_leaves_body(const struct facts *full, struct text_change change, struct place body);
/* Returns the outermost function whose body holds the change, or NULL if anything outside can depend on that body. */
const struct function *opaque_function_around(const struct facts *full, struct text_change change);
/* `unit` is the file whose bodies may be blanked, and `text` is its text now. */
struct blanking plan_blanking(struct arena *arena, const struct facts *full, struct text_change change, fact_key unit,
                              struct text text);
/* Returns the share of the last full parse's instantiations, from 0 to 1, that a blanked parse has to make again. */
double share_left_by(const struct blanking *blanking, const struct facts *full);
/* Puts spaces between the braces of the chosen bodies. `bytes` has the offsets of the unit's text. */
void blank_bodies(const struct blanking *blanking, struct text_change change, char *bytes);
/* Says whether `facts`, which are of the new text, show that the edit stayed inside its function. */
bool edit_stayed_inside(const struct blanking *blanking, struct text_change change, const struct facts *facts);

#endif
