/* Carries out a plan for both passes of one attempt, each on a thread of its own. */
#ifndef XSPACED_ANALYSIS_DRIVER_PARSE_PASSES_H
#define XSPACED_ANALYSIS_DRIVER_PARSE_PASSES_H

#include "analysis/driver/parse/pass.h"

struct passes {
    struct pass_run runs[PASS_COUNT]; /* a pass that is not to be parsed has no request in its setup */
    const struct facts *given_host;   /* stands for a host pass that is not to be parsed; or NULL */
    /* Runs on the calling thread, when there are facts to show and the complete ones will take a while. */
    void (*on_first_answer)(void *context);
    void *context;

    bool can_differ;    /* set by the functions below: the two passes may see different code */
    bool has_host_pass; /* likewise; if it is false, the device pass stands for both */
};

/* Returns when the facts are complete. A deferred host pass runs only if the device pass shows that they can differ. */
void passes_parse(struct passes *passes, bool defers_host_pass);
/* Parses only the device pass, for a sketch. If `instantiates`, a file with device templates is parsed a second time.
 */
void passes_sketch(struct passes *passes, bool instantiates);
/* Returns NULL if libclang failed, and empty facts for a pass that the build omits. */
const struct facts *passes_facts(const struct passes *passes, enum pass pass);

#endif
