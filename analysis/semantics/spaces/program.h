/* One pass's call graph: each function's execution space with its reason, and what reaches it by which path.
 * It lives in the arena, and borrows the facts and the build. */
#ifndef XSPACED_ANALYSIS_SEMANTICS_SPACES_PROGRAM_H
#define XSPACED_ANALYSIS_SEMANTICS_SPACES_PROGRAM_H

#include "analysis/compilers/toolchain/target.h"
#include "analysis/ir/facts.h"
#include "analysis/ir/place_index.h"
#include "analysis/report/report.h"
#include "analysis/sources/ownership.h"

enum space_reason {
    REASON_WRITTEN,
    REASON_NO_SPECIFIER,
    REASON_REDECLARED, /* nvcc unites the spaces of all declarations */
    REASON_BUILTIN,
    REASON_CONSTEVAL,
    REASON_RELAXED_CONSTEXPR,
    REASON_IMPLICIT_CONSTEXPR,
    REASON_ENCLOSING_FUNCTION,
    REASON_IMPLICIT_LAMBDA,
    REASON_CALLERS, /* nvcc's defaulted members */
    REASON_MEMBERS, /* clang's defaulted members */
    REASON_FORCED,
};

enum reach {
    REACH_DEVICE,        /* it runs on the device, from a kernel */
    REACH_HOST,          /* it runs on the host, from a host function or an initialiser */
    REACH_COMPILED,      /* the compiler generates code for it in this pass, and so checks its body */
    REACH_NAMED,         /* non-template code of the user's leads to it */
    REACH_POSSIBLE,      /* a kernel might run it: also through a virtual call, a pointer, or a closure that it holds */
    REACH_AT_ONCE,       /* nvcc reads or instantiates it on the spot, and not at the end of the file */
    REACH_HOST_CALL,     /* a user's host function calls it, even one that nothing here calls */
    REACH_EXPORTED,      /* it runs on the device, from a function that another file's kernel may call */
    REACH_DEVICE_USE,    /* a member that adapts to its callers is called by device code */
    REACH_HOST_COMPILER, /* nvcc hands its body to the host compiler, which instantiates what that names */
    REACH_COUNT,
};

/* The last step of a shortest path. A root has no `from`. */
struct step {
    const struct node *root; /* NULL if it is not reached */
    const struct node *from;
    const struct use *use;
};

/* What the optimizer is sure to leave of a function's calls on the device. */
struct survival {
    bool is_called;
    parameter_set nonzero, zero, varying; /* the parameters that one of those calls gives such a value */
};

struct node {
    const struct function *function;
    size_t index;                     /* in the program's nodes */
    enum execution_space space;       /* where it may be called from, under this file's flags */
    enum execution_space compiled_as; /* what its body is checked as: differs for nvcc's relaxed constexpr */
    enum space_reason reason;
    const struct lambda *lambda; /* its own, or that of the generic lambda which it instantiates */
    struct node *enclosing, *pattern;
    struct node *instance;        /* of a template: one instantiation, if possible one that a kernel reaches */
    struct node **targets;        /* for each use, the function that it names; or NULL */
    bool is_users;                /* it is not a library's */
    bool is_extended_lambda;      /* in nvcc's sense */
    bool is_callable_across;      /* a constexpr lambda under nvcc's relaxed flag, or host code under --hipstdpar */
    bool is_borrowed_lambda;      /* written in a default argument or member initialiser, which others evaluate */
    bool is_kernel_argument;      /* a lambda whose type is part of a kernel's template arguments */
    bool is_deduced_for_template; /* a template calls it whatever its arguments are, and so needs its type at once */
    bool is_launched_on_host, is_launched_on_device;
    struct step reach[REACH_COUNT];
    struct survival survival;
};

typedef ARRAY(struct node *) node_list;

struct program {
    struct arena *arena;
    const struct facts *facts;
    struct target target;
    node_list nodes; /* in an order that does not depend on how the facts were made */
    ARRAY(const struct variable *) variables;
    struct map nodes_by_key;
    struct place_index extents;         /* of the nodes that `node_around` may return */
    struct place_index bodies;          /* each node by its body and its template's; empty unless there are errors */
    struct place_index errors_by_start; /* the facts' errors, each by its first byte */
    struct map *groupings;              /* what groups.h has sorted so far */
    bool dispatches_on_device;          /* a kernel reaches a virtual call */
    fact_key open_header; /* the subject, if it is a header that is read without any source that uses it; or 0 */
};

/* A use, with the function and the pass that it is in. */
struct occurrence {
    const struct program *program;
    const struct node *node;
    const struct use *use;
    const struct argument *argument; /* of a call, if only that is meant; or NULL */
};

/* A search of the call graph. */
struct graph_search {
    bool (*is_root)(const struct program *program, const struct node *node);
    bool (*follows)(const struct program *program, const struct use *use, const struct node *target);
};

/* What a dialect supplies. */
struct space_rules {
    /* Calls `set_space` for each node that is no initialiser. It may choose other targets for their uses. */
    void (*infer)(struct arena *arena, struct program *program);
    struct graph_search compiled; /* for REACH_COMPILED */
};

struct program *program_build(struct arena *arena, const struct facts *facts, struct target target,
                              const struct space_rules *rules, struct ownership *ownership);
/* Sets both `space` and `compiled_as` from execution specifiers. */
void set_space(struct node *node, unsigned specifiers, enum space_reason reason);
/* Returns whether the node is a kernel, or a non-system function that is compiled even if nothing uses it. An open
 * header's device functions count too, since they are there for a source to call. */
bool is_entry_point(const struct program *program, const struct node *node);
bool is_users_place(const struct facts *facts, struct ownership *ownership, struct place place);
/* Returns NULL for an unknown key. */
struct node *program_node(const struct program *program, fact_key key);
/* Returns the innermost function around the place, preferring an instantiation that is reached, or NULL. */
const struct node *node_around(const struct program *program, struct place place);
/* These return whether one of the parser's errors starts where the place does, or within the extent. */
bool has_error_at(const struct program *program, struct place place);
bool has_error_within(const struct program *program, struct place extent);

static inline const struct node *as_written(const struct node *node) { return node->pattern ? node->pattern : node; }
/* This key is the same for all instantiations of a template, and in both passes. */
static inline fact_key written_key(const struct node *node) { return as_written(node)->function->key; }
static inline struct node *target_of(const struct node *node, const struct use *use) {
    return node->targets[use - node->function->uses.items];
}
static inline struct node *callee_of(struct occurrence occurrence) {
    return target_of(occurrence.node, occurrence.use);
}
static inline struct place place_of(struct occurrence occurrence) {
    return place_in(occurrence.node->function,
                    occurrence.argument ? occurrence.argument->place : occurrence.use->place);
}
static inline struct place site_of(struct occurrence occurrence) {
    return occurrence.argument ? place_of(occurrence) : place_in(occurrence.node->function, occurrence.use->site);
}
static inline struct place expression_of(struct occurrence occurrence) {
    return place_in(occurrence.node->function, occurrence.use->expression);
}
/* Where a part of the node's `lambda` is. */
static inline struct place place_in_lambda(const struct node *node, struct relative_place place) {
    return place_in(node->function->lambda ? node->function : node->pattern->function, place);
}
static inline struct place introducer_of(const struct node *node) {
    return place_in_lambda(node, node->lambda->introducer);
}
static inline bool is_reached(const struct node *node, enum reach reach) { return node->reach[reach].root != NULL; }
static inline bool has_device_side(enum execution_space space) { return space & (SPACE_DEVICE | SPACE_KERNEL); }
static inline bool has_host_side(enum execution_space space) { return space & SPACE_HOST; }
/* A defaulted member is compiled for whichever side calls it, and so is never on the wrong one under nvcc. */
static inline bool adapts_to_caller(const struct node *node) { return node->reason == REASON_CALLERS; }
static inline bool is_callable_on_device(const struct node *node) {
    return node->space & SPACE_DEVICE || node->is_callable_across || adapts_to_caller(node);
}
static inline bool is_callable_on_host(const struct node *node) {
    return node->space & SPACE_HOST || node->is_callable_across || adapts_to_caller(node);
}

/* Returns whether the use is sure to be in the device code that the assembler gets. It is not if it depends on a
 * condition that may become constant once its function is inlined. */
bool survives_optimization(struct occurrence occurrence);

/* Fills in the program's indexes of places. Only `program_build` calls this, after `find_paths`. */
void index_places(struct arena *arena, struct program *program);
/* Fills in each node's `reach`. Only `program_build` calls this. */
void find_paths(struct arena *arena, struct program *program, struct graph_search compiled);
/* Fills in each node's `survival`, as the last step of `find_paths`. */
void find_survivors(struct arena *arena, const struct program *program);

#endif
