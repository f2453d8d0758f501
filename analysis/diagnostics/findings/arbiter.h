/* Rules do not know of each other: each puts its candidates forward, and the arbiter keeps one finding for each fault.
 *
 * 1. A candidate that yields to a fault is dropped if any rule claims that fault.
 * 2. Of the rest with one rule, place and origin, the first of the earliest family stays, and gets all their targets.
 *    One that a kernel reaches comes before any that no kernel does.
 *
 * Neither step depends on the order in which the families ran. */
#ifndef XSPACED_ANALYSIS_DIAGNOSTICS_FINDINGS_ARBITER_H
#define XSPACED_ANALYSIS_DIAGNOSTICS_FINDINGS_ARBITER_H

#include "analysis/diagnostics/fixes/fixes.h"

enum fault_kind {
    FAULT_HOST_LAMBDA,        /* a lambda's being host-only; claimed at its launch or capture, over its calls */
    FAULT_HOST_CALL,          /* of one function by another; claimed by a verdict, over hazards and its arguments */
    FAULT_DEVICE_CALL,        /* at a place; claimed by a verdict, over hazards */
    FAULT_CONSTANT_WRITE,     /* at a place; claimed over its being a write to device memory */
    FAULT_REFUSED_LAMBDA,     /* claimed at the query, over libcu++'s assertion */
    FAULT_DIFFERING_CONSTANT, /* claimed at the constant, over the calls in its initializer */
    FAULT_OUTPUT,             /* of the statement at a place; claimed by a call, over the stream that it names */
    FAULT_STREAM,             /* likewise; claimed by the stream, over calls that are only warned of */
    FAULT_VIRTUAL_TABLE,      /* given to a kernel; claimed at the argument, over the launch */
};

struct fault {
    enum fault_kind kind;
    uint64_t one, other;
};

static inline struct fault fault_of(enum fault_kind kind, fact_key entity) { return (struct fault){kind, entity, 0}; }
static inline struct fault fault_at(enum fault_kind kind, struct place place) {
    return (struct fault){kind, place.file, place.begin};
}
static inline struct fault host_call_fault(const struct node *caller, const struct node *callee) {
    return (struct fault){FAULT_HOST_CALL, caller->function->key, callee->function->key};
}

struct remark {
    struct place place;
    const char *message;
    enum path_position position;
};

/* A finding that is yet to be admitted. */
struct candidate {
    const struct rule *rule;
    enum severity severity;
    unsigned family;                  /* its position in the list of families */
    unsigned targets;                 /* a bit for each of the model's */
    struct place place, lead, origin; /* as a finding's spans */
    const char *message;
    uint32_t advice_at; /* in the message; 0 if it has none */
    ARRAY(struct remark) notes;
    ARRAY(struct offer) offers;
    ARRAY(struct fault) yields;
    string_list include_folders;
    ARRAY(const struct function *) functions; /* those on its path, and those that it is about */
    bool is_reached_by_kernel;
};

/* All that it holds is in the model's arena. */
struct arbiter {
    const struct model *model;
    ARRAY(struct candidate *) candidates;
    struct map latest, claims;
    struct map obstacles; /* by function and side, since each costs a walk */
    size_t obstacle_searches, macro_searches;
};

/* A copy that stays valid; or NULL if the family has one there already which is sure to be preferred. */
struct candidate *arbiter_add(struct arbiter *arbiter, struct candidate candidate);
/* A rule may claim a fault that it does not report, if the compiler lets it through and it does no harm. */
void arbiter_claim(struct arbiter *arbiter, struct fault fault);
/* Adds the findings that it keeps, with their fixes if the report is for an editor. */
void arbiter_decide(struct arbiter *arbiter, struct report *report);

#endif
