/* Carries out a plan for both passes of one attempt, each on a thread of its own. */
#ifndef XSPACED_ANALYSIS_DRIVER_PARSE_PASSES_H
#define XSPACED_ANALYSIS_DRIVER_PARSE_PASSES_H

#include "analysis/driver/parse/pass.h"
#include "support/thread.h"

struct pass_task {
    void (*step)(struct pass_run *run);
    struct pass_run *run;
    struct thread thread;
};

/* The caller sets the first four members, and zeroes the rest. */
struct passes {
    struct pass_run runs[PASS_COUNT]; /* a pass that is not to be parsed has no request in its setup */
    const struct facts *given_host;   /* stands for a host pass that is not to be parsed; or NULL */
    /* Runs on the calling thread, when there are facts to show and the complete ones will take a while. */
    void (*on_first_answer)(void *context);
    void *context;

    struct pass_task tasks[PASS_COUNT];
    bool can_differ;    /* the two passes may see different code */
    bool has_host_pass; /* if it is false, the device pass stands for both */
};

/* Starts to bring the precompiled headers up to date, and returns at once. A deferred host pass runs only if the device
 * pass shows that they can differ. */
void passes_begin(struct passes *passes, bool defers_host_pass);
/* Keeps the passes off one core until `passes_finish`. */
void passes_leave_core_free(struct passes *passes);
/* Returns when the facts are complete. */
void passes_finish(struct passes *passes);
/* Returns NULL if libclang failed, and empty facts for a pass that the build omits. */
const struct facts *passes_facts(const struct passes *passes, enum pass pass);

/* Takes that step of the device pass alone, and gives each pass's facts for a sketch. They are NULL if there are none.
 */
void passes_sketch(struct passes *passes, void (*step)(struct pass_run *run), const struct facts *facts[PASS_COUNT]);

#endif
