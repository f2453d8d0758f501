/* Finds the macros that a command would have to define for a conditional to go the other way. */
#ifndef XSPACED_ANALYSIS_SEMANTICS_MACROS_SWITCHES_H
#define XSPACED_ANALYSIS_SEMANTICS_MACROS_SWITCHES_H

#include "analysis/semantics/macros/conditions.h"

struct macro_permit {
    bool is_allowed;
    bool may_override; /* even if the command defines it */
    const char *value; /* if there is one, any other value needs a permit of its own, as `NAME=VALUE` */
};

/* Says which macros may be defined. With no function, all may. */
struct macro_filter {
    struct macro_permit (*ask)(void *context, const char *name);
    void *context;
};

/* Returns the fewest `-D` flags, and at most six, with which the target takes the branch if it now skips it, or skips
 * it if it now takes it. It follows macros that derive from others, and never touches one that is reserved or that a
 * file or a setting sets. The list is in the macros' arena, and is empty if there is no way. */
string_list flags_that_flip(struct macros *macros, struct viewpoint viewpoint, const struct branch *branch,
                            struct macro_filter filter);

#endif
