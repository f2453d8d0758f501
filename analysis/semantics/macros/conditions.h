/* What a target makes of an `#if`, as far as the macros are known. */
#ifndef XSPACED_ANALYSIS_SEMANTICS_MACROS_CONDITIONS_H
#define XSPACED_ANALYSIS_SEMANTICS_MACROS_CONDITIONS_H

#include "analysis/compilers/libraries/target_macros.h"
#include "analysis/semantics/macros/macros.h"

struct macro_value {
    bool is_known;
    int64_t number; /* if it is not known, the same for two targets only if the value is sure to be */
};

static inline bool is_true(struct macro_value value) { return value.is_known && value.number; }
static inline bool is_false(struct macro_value value) { return value.is_known && !value.number; }
static inline bool is_same_value(struct macro_value one, struct macro_value other) {
    return one.is_known == other.is_known && one.number == other.number;
}

struct macro_value evaluate(struct macros *macros, struct viewpoint viewpoint, struct text expression);
/* Whether the target compiles its body, given that it reads the file. NULL stands for the file itself. */
struct macro_value takes_branch(struct macros *macros, struct viewpoint viewpoint, const struct branch *branch);
/* The same, given that it comes to the `#if`. */
struct macro_value takes_arm(struct macros *macros, struct viewpoint viewpoint, const struct branch *branch);
/* Zeroed unless it is sure which definition holds. */
struct found_definition live_definition(struct macros *macros, struct viewpoint viewpoint, const char *name);

/* Whether the text has the word, by itself or in what its macros expand to. Not known, if a macro's definition is not.
 */
struct macro_value expands_to_word(struct macros *macros, struct viewpoint viewpoint, struct text text,
                                   const char *word);

#endif
