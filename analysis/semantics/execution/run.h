/* A run: one function is executed on terms, with the calls that it makes. The files of this folder share this header.
 *
 * No state is copied at a branch. Both arms are executed, each under its guard, and a store records the guard that it
 * was made under. That is also how a GPU runs a warp, so one run stands for all the threads of a block. */
#ifndef XSPACED_ANALYSIS_SEMANTICS_EXECUTION_RUN_H
#define XSPACED_ANALYSIS_SEMANTICS_EXECUTION_RUN_H

#include "analysis/compilers/libraries/effect.h"
#include "analysis/compilers/libraries/memory_use.h"
#include "analysis/semantics/execution/execution.h"
#include "analysis/semantics/execution/terms.h"

/* One call of a function. It outlives the call, since a fault may be found only later. */
struct frame {
    const struct frame *caller;
    const struct operation *call; /* in the caller */
    const struct guard *guard;    /* of the call */
    unsigned serial, depth;
    const struct node *node;
    const struct body *body;
    const value_id *ends;          /* by the number of a region's first operation, that of its OP_ELSE or OP_END */
    const struct term **values;    /* by the number of the operation that gives each */
    const struct term **arguments; /* by `enum call_input` */
    size_t argument_count;
    struct object *result;
    bool has_returned, has_jumped;
};

struct run_site {
    const struct frame *frame;
    const struct operation *operation;
};

enum object_kind {
    OBJECT_VARIABLE, /* a local, or what `new` gives: only the code that is given its address can change it */
    OBJECT_EXPOSED,  /* a global, or what a parameter leads to: any code that we cannot see may change it */
    OBJECT_BUFFER,   /* what it holds is not followed, and neither is that of the kinds below */
    OBJECT_SHARED,
    OBJECT_KERNEL,
    OBJECT_STREAM,
    OBJECT_EVENT,
};

/* A value that was stored. */
struct version {
    const struct guard *guard;
    const struct term *value;
    const struct version *older;
};

struct cell {
    struct object *object;
    int64_t offset;
    const struct version *newest;
    unsigned clobbers; /* the run's count when it was last set */
    unsigned visit;
    struct cell *next;
};

struct write {
    struct cell *cell;
    const struct version *replaced;
};

/* A member is an object of its own, below the one that has it. All elements of an array share their members' objects,
 * and are told apart by offsets. The fields from `kind` on are those of the `whole`. */
struct object {
    struct object *whole, *parent, *first_member, *next_member;
    uint64_t key;
    struct cell *cells;
    bool is_opaque; /* it is in a union or a container, so other names may change it */

    enum object_kind kind;
    unsigned serial;
    bool is_lost; /* code that we cannot see may change it */
    bool is_being_visited;
    bool is_given;             /* it is a parameter, so it has a value from the start */
    bool is_argument;          /* it is the copy of an object that a call is given by value */
    bool is_uniform;           /* what it was given is alike in all threads */
    const struct frame *owner; /* of a local, and of the elements of a local container */
    const struct variable *global;
    const struct node *kernel;
    enum memory_kind memory;
    struct run_site end; /* where it was freed or destroyed; its frame is NULL until then */
    const struct guard *end_guard;
    bool is_freed;                /* by the runtime, and no later use has been reported */
    struct place name;            /* of the variable that it is, or of the root's parameter that points to it */
    uint64_t bit;                 /* that stands for a stream or an event */
    const struct term *attribute; /* a kernel's limit of dynamic shared memory; NULL if the run has not set it */
    struct run_site attribute_site;
    unsigned clobbers; /* the run's count when that was set */
};

enum exit_kind { EXIT_CONTINUE, EXIT_BREAK, EXIT_RETURN };

/* A jump that has not arrived yet. */
struct exit {
    enum exit_kind kind;
    const struct guard *guard;
};

enum event_kind {
    EVENT_READ,
    EVENT_WRITE,
    EVENT_ATOMIC,
    EVENT_BARRIER,
    EVENT_WARP_CALL, /* with a full mask */
    EVENT_UNSEEN,    /* something happens that may make the threads meet */
};

/* Something that a kernel does, in the order of the run. */
struct event {
    enum event_kind kind;
    struct run_site site;
    const struct guard *guard;
    const struct term *address;
    bool is_vague; /* it is in a round that stands for many */
};

struct ballot {
    const struct term *value;
    struct run_site site;
    const struct guard *guard;
    const struct term *vote, *masked; /* each may be NULL */
    bool is_narrowed, has_other_use;
};

/* A launch, with terms for its shape and its arguments. */
struct launch {
    struct run_site site;
    const struct node *kernel; /* or NULL */
    const struct term *grid[AXIS_COUNT], *block[AXIS_COUNT], *shared_bytes;
    const struct operation *stream; /* the argument */
    const struct term **arguments;
    size_t argument_count;
    bool is_by_address;
};

/* What is known of a launch once its run is over. An argument is a constant, an unknown integer, or NULL. */
struct known_launch {
    const struct operation *operation;
    const struct node *kernel;
    struct launch_shape shape;
    const struct term **arguments;
    size_t argument_count;
    size_t known_count; /* a measure of how much is known */
    struct place launch, shared_bytes_origin;
    bool has_default_limit; /* of shared memory */
};

/* What all the runs of one analysis share. */
struct executor {
    struct arena *arena; /* the result's */
    struct arena scratch;
    const struct program *programs[PASS_COUNT];
    struct macros *macros;
    fact_key subject;
    struct map launch_bounds;   /* their values, by their text */
    struct map callees;         /* a `struct callee_facts`, by node */
    struct map taken_addresses; /* of functions, by key */
    bool sets_attributes;       /* the unit sets some kernel's attribute */
    ARRAY(struct known_launch) launches;
    struct execution result;
};

struct run {
    struct executor *executor;
    struct arena *arena;
    enum pass pass;
    struct frame *frame;
    const struct guard *guard;
    ARRAY(struct exit) exits;
    ARRAY(struct write) writes;  /* in the open loops */
    struct map *globals;         /* objects, by key; a kernel that the host launches shares the host's */
    long steps_left, steps_kept; /* the second are kept for the code that concerns the GPU */
    unsigned serial, clobbers, lost_up_to, open_loops;
    bool is_vague;       /* this round of a loop stands for all the later ones, so its values prove nothing */
    bool is_speculative; /* this round is only likely to happen */

    /* These are for the host. */
    ARRAY(int64_t) tested; /* known numbers that a condition which is not known depends on */
    struct order *order;
    bool may_be_given_any_stream; /* the root has no caller here that would show which streams it gets */
    unsigned user_clobbers;       /* how often the program's own code has run unseen */

    /* These are for the device. */
    bool is_for_host;   /* the host has launched it, and wants to know which of its buffers it uses */
    bool has_warp_call; /* under a condition */
    struct launch_shape shape;
    unsigned axes_used;               /* as traits */
    int64_t most_threads[AXIS_COUNT]; /* that the shared arrays have room for; 0 where they do not tell */
    ARRAY(struct event) events;
    ARRAY(struct ballot) ballots;
};

/* A call of a function whose body is not followed. */
struct library_call {
    struct run_site site;
    const struct function *function;
    struct effect effect;
    const struct term **arguments; /* the written ones */
    const struct operation *operations;
    size_t count;
};

static inline bool is_dead(const struct run *run) { return run->guard == &never; }
static inline bool has_ended_early(const struct run *run) { return run->steps_left < 0; }
static inline const struct build *build_of(const struct run *run) {
    return run->executor->programs[run->pass]->target.build;
}
static inline struct run_site site_in(const struct run *run, const struct operation *operation) {
    return (struct run_site){run->frame, operation};
}
static inline uint64_t dimension_key(unsigned axis) {
    return key_of_member("dim3", (const char *[]){"x", "y", "z"}[axis]);
}
static inline int64_t known_value(const struct term *term) {
    return is_constant(term) && term->constant >= 0 ? term->constant : NOT_KNOWN;
}

/* cells.c */

struct object *new_run_object(struct run *run, enum object_kind kind);
const struct term *start_of(struct run *run, struct object *object);
/* Returns an unknown pointer that the root was given, or that such a pointer leads to. */
const struct term *given_pointer(struct run *run);
/* These return an unknown pointer if the one that they are given is. */
const struct term *member_of(struct run *run, const struct term *pointer, uint64_t key, bool is_opaque);
const struct term *moved_by(struct run *run, const struct term *pointer, const struct term *bytes);
static inline struct object *whole_at(const struct term *pointer) {
    return pointer->object ? pointer->object->whole : NULL;
}
/* Whether one object is the other, or a part of it. */
bool are_nested(const struct object *one, const struct object *other);
/* The pointer must have an object. */
const struct term *offset_of(const struct term *pointer);
const struct term *read_cell(struct run *run, const struct term *pointer, enum scalar_type type);
/* Reads whichever type was last stored there. Returns NULL if nothing was. */
const struct term *scalar_at(struct run *run, const struct term *pointer);
void write_cell(struct run *run, const struct term *pointer, const struct term *value);
void copy_cells(struct run *run, const struct term *target, const struct term *source);
/* Unseen code has the pointer, and may change all that it leads to, and its own object unless that is const. */
void lose(struct run *run, const struct term *pointer, bool is_const);
/* Makes unknown each cell that the loop with this serial number has written since the mark. Returns true if one of them
 * was better known than that before. */
bool widen_writes(struct run *run, size_t mark, unsigned loop);

/* control.c */

/* Executes the run's frame from its start. */
void execute_body(struct run *run);
/* Returns a frame's `ends` for the body. */
const value_id *find_ends(struct arena *arena, const struct body *body);

/* steps.c */

/* Returns an unknown term for an operand that has no value. */
const struct term *operand(struct run *run, value_id number);
/* Returns the address of a variable or a kernel, or NULL if the key is neither's. */
const struct term *address_of_global(struct run *run, fact_key key);
/* Executes any operation that has no say in what is executed next. */
void execute_step(struct run *run, value_id number);
/* Notes a known number on which something that is not known may depend. */
void note_tested(struct run *run, const struct term *term);
void note_access(struct run *run, const struct operation *operation, const struct term *pointer, enum event_kind kind);
/* Code that we cannot see runs. It may wait for anything, and change all that is exposed. */
void note_unseen_code(struct run *run, const struct operation *operation);

/* callees.c */

struct callee_facts {
    struct effect effect;
    struct memory_use memory;
    const value_id *ends;
    bool is_called;
    bool concerns_gpu; /* it leads to a launch, the runtime, shared memory, a barrier or a warp call */
};

static inline bool frees_runtime_memory(struct memory_use memory) {
    char letter = memory.letters ? *memory.letters : '\0';
    return letter == FREED_FROM_DEVICE || letter == FREED_FROM_PINNED || letter == FREED_BY_RUNTIME;
}

struct callee_facts *facts_of_callee(struct executor *executor, const struct node *node);
static inline bool can_be_run(const struct node *node) {
    return node && node->function->lowered_body && !node->function->has_gap;
}
/* A chain of calls is followed this far. */
enum { DEEPEST_CALL = 12 };
/* Sets `concerns_gpu` throughout the program, and what the executor knows of attributes. */
void survey_callees(struct executor *executor, const struct program *program);

/* invocations.c */

/* Runs a function that can be run. An argument that is NULL or missing is unknown. Returns the function's value. */
const struct term *run_function(struct run *run, const struct node *node, const struct operation *call,
                                const struct term **arguments, size_t count);
const struct term *execute_call(struct run *run, const struct operation *call);
/* These return NULL if the call has no such argument, and the second also if nothing is known of it. */
const struct operation *operation_for(const struct library_call *call, enum effect_letter letter);
const struct term *argument_for(const struct library_call *call, enum effect_letter letter);

/* sites.c */

struct place place_of_site(struct run_site site);
/* Returns the call or the operation in that frame which leads to the site. */
struct run_site site_from(struct run_site site, const struct frame *frame);
const struct frame *common_frame(const struct frame *one, const struct frame *other);
struct actor actor_at(const struct run *run, struct run_site site, const struct frame *shown_in, bool writes);

/* shapes.c */

void execute_launch(struct run *run, const struct operation *operation, const struct term **arguments);
void execute_launch_call(struct run *run, const struct library_call *call);
void execute_configured_launch(struct run *run, const struct library_call *call);
void set_kernel_attribute(struct run *run, const struct library_call *call);
struct launch_shape shape_of(const struct launch *launch);
/* Returns how many threads the block has, or NOT_KNOWN. */
int64_t thread_count(const int64_t block[AXIS_COUNT]);

/* launch_bounds.c */

/* Returns the most threads that a block of the kernel can have. The kernel may be NULL. */
int64_t most_threads_of(struct executor *executor, const struct node *kernel);

/* These are in the files that share order.h. */

void queue_launch(struct run *run, const struct launch *launch);
/* Returns false unless the function allocates, frees, or has an effect on streams. */
bool execute_runtime_call(struct run *run, const struct library_call *call, struct memory_use memory);
void check_host_access(struct run *run, struct run_site site, const struct term *pointer, bool writes);
void wait_for_everything(struct run *run);
/* The host frees the object, or destroys it. */
void end_object(struct run *run, struct run_site site, const struct term *pointer);
/* The root has returned. */
void finish_order(struct run *run);

/* kernels.c */

/* Runs the kernel in a run that has its executor, its arena, its globals and its guard. */
void run_kernel(struct run *run, const struct known_launch *launch);
/* Notes how many threads a shared array has room for, if the index is a thread's. */
void note_subscript(struct run *run, const struct operation *offset, const struct term *array,
                    const struct term *index);
const struct term *coordinate_value(struct run *run, uint64_t key);
void add_event(struct run *run, const struct operation *operation, enum event_kind kind, const struct term *address);
const struct term *execute_thread_call(struct run *run, const struct library_call *call);
/* If the value is a ballot, the masked value stands for it from now on. */
void mask_ballot(struct run *run, const struct term *value, const struct term *masked);
/* Notes any other use of the value, in case it is a ballot. */
void note_use_of_ballot(struct run *run, const struct term *value, const struct operation *operation);

/* kernel_checks.c */

/* Runs the kernel, and adds its faults and its barriers to the result. */
void check_kernel(struct executor *executor, const struct known_launch *launch);

#endif
