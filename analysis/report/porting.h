/* The answer to "What keeps this off the GPU?" for one function: the functions that need specifiers, every other
 * obstacle in all that it reaches, and the edits that can be made. It lives in its report's arena, and its spans are
 * that report's. */
#ifndef XSPACED_ANALYSIS_REPORT_PORTING_H
#define XSPACED_ANALYSIS_REPORT_PORTING_H

#include "analysis/report/report.h"
#include "support/codec.h"

/* The kind of the obstacle at a call of a function that the unit does not define. */
#define DEFINED_ELSEWHERE "defined-in-another-file"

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
    struct span span; /* its name, in its first declaration */
    const char *name, *specifiers;
};

/* A function that the port reaches, and that the unit declares but does not define. */
struct outside_function {
    const char *name, *link_name;
    const char *deed; /* such as `'f' calls 'g'` */
    struct span call, declaration;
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

/* Adds all that another unit's answer has and the report's lacks. An edit that clashes with one of the report's is left
 * out. */
void merge_porting(struct report *report, const struct report *other);
/* Puts the report's functions and obstacles in the order of their paths and offsets, and drops repetitions. */
void sort_porting(struct report *report);

/* What a port does. Cautions are not counted. */
struct port_tally {
    size_t marked, edited, left;
    const char *first_left; /* in a few words; may be NULL */
};

struct port_tally porting_tally(const struct porting *porting);
/* Returns a clause such as `which marks 4 functions and leaves 1 obstacle: 'count' uses 'calls'`, in the arena. */
const char *port_tally_words(struct arena *arena, struct port_tally tally);
/* Returns `edited`, `left` or `caution`, as JSON output and the editors name the outcomes. */
const char *obstacle_outcome_name(enum obstacle_outcome outcome);

#endif
