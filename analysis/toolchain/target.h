/* A target is one compilation of a file: a dialect, a side and an architecture. */
#ifndef XSPACED_ANALYSIS_TOOLCHAIN_TARGET_H
#define XSPACED_ANALYSIS_TOOLCHAIN_TARGET_H

#include "analysis/toolchain/build.h"

struct target {
    const struct build *build; /* has the dialect and the architecture */
    enum pass side;
};

typedef ARRAY(struct target) target_list;

/* The host's, and the device's for the newest architecture, unless the command leaves one of them out. The list is in
 * the arena, and borrows the build. */
target_list targets_of(struct arena *arena, const struct build *build);
/* NULL if there is none. */
const struct target *target_on_side(const target_list *targets, enum pass side);

#endif
