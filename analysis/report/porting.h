/* The answer to "What keeps this off the GPU?" for one function: the functions that need specifiers, every other
 * obstacle in all that it reaches, and the edits that can be made. It lives in its report's arena, and its spans are
 * that report's. */
#ifndef XSPACED_ANALYSIS_REPORT_PORTING_H
#define XSPACED_ANALYSIS_REPORT_PORTING_H

#include "analysis/report/report.h"
#include "support/codec.h"

enum obstacle_outcome {
    OBSTACLE_EDITED,  /* the port's edits remove it */
    OBSTACLE_LEFT,    /* the user must remove it */
    OBSTACLE_CAUTION, /* the code builds, and works on a condition that only its callers can meet */
};

struct port_obstacle {
    struct span span;
    enum obstacle_outcome outcome;
    const char *kind;    /* the name of the rule that would report it, or else a name of the port's own */
    const char *problem; /* a clause that names the function which it is in */
    const char *remedy;  /* for one that is edited, what the edit does */
};

/* A function that the port gives specifiers. */
struct ported_function {
    const char *name, *specifiers;
    struct span span;
};

/* A function that the port reaches, and that the unit declares but does not define. */
struct outside_function {
    const char *name, *link_name;
    struct span call;
};

struct porting {
    const char *name; /* of the function that was asked about; NULL if the question has no one answer */
    struct span span;
    const char *refusal;          /* why it has none; else NULL */
    ARRAY(struct note) overloads; /* the functions that an ambiguous name could mean */

    ARRAY(struct ported_function) functions;
    ARRAY(struct port_obstacle) obstacles;
    ARRAY(struct outside_function) outside_functions; /* only until the other sources have been searched */
    string_list defined_names;                        /* those of the query's link names that the unit defines */
    ARRAY(struct note) gaps;                          /* where obstacles may have been missed, and why */
    ARRAY(struct edit) edits;                         /* never overlapping, and possibly in several files */
    bool needs_gpu_compiler;                          /* an edit writes what a plain C++ compiler does not know */
    const char *separate_compilation_flag;            /* NULL if the unit's build has that flag */
};

/* The codec's context must be the report. The pointer may be NULL. */
void code_porting(struct codec *codec, struct porting **porting);
void code_port_site(struct codec *codec, struct port_site *site);

size_t porting_count(const struct porting *porting, enum obstacle_outcome outcome);
/* Returns `edited`, `left` or `caution`, as JSON output and the editors name the outcomes. */
const char *obstacle_outcome_name(enum obstacle_outcome outcome);

#endif
