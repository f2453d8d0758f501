/* A target is one compilation of a file: a dialect, a side and an architecture. */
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

/* The host's, then the device's for each architecture, unless the command leaves a side out. The list is in the arena,
 * and borrows the build. Elsewhere a set of targets is a bit for each of these. */
target_list targets_of(struct arena *arena, const struct build *build);
/* The one that the build's macros and flags are for. */
struct target parsed_target(const struct build *build, enum pass pass);
/* The set of those, on the sides that it has. */
unsigned parsed_targets(const target_list *targets);
unsigned targets_on_side(const target_list *targets, enum pass pass);

#endif
