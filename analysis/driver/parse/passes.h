/* Both passes of one analysis: which of them must run, in what order, and on which threads. */
#ifndef XSPACED_ANALYSIS_DRIVER_PARSE_PASSES_H
#define XSPACED_ANALYSIS_DRIVER_PARSE_PASSES_H

#include "analysis/driver/parse/pass.h"

struct passes {
    struct pass_run runs[PASS_COUNT]; /* by side; one that is no target has no job */
    const struct facts *given_host;   /* stands for a host pass that has no job; or NULL */
    bool have_differed;               /* given as of the last analysis of this file, and set for the next */
    bool has_host_pass;               /* else the device pass stands for both */
    /* Runs on the calling thread, when there are facts to show and the complete ones will take a while. */
    void (*on_first_answer)(void *context);
    void *context;
};

/* Returns when the facts are complete. */
void passes_parse(struct passes *passes);

enum sketch_depth { SKETCH_SHALLOW, SKETCH_WITH_INSTANTIATIONS };

/* In place of that, for a sketch: only the device pass. */
void passes_sketch(struct passes *passes, enum sketch_depth depth);
/* NULL if libclang failed; empty for a pass that the build omits. */
const struct facts *passes_facts(const struct passes *passes, enum pass pass);

#endif
