/* A prefix is a run of directives that the preprocessor meets first in a unit, and so may be a layer that other units
 * stand on too. It is either the start of the unit's own preamble, or it is hoisted: many sources begin with a header
 * of their own, and have only that header's leading includes in common. Those are then included once more, ahead of
 * the unit's first line. */
#ifndef XSPACED_ANALYSIS_DRIVER_LAYERS_PREFIXES_H
#define XSPACED_ANALYSIS_DRIVER_LAYERS_PREFIXES_H

#include "analysis/driver/layers/preamble.h"
#include "analysis/sources/sources.h"

/* This is one of the user's headers that a hoisted prefix is moved out of. */
struct enclosing_header {
    const char *path;
    const char *guard; /* the macro of its include guard, or NULL */
};

struct prefix {
    struct preamble preamble;                 /* has only the prefix's directives */
    ARRAY(struct enclosing_header) enclosing; /* empty unless the prefix is hoisted */
    uint64_t hash;                            /* of its directives; never 0 */
};

typedef ARRAY(struct prefix) prefix_list;

/* Lists the prefixes of a unit whose includes have been resolved, the longest first. The list is in the sources' arena,
 * and borrows from the preamble. */
prefix_list prefixes_of(struct sources *sources, const struct build *build, const struct preamble *preamble);
/* Lists only those that are not hoisted, and so reads no header. */
prefix_list own_prefixes_of(struct arena *arena, const struct preamble *preamble);

/* Says whether the layer of a hoisted prefix leaves the unit's meaning as it is. It does so if including its headers
 * again has no effect, and if they know nothing of the enclosing ones. */
bool prefix_can_be_hoisted(const struct prefix *prefix, const struct facts *layer,
                           const struct analysis_request *request);

#endif
