/* Evaluates `#if` conditions for a target, as far as the macros are known. */
#ifndef XSPACED_ANALYSIS_SEMANTICS_MACROS_CONDITIONS_H
#define XSPACED_ANALYSIS_SEMANTICS_MACROS_CONDITIONS_H

#include "analysis/compilers/libraries/target_macros.h"
#include "analysis/semantics/macros/macros.h"

struct macro_value {
    bool is_known;
    int64_t number; /* an unknown value has a hash here, which is equal only for equal values */
};

static inline bool is_true(struct macro_value value) { return value.is_known && value.number; }
static inline bool is_false(struct macro_value value) { return value.is_known && !value.number; }
static inline bool is_same_value(struct macro_value one, struct macro_value other) {
    return one.is_known == other.is_known && one.number == other.number;
}

struct macro_value evaluate(struct macros *macros, struct viewpoint viewpoint, struct text expression);
/* Returns whether the target compiles the branch, assuming that it reads the file. NULL stands for the whole file. */
struct macro_value takes_branch(struct macros *macros, struct viewpoint viewpoint, const struct branch *branch);
/* Returns whether the target takes this arm, assuming that it reaches the `#if`. */
struct macro_value takes_arm(struct macros *macros, struct viewpoint viewpoint, const struct branch *branch);
/* Returns the definition in force, or a zeroed one if that is not certain. */
struct found_definition live_definition(struct macros *macros, struct viewpoint viewpoint, const char *name);

/* Returns whether the text has the word, directly or through macros. That is unknown if a macro's definition is. */
struct macro_value expands_to_word(struct macros *macros, struct viewpoint viewpoint, struct text text,
                                   const char *word);

#endif
