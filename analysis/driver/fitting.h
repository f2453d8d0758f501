/* Judges whether code with guessed flags was written for another standard, architecture or macro, and which to try. The
 * trials are made by inference.c. */
#ifndef XSPACED_ANALYSIS_DRIVER_FITTING_H
#define XSPACED_ANALYSIS_DRIVER_FITTING_H

#include "analysis/report/report.h"
#include "analysis/semantics/model/model.h"
#include "analysis/sources/includes/survey.h"

/* Macros that the build scripts know of, and that may cure a misfit. */
struct macro_guess {
    string_list flags;
    const char *line; /* the subject's line that needs them; or NULL */
};

/* How badly a build suits the code. Its strings are in the arena that it was measured with. */
struct misfit {
    size_t parse_errors;     /* ordinary C++ errors */
    size_t errors, warnings; /* findings */
    unsigned clues;
    bool calls_standard_library; /* device code calls a function that a later standard may make constexpr */
    bool lacks_header;
    bool hides_code;                    /* a conditional hides all of the subject's GPU code */
    const char *revealing_architecture; /* under which it would not; or NULL */
    ARRAY(struct macro_guess) macro_guesses;
    uint64_t signature; /* the same as long as the same things are wrong */
    const char *line;   /* the first line of the subject that does not fit; or NULL */
};

enum text_state { TEXT_JUST_OPENED, TEXT_AT_REST, TEXT_BEING_TYPED };

/* While text is being typed, macros are guessed only for code that is hidden. */
struct misfit misfit_of(struct arena *arena, const struct model *model, const struct report *report,
                        enum text_state state);
bool fits_better(const struct misfit *trial, const struct misfit *best);

struct trial {
    struct fit fit;
    struct flag_need need; /* what it changes, as the compiler spells it */
    string_list macros;    /* that it adds */
};

typedef ARRAY(struct trial) trial_list;

/* Lists the trials, the likeliest first. Each is `fit` with one thing changed, or adds macros. A trial costs a whole
 * analysis, so a large unit gets only those that an error points to. Text that is being typed is mostly wrong under any
 * flags, and gets fewer still. */
trial_list trials_for(struct arena *arena, const struct build *build, struct fit fit, const struct survey *survey,
                      const struct misfit *misfit, enum text_state state);

#endif
