/* The way from a file's text to the facts of one pass, and what is kept to make the next time quick.
 * The two passes share nothing, so each may run on a thread of its own. */
#ifndef XSPACED_ANALYSIS_DRIVER_PARSE_PASS_H
#define XSPACED_ANALYSIS_DRIVER_PARSE_PASS_H

#include "analysis/driver/layers/precompiled.h"
#include "analysis/driver/layers/warm.h"
#include "analysis/driver/reuse/reuse.h"
#include "support/buffer.h"

/* Zeroed, it is empty. */
struct pass_state {
    struct precompiled precompiled;
    struct facts *full;           /* from the last full parse */
    struct facts *quick;          /* from the last parse without instantiation */
    struct text full_text;        /* in the arena of `full` */
    uint64_t full_top, full_warm; /* the versions of the layers under it */
    uint64_t full_context;        /* a hash of everything else that went into it */
    double full_seconds;
    bool cannot_be_shortened; /* that has been tried since, in vain */
    struct warm warm;
    bool has_other_outline;         /* than the warm layer, at the last parse */
    double cold_edit_seconds;       /* that the last edit in a body took to parse fully, without a warm layer */
    uint64_t not_worth_warming;     /* the version of the includes on which that has failed, or saved little */
    struct buffer settled_preamble; /* the text of the last one that was seen twice in a row, or first */
    uint64_t last_preamble, last_inner_path; /* hashes; 0 before the first */
};

struct pass_run {
    struct precompile_job job;
    struct pass_state *state;
    struct text text; /* of the file to parse */

    /* Set by the steps below. */
    struct arena arena;
    struct preamble preamble;
    closure_questions earlier_questions;
    const struct facts *facts; /* owned by the state; NULL if libclang failed */
    bool is_prepared;
    bool has_reused;    /* the instantiations of an earlier parse, and so has done without a full one */
    bool has_blanked;   /* the bodies that the edit could not change, and has taken their facts from an earlier parse */
    bool has_shortened; /* a header's source, and has taken the rest's facts from an earlier parse */
    bool is_complete;   /* or else a first answer, or none yet */
};

/* The steps, in order. The first brings the precompiled headers up to date, once. */
void pass_prepare(struct pass_run *run);
/* Parses without instantiation, if that can give the whole answer or if the full parse is known to be slow. */
void pass_parse_quickly(struct pass_run *run);
/* The same, whatever it costs. */
void pass_parse_for_sketch(struct pass_run *run);
/* Does nothing if the facts are complete already. */
void pass_parse_fully(struct pass_run *run);

void pass_run_release(struct pass_run *run);
void pass_state_release(struct pass_state *state);

#endif
