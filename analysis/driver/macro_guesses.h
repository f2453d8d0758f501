/* Finds the macros that are worth a trial where a file's command is not its own: those that the build scripts know of,
 * and that would bring back its code or cure its errors. Private to the driver. */
#ifndef XSPACED_ANALYSIS_DRIVER_MACRO_GUESSES_H
#define XSPACED_ANALYSIS_DRIVER_MACRO_GUESSES_H

#include "analysis/semantics/model/model.h"

struct macro_guess {
    string_list flags;
    const char *line; /* the subject's line that needs them; or NULL */
};

/* A zeroed one is empty. All of it is in the arena that the functions below are given. */
struct macro_guesses {
    ARRAY(struct macro_guess) list;     /* the likeliest first */
    const char *hiding_line;            /* the conditional that hides all of the subject's GPU code; or NULL */
    const char *revealing_architecture; /* under which that hides nothing; or NULL */
};

void guess_for_hidden_code(struct arena *arena, const struct model *model, struct macro_guesses *guesses);
/* Adds guesses for the model's parse error and for the report's findings. */
void guess_for_faults(struct arena *arena, const struct model *model, const struct report *report,
                      struct macro_guesses *guesses);

/* Returns a copy of the subject's line that has the place or includes it, without its indentation, or NULL. */
const char *subject_line(struct arena *arena, const struct model *model, struct place place);

#endif
