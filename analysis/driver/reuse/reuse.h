/* Instantiating templates is most of the cost of a parse. After an edit the file is parsed without that step, and the
 * instantiations are taken from the last full parse, moved to where the edit has left their text. */
#ifndef XSPACED_ANALYSIS_DRIVER_REUSE_REUSE_H
#define XSPACED_ANALYSIS_DRIVER_REUSE_REUSE_H

#include "analysis/driver/reuse/blanking.h"

/* Says whether the change is inside one body that no template's instantiation can depend on. */
bool change_is_contained(const struct facts *full, struct text_change change);

/* Copies into `fresh` the instantiations that it uses and lacks. Returns true if `fresh` now has the facts that a full
 * parse would give; otherwise it is only a fair first answer. */
bool reuse_instantiations(struct facts *fresh, const struct facts *full, struct text_change change);

/* Does the same for a header's edit, where `fresh` is of the unit only as far as that header, and also copies all that
 * the rest declares. If this returns false, `fresh` is of no use. */
bool reuse_rest_of_unit(struct facts *fresh, const struct facts *full, struct text_change change);

/* Copies into `fresh`, which is from a parse of the text with those bodies blanked, all that they had, and what only
 * the end of a unit instantiates. True if `fresh` now has the facts that a parse of the whole text would give;
 * otherwise it is of no use. */
bool reuse_bodies(struct facts *fresh, const struct facts *full, struct text_change change,
                  const struct blanking *blanking);

#endif
