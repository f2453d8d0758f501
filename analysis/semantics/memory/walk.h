/* The walk of one flow on one side. Shared by the files of this folder. */
#ifndef XSPACED_ANALYSIS_SEMANTICS_MEMORY_WALK_H
#define XSPACED_ANALYSIS_SEMANTICS_MEMORY_WALK_H

#include "analysis/semantics/memory/memory.h"

/* With no object it is unknown. */
struct pointer {
    struct object *object;
    uint64_t slot;
    bool is_null; /* or not yet set: either gives way to what another branch has */
    bool is_moved, is_opaque;
    const struct place *copied_at; /* byte by byte */
};

/* Where an object holds one pointer. */
struct cell {
    struct object *object;
    uint64_t slot;
    struct pointer value, initial;
    struct cell *next;

    struct pointer at_exits;
    bool is_output, may_be_unchanged;
    unsigned visit;
    struct pointer in_other_branch;
};

struct object {
    struct memory memory;
    struct cell *cells;
    unsigned cell_count;
    unsigned serial, visit;

    /* These are only ever set, whichever branch does it. */
    bool is_forgotten;    /* a cell that it does not have yet is unknown */
    bool holds_forgotten; /* and so are those of what it points to */
    bool is_exposed;      /* code that we cannot see may change it from now on */
    bool is_array;        /* so a store changes only one of the pointers that a cell stands for */
    bool is_vague;        /* it has no cells, as it stands for several objects or is a container's elements */
    bool is_handed_on;    /* to code that we cannot see */
    bool is_registered, is_asked_about;
    unsigned exposed_at; /* the walk's count of clobbers then */

    /* For an input, which was in that slot of its parent; and for the variable that it starts from. */
    struct object *parent;
    uint64_t key;   /* the slot; a parameter's `enum flow_input`; a global variable's or a function's own */
    unsigned depth; /* in pointers from the variable */
    unsigned asked; /* a bit for each `enum need_kind`, also under a flag */
    const struct need *needs[NEED_COUNT];
    unsigned position; /* in the summary, from 1 */

    struct object *elements; /* of the last container in it that was asked for them, which is at this slot */
    uint64_t elements_slot;
    const struct flow_step *device_copy; /* an argument of this walk's */
};

struct change {
    struct cell *cell;
    struct pointer value;
};

typedef ARRAY(struct change) change_list;
typedef ARRAY(struct object *) object_list;
typedef ARRAY(struct cell *) cell_list;

/* One of a call's inputs. */
struct given {
    enum passing passing;
    struct pointer value;
    const struct flow_step *step; /* the argument that it comes from; or NULL */
};

struct launch {
    struct pointer kernel; /* an input */
    ARRAY(struct given) arguments;
};

typedef ARRAY(struct launch) launch_list;

/* What callers see of a function. Its objects are those of its walk, each after its parent. */
struct summary {
    object_list objects;
    cell_list outputs;
    launch_list launches;
    struct pointer result;
    bool returns, clobbers;
    bool is_incomplete; /* it has more effects than are listed */
};

struct pending_sighting {
    struct sighting sighting;
    const struct object *object;
};

/* What all walks share. */
struct mapping {
    struct arena *arena;
    const struct program *programs[PASS_COUNT];
    struct map summaries[PASS_COUNT]; /* by key; NULL while it is being made */
    struct map captures;              /* a `struct memory`, by a lambda's key and a slot */
    struct memory_map map;
    ARRAY(struct pending_sighting) sightings;
    bool has_own_new;       /* the global one is replaced */
    bool registers_unknown; /* so any of the host's memory may be the one */
};

struct pending_fault {
    struct memory_fault fault;
    const struct object *object;
    unsigned calls;                   /* that the walk had followed */
    const struct flow_step *argument; /* if it is the pointer itself, and could be replaced */
};

struct walk {
    struct mapping *mapping;
    struct arena *arena; /* the mapping's, for what a summary may hold */
    struct arena scratch;
    const struct node *node;
    const struct flow *flow;
    enum pass side;
    struct pointer *values; /* by step number */

    change_list trail;  /* each with the value that it replaced */
    change_list writes; /* in the open loops and switches, also by branches that are undone */
    unsigned open_blocks;
    object_list inputs, merged;
    cell_list cells, outputs, exposed_cells;
    struct map globals, reported_early;
    unsigned serial, visit, clobbers, exits, calls;
    struct pointer result;
    launch_list launches;
    ARRAY(struct pending_fault) faults;

    bool is_dead, is_rehearsing; /* a loop, to learn what it changes */
    bool has_jumped;             /* and so is dead, but not by a stop */
    bool is_under_flag;
};

/* Where a fault goes, if the memory turns out to be wrong. */
struct blame {
    enum fault_form form;
    struct place place;
    const struct node *callee;
    const struct flow_step *argument;
    bool is_early; /* a callable is judged before the call that runs it is seen */
};

/* A call that is being followed. */
struct call {
    const struct flow_step *step;
    const struct node *callee; /* or NULL */
    const struct given *arguments;
    size_t argument_count;
};

static inline struct place place_of_step(const struct walk *walk, const struct flow_step *step) {
    return place_in(walk->node->function, step->place);
}
static inline struct pointer value_from(const struct walk *walk, const struct flow_step *step) {
    return walk->values[step->from];
}
static inline enum memory_kind own_memory(const struct walk *walk) {
    return walk->side == PASS_HOST ? MEMORY_HOST : MEMORY_DEVICE;
}
static inline bool is_input(const struct object *object) { return object->memory.source == SOURCE_INPUT; }
static inline bool is_closure(const struct object *object) {
    return object->depth == 1 && object->parent->memory.source == SOURCE_PARAMETER && object->parent->key == INPUT_THIS;
}
static inline void end_path(struct walk *walk, bool is_jump) {
    walk->is_dead = true;
    walk->has_jumped = is_jump;
}
static inline struct pointer at_slot(struct pointer pointer, uint64_t slot) {
    pointer.slot += slot;
    return pointer;
}

/* objects.c. All accept pointers that are null or unknown. */

struct pointer new_object(struct walk *walk, struct memory memory);
struct pointer global_object(struct walk *walk, fact_key key);
struct pointer load(struct walk *walk, struct pointer address);
void store(struct walk *walk, struct pointer address, struct pointer value);
void set_cell(struct walk *walk, struct cell *cell, struct pointer value);
/* Back to when the trail had that length. */
void undo(struct walk *walk, size_t mark);
bool is_same_pointer(struct pointer one, struct pointer other);
struct pointer join(struct walk *walk, struct pointer one, struct pointer other);
void copy_slots(struct walk *walk, struct pointer target, struct pointer source, struct slot_range slots,
                const struct place *copied_at);
void mark_array(struct walk *walk, struct pointer pointer);
void expose(struct walk *walk, struct pointer pointer);
/* Code that we cannot see has run, and may have changed all that is exposed. */
void clobber(struct walk *walk);
/* All the pointers that the object leads to; and its own, unless it is const. */
void forget(struct walk *walk, struct pointer pointer, bool is_const);
/* The same for the part that an argument's type covers. */
void forget_argument(struct walk *walk, const struct flow_step *argument, bool is_const);
void register_memory(struct walk *walk, struct pointer pointer);

/* needs.c */

/* Makes it a need of the function's if the memory is an input, and a fault if the memory is known to be wrong. */
void require(struct walk *walk, struct pointer pointer, struct need need, struct blame blame);
/* NULL unless the function always asks that of it. */
const struct need *need_of(const struct object *input, enum need_kind kind);
/* Hands the walk's faults to the mapping. */
void keep_faults(struct walk *walk);

/* steps.c */

/* Any step that opens or closes no block. */
void take_step(struct walk *walk, step_number number);

/* blocks.c */

void walk_flow(struct walk *walk);

/* summaries.c */

void note_exit(struct walk *walk, struct pointer result);
const struct summary *summarize(struct walk *walk);
/* Only requires of the arguments what it asks. For `is_early`, see `struct blame`. */
void apply_needs(struct walk *walk, const struct call *call, const struct summary *summary, bool is_early);
/* Requires of the arguments what it asks, does what it does, and gives the result. */
struct pointer apply_summary(struct walk *walk, const struct call *call, const struct summary *summary);

/* calls.c */

struct callee {
    const struct node *node; /* NULL if there is none with a flow */
    enum pass side;
};

/* The function whose summary this step of a walk on that side may use. */
struct callee callee_of_step(const struct mapping *mapping, enum pass side, const struct flow_step *step);
struct callee kernel_with(const struct mapping *mapping, fact_key key);
/* NULL if it has none, or none yet. */
const struct summary *summary_of(const struct walk *walk, struct callee callee);
struct pointer follow_call(struct walk *walk, const struct flow_step *step);
void follow_lambda(struct walk *walk, const struct flow_step *step);

/* launches.c */

void follow_launch_through(struct walk *walk, struct pointer kernel, struct call call);

/* other_files.c. The first two do nothing unless the host calls a function that is defined elsewhere. */

void hand_to_other_file(struct walk *walk, const struct call *call);
/* Gives the result, and sets the pointers whose addresses it was given. */
struct pointer take_from_other_file(struct walk *walk, const struct call *call);
void add_contracts(struct walk *walk, const struct summary *summary);

/* library.c */

/* False unless the callee is one that has letters, or swaps. */
bool follow_library_call(struct walk *walk, const struct call *call, struct pointer *result);

#endif
