/* Judges whether code with guessed flags was written for another standard, architecture or macro, and which to try. The
 * trials are made by inference.c. */
#ifndef XSPACED_ANALYSIS_DRIVER_FITTING_H
#define XSPACED_ANALYSIS_DRIVER_FITTING_H

#include "analysis/driver/macro_guesses.h"
#include "analysis/sources/includes/survey.h"

/* How badly a build suits the code. Its strings are in the arena that it was measured with. */
struct misfit {
    size_t parse_errors;     /* ordinary C++ errors */
    size_t errors, warnings; /* findings */
    unsigned clues;
    bool calls_standard_library; /* device code calls a function that a later standard may make constexpr */
    bool lacks_header;
    bool has_failed; /* the parser did not start, so nothing else was measured */
    struct macro_guesses macros;
    uint64_t signature; /* the same as long as the same things are wrong */
    const char *line;   /* the first line of the subject that does not fit; or NULL */
};

enum text_state { TEXT_JUST_OPENED, TEXT_AT_REST, TEXT_BEING_TYPED };

/* While text is being typed, macros are guessed only for code that is hidden. */
struct misfit misfit_of(struct arena *arena, const struct model *model, const struct report *report,
                        enum text_state state);

struct trial {
    struct fit fit;
    struct flag_need need; /* what it changes, as the compiler spells it */
    string_list macros;    /* that it adds */
};

/* `misfit` is what came of the trial. */
bool fits_better(const struct trial *trial, const struct misfit *misfit, const struct misfit *best);

typedef ARRAY(struct trial) trial_list;

/* Lists the trials, the likeliest first. Each is `fit` with one thing changed, or adds macros. A trial costs a whole
 * analysis, so a large unit gets only those that an error points to. Text that is being typed is mostly wrong under any
 * flags, and gets fewer still. */
trial_list trials_for(struct arena *arena, const struct build *build, struct fit fit, const struct survey *survey,
                      const struct misfit *misfit, enum text_state state);

#endif
