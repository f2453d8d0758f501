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
    FAULT_HOST_LAMBDA,        /* a lambda is host-only; its launch or capture claims this, and its calls yield */
    FAULT_HOST_CALL,          /* one function calls another; a verdict claims this, and hazards and arguments yield */
    FAULT_DEVICE_CALL,        /* at a place; a verdict claims this, and hazards yield */
    FAULT_CONSTANT_WRITE,     /* at a place; the finding for a write to device memory yields */
    FAULT_REFUSED_LAMBDA,     /* the type query claims this, and libcu++'s assertion yields */
    FAULT_DEDUCED_TYPE,       /* at a place; claimed by a verdict, over the other rules on what the host sees there */
    FAULT_DIFFERING_CONSTANT, /* the constant claims this, and the calls in its initializer yield */
    FAULT_OUTPUT,             /* a statement prints; its call claims this, and the stream that it names yields */
    FAULT_STREAM,             /* a statement prints; its stream claims this, and calls that are only warnings yield */
    FAULT_VIRTUAL_TABLE,      /* a kernel is given one; the argument claims this, and the launch yields */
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
    struct occurrence occurrence;     /* the user's own use that is flagged; zeroed if the finding is not about a use */
    const char *message;
    uint32_t advice_at; /* in the message; 0 if it has none */
    ARRAY(struct remark) notes;
    const struct chain *chain; /* of the host function that it calls, whose obstacles become its last notes; or NULL */
    ARRAY(struct offer) offers;
    ARRAY(struct fault) yields;
    string_list missing_flags;
    ARRAY(const struct function *) functions; /* those on its path, and those that it is about */
    bool is_reached_by_kernel;
};

typedef ARRAY(struct candidate *) candidate_list;

/* All that the arbiter holds is in the model's arena. */
struct arbiter {
    const struct model *model;
    candidate_list candidates;
    struct map latest, claims;
    struct map searched_chains; /* by function and side */
    struct map statement_heads; /* by the start of a body */
    size_t chain_searches, macro_searches;
};

/* Returns a copy that stays valid, or NULL if the family already has a candidate there that is sure to be preferred. */
struct candidate *arbiter_add(struct arbiter *arbiter, struct candidate candidate);
/* A rule may claim a fault that it does not report, if the compiler lets it through and it does no harm. */
void arbiter_claim(struct arbiter *arbiter, struct fault fault);
/* Returns the candidates that it keeps. Call it once, after all the families have run. */
candidate_list arbiter_survivors(struct arbiter *arbiter);
/* Adds the findings that it keeps, with their fixes if the report is for an editor. */
void arbiter_decide(struct arbiter *arbiter, struct report *report);

#endif
