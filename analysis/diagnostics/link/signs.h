/* What the text of a function or a store suggests that it does with memory. The link uses this to decide which pointers
 * are worth the analysis of another source. A sign is a guess, and never makes a finding. */
#ifndef XSPACED_ANALYSIS_DIAGNOSTICS_LINK_SIGNS_H
#define XSPACED_ANALYSIS_DIAGNOSTICS_LINK_SIGNS_H

#include "analysis/diagnostics/link/outline.h"

enum memory_sign {
    SIGN_USES_DEVICE = 1,  /* a launch, a device lambda, or a library call that takes device memory */
    SIGN_COPIES = 2,       /* between the sides */
    SIGN_USES_HOST = 4,    /* it reads, writes or frees what a parameter leads to */
    SIGN_GIVES_DEVICE = 8, /* an allocation by the runtime or by a framework */
    SIGN_GIVES_HOST = 16,
    ALL_SIGNS = 31,
};

/* A function or a statement in a private file. */
struct text_site {
    const struct outlined_file *file;
    unsigned signs;     /* with those of its callees, unless so many have a callee's name that it tells nothing */
    unsigned own_signs; /* only those of its own text and its macros */
};

typedef ARRAY(struct text_site) text_sites;

/* These take a complete outline and a qualified name. Their lists are in the arena. */

text_sites sites_of_definitions(struct outline *outline, struct arena *arena, const char *function);
/* Returns the places that may store to a member or a variable. */
text_sites sites_of_stores(struct outline *outline, struct arena *arena, const char *name);

#endif
