/* A target is one compilation of a file: a dialect, a pass and an architecture. */
#ifndef XSPACED_ANALYSIS_COMPILERS_TOOLCHAIN_TARGET_H
#define XSPACED_ANALYSIS_COMPILERS_TOOLCHAIN_TARGET_H

#include "analysis/compilers/toolchain/build.h"

struct target {
    const struct build *build;
    enum pass pass;
    const struct architecture *architecture;
};

typedef ARRAY(struct target) target_list;

/* Whether its architecture is known to be the build's, and is no guess. */
static inline bool is_certain(struct target target) {
    return target.build->architecture_certainty == CHOICE_GIVEN && !target.architecture->is_placeholder;
}

/* Lists the host's target, and then the device's for each architecture, unless the command leaves a pass out. The list
 * is in the arena, and borrows the build. Elsewhere, a set of targets has one bit for each item of this list. */
target_list targets_of(struct arena *arena, const struct build *build);
/* Returns the target that the build's macros and flags are for. */
struct target parsed_target(const struct build *build, enum pass pass);
/* Returns the set of the targets that `parsed_target` gives for the passes in the list. */
unsigned parsed_targets(const target_list *targets);
unsigned targets_on_side(const target_list *targets, enum pass pass);

#endif
