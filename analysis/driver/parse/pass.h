/* The steps from a file's text to the facts of its host pass or its device pass, and what is kept to make the next
 * time quick. The two passes share nothing, so each may run on a thread of its own. */
#ifndef XSPACED_ANALYSIS_DRIVER_PARSE_PASS_H
#define XSPACED_ANALYSIS_DRIVER_PARSE_PASS_H

#include "analysis/driver/layers/precompiled.h"
#include "analysis/driver/layers/warm.h"
#include "analysis/driver/reuse/reuse.h"
#include "support/buffer.h"

/* The steps run in this order, until one has given complete facts. The first three instantiate no template. */
enum parse_step {
    STEP_UNCHANGED,      /* take the facts of the last full parse as they are */
    STEP_SHORTENED,      /* parse a header's source only as far as the header, and take the rest from the last time */
    STEP_UNINSTANTIATED, /* parse all the text, and take the instantiations from the last full parse */
    STEP_WARM_UP,        /* precompile what the last text instantiated, for the next two steps to stand on */
    STEP_BLANKED,        /* instantiate, but without the bodies that the edit cannot change */
    STEP_WHOLE,
    STEP_COUNT,
};

/* What earlier parses of one pass have left. A zeroed one is empty. */
struct pass_history {
    struct precompiled precompiled;
    struct facts *full;           /* from the last full parse */
    struct facts *quick;          /* from the last parse without instantiation */
    struct text full_text;        /* the subject's text at the last full parse, in the arena of `full` */
    uint64_t full_top, full_warm; /* the versions of the layers under `full` */
    uint64_t full_inputs;         /* a hash of everything else that went into `full` */
    double full_seconds;
    bool cannot_be_shortened; /* STEP_SHORTENED has failed since the last full parse */
    struct warm warm;
    bool has_other_interface;       /* the last text did not have the interface that the warm layer was built for */
    double whole_seconds;           /* of the last STEP_WHOLE that had no warm layer */
    uint64_t not_worth_warming;     /* the version of the includes on which a warm layer has failed, or saved little */
    struct buffer settled_preamble; /* the last preamble that was seen twice in a row, or else the first */
    uint64_t last_preamble, last_inner_path; /* hashes; 0 before the first parse */
};

/* One pass of one attempt. The caller sets the first five members, and zeroes the rest. */
struct pass_run {
    struct pass_setup setup;
    struct pass_history *history;
    struct text text;                   /* of the file to parse */
    const bool *steps;                  /* whether the plan has each `enum parse_step` */
    void (*on_prepared)(void *context); /* gets the setup's context, on the pass's thread; may be NULL */

    struct arena arena;
    struct preamble preamble;
    closure_questions earlier_questions;
    const struct facts *facts; /* owned by the history; NULL if libclang failed */
    struct facts *blanked;     /* from STEP_BLANKED, until the history takes them */
    bool is_prepared, has_tried_quickly, has_tried_blanking;
    bool is_complete; /* until then, any facts are good only for a first answer */
    double blanked_seconds;
    enum parse_step last_step; /* the one that made them complete */
};

/* Brings the precompiled headers up to date, unless that has been done. The functions below begin with it. */
void pass_prepare(struct pass_run *run);
/* Takes the planned steps that instantiate nothing. */
void pass_parse_quickly(struct pass_run *run);
/* Parses without instantiation, whatever the plan says, and reuses nothing. If the subject is a header that other
 * includes follow, its source is parsed no further. */
void pass_parse_for_sketch(struct pass_run *run);
/* Does the same on no layer, by skimming the includes. The history must be empty. */
void pass_skim(struct pass_run *run);
/* Takes STEP_BLANKED early, if it comes next. It changes no facts, so a first answer can be made meanwhile. */
void pass_parse_ahead(struct pass_run *run);
/* Takes all the planned steps that are left, until the facts are complete. */
void pass_parse_fully(struct pass_run *run);

void pass_run_release(struct pass_run *run);
void pass_history_release(struct pass_history *history);

#endif
