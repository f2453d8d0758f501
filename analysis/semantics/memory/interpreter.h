/* The interpreter, which runs one body on one side with abstract values. The files of this folder share this header. */
#ifndef XSPACED_ANALYSIS_SEMANTICS_MEMORY_INTERPRETER_H
#define XSPACED_ANALYSIS_SEMANTICS_MEMORY_INTERPRETER_H

#include "analysis/semantics/memory/memory.h"

/* A pointer is unknown if it has no object and is not null. */
struct pointer {
    struct object *object;
    uint64_t slot;
    bool is_null; /* or not yet set: either gives way to what another branch has */
    bool is_moved, is_opaque;
    uint8_t element;                   /* its constant index in an array, counted from 1; or 0 if it may have any */
    const struct place *copied_at;     /* where it was copied byte by byte; or NULL */
    const struct memory_fault *getter; /* the return that is at fault if the host uses the memory; or NULL */
    const struct object *or_input;     /* only in a cell, which may still have that input instead; else NULL */
    struct store_set *stores;          /* of the member or the global variable that this is the address of; or NULL */
};

/* Where an object holds one pointer. In an array, one cell stands for all the elements, and each element that a
 * constant index names has a cell of its own too. Callers see only the first kind. */
struct cell {
    struct object *object;
    uint64_t slot;
    uint8_t element;
    struct pointer value, initial;
    struct cell *next;

    struct pointer at_exits;
    bool is_output, may_be_unchanged;
    unsigned visit;
    struct pointer in_other_branch;
};

typedef ARRAY(fact_key) function_keys;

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
    bool is_integer;      /* it is a variable of an integer type that has held an address */
    bool has_elements;    /* some of its cells are those of one element */
    bool is_downloaded;   /* a copy reads it as device memory */
    bool has_escaped;     /* to code that we cannot see */
    bool is_registered, is_asked_about;
    unsigned exposed_at;           /* the frame's count of clobbers then */
    unsigned last_use;             /* by the frame's time */
    struct store_set *loaded_from; /* the first member or global variable that a pointer to it was loaded from */
    function_keys functions;       /* that it may be, if it is code */
    struct pointer container;      /* which has the cells, if it is the elements of one */

    /* These describe an input, which was in a slot of its parent, or the variable that an input starts from. */
    struct object *parent;
    uint64_t key;   /* the slot; a parameter's `enum call_input`; a global variable's own */
    unsigned depth; /* in pointers from the variable */
    unsigned asked; /* a bit for each `enum need_kind`, also under a flag */
    const struct need *needs[NEED_COUNT];
    unsigned partial;    /* a bit for each of those needs that a dispatcher's last alternative lacks */
    unsigned partial_at; /* the time when that dispatcher ended */
    unsigned position;   /* in the summary, from 1 */

    struct object *elements; /* of the last container in it that was asked for them, which is at this slot */
    uint64_t elements_slot;
    const struct operation *device_copy; /* the argument, in this body, that it is copied to or from */
};

struct change {
    struct cell *cell;
    struct pointer value;
};

typedef ARRAY(struct change) change_list;
typedef ARRAY(struct object *) object_list;
typedef ARRAY(struct cell *) cell_list;

/* One of a call's inputs. */
struct call_argument {
    enum argument_mode mode;
    struct pointer value;
    const struct operation *operation; /* the argument that it comes from; or NULL */
};

struct launch {
    struct pointer kernel; /* an input */
    ARRAY(struct call_argument) arguments;
};

typedef ARRAY(struct launch) launch_list;

/* What callers see of a function. Its objects are those of its frame, each after its parent. */
struct summary {
    object_list objects;
    cell_list outputs;
    launch_list launches;
    struct pointer result;
    enum pass pass;
    bool returns, clobbers;
    bool is_incomplete; /* it has more effects than are listed */
};

struct pending_sighting {
    struct sighting sighting;
    const struct object *object;
};

/* What all frames share. */
struct mapping {
    struct arena *arena;
    const struct program *programs[PASS_COUNT];
    struct map summaries[PASS_COUNT]; /* by key; NULL while it is being made */
    struct map captures;              /* a `struct memory`, by a lambda's key and a slot */
    struct mapped_unit unit;
    struct memory_map map;
    ARRAY(struct pending_sighting) sightings;
    struct map store_sets;                    /* by key */
    ARRAY(struct memory_fault *) stored_uses; /* each is a fault if its store set turns out to be of the wrong side */
    struct map shared_classes;                /* by a function's key and a class's */
    struct map names;                         /* see `is_named_on_host` */
    bool has_listed_names;
    bool registers_memory;  /* that may be the host's */
    bool has_own_new;       /* the program replaces the global `operator new` */
    bool registers_unknown; /* memory is registered that may be any of the host's */
};

struct pending_fault {
    struct memory_fault fault;
    const struct object *object;
    unsigned calls;                   /* how many the frame had followed */
    const struct operation *argument; /* if it is the pointer itself, and could be replaced */
};

/* Where a fault goes, if the memory turns out to be wrong. */
struct fault_site {
    enum fault_form form;
    struct place place;
    const struct node *callee;
    const struct operation *argument;
    bool is_early;     /* a callable is judged before the call that runs it is seen */
    bool is_in_callee; /* the need's capture is at fault */
};

/* What one path asks of an input. */
struct path_need {
    struct pointer pointer;
    struct need need;
    struct fault_site site;
    unsigned alternatives; /* of the last choice, that have it */
    bool is_partial;       /* the last alternative leaves the memory alone */
};

typedef ARRAY(struct path_need) path_needs;

/* One of the paths among which a flag chooses. */
struct alternative {
    path_needs needs;
    size_t mark; /* where they were on the stack */
    unsigned end_time;
};

/* The state of one body while it is interpreted. */
struct frame {
    struct mapping *mapping;
    struct arena *arena; /* the mapping's, for what a summary may hold */
    struct arena scratch;
    const struct node *node;
    const struct body *body;
    enum pass pass;
    struct pointer *values; /* by the number of the operation that gives each */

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
    path_needs path_needs;
    unsigned time; /* it counts uses of memory, and the ends of alternatives */
    unsigned last_alternative, last_parameter_use;
    ARRAY(struct store_set *) store_sets; /* by the number of the body's named pointer */
    struct map stored_objects, stored_uses_by_key;
    ARRAY(struct stored_use *) stored_uses;

    bool is_at_fault;       /* its faults are reported */
    bool collects_needs;    /* they only go on the stack, since it is not known which function a call runs */
    bool is_dead;           /* no path leads to the current operation */
    bool has_jumped;        /* the path has ended in `break`, `continue` or `return` */
    bool in_fixpoint_round; /* a loop is being run only to learn what it changes */
    bool is_under_flag;     /* a condition that could choose the side decides whether this code runs */
};

/* A call that is being followed. */
struct call {
    const struct operation *operation;
    const struct node *callee; /* or NULL */
    const struct call_argument *arguments;
    size_t argument_count;
};

static inline struct place place_of_operation(const struct frame *frame, const struct operation *operation) {
    return place_in(frame->node->function, operation->place);
}
static inline struct pointer first_operand(const struct frame *frame, const struct operation *operation) {
    bool holds_no_pointer = operation->opcode == OP_ARGUMENT && operation->mode == BY_VALUE;
    return frame->values[holds_no_pointer ? 0 : operation->a];
}
static inline enum memory_kind own_memory(const struct frame *frame) {
    return frame->pass == PASS_HOST ? MEMORY_HOST : MEMORY_DEVICE;
}
static inline bool is_input(const struct object *object) { return object->memory.source == SOURCE_INPUT; }
/* Returns the variable that an input starts from, or any other object itself. */
static inline const struct object *root_of(const struct object *object) {
    while (object->parent) object = object->parent;
    return object;
}
static inline bool is_closure(const struct object *object) {
    return object->depth == 1 && object->parent->memory.source == SOURCE_PARAMETER && object->parent->key == INPUT_THIS;
}
static inline void end_path(struct frame *frame, bool is_jump) {
    frame->is_dead = true;
    frame->has_jumped = is_jump;
}
static inline struct pointer at_slot(struct pointer pointer, uint64_t slot) {
    pointer.slot += slot;
    return pointer;
}
/* Whether the argument points or refers to a pointer, or to something that wraps one. */
static inline bool leads_to_pointer(const struct body *body, const struct operation *argument) {
    return argument->slots.count == 1 && body->slots.items[argument->slots.first] == 0;
}
/* For an access that says nothing of the member or the variable as such. */
static inline struct pointer unnamed(struct pointer address) {
    address.stores = NULL;
    return address;
}
/* For code that may go past the element that it is given. */
static inline struct pointer at_any_element(struct pointer pointer) {
    pointer.element = 0;
    return pointer;
}

/* memory.c */

/* Whether the host's code has any use for the function, or does more with the variable than read it. */
bool is_named_on_host(struct mapping *mapping, fact_key key);

/* objects.c. These all accept pointers that are null or unknown. */

struct pointer new_object(struct frame *frame, struct memory memory);
struct pointer global_object(struct frame *frame, fact_key key);
/* Returns the address of an element of the array that starts at the pointer. */
struct pointer at_element(struct pointer array, int64_t index);
struct pointer load(struct frame *frame, struct pointer address);
void store(struct frame *frame, struct pointer address, struct pointer value);
void set_cell(struct frame *frame, struct cell *cell, struct pointer value);
/* Restores the cells to when the trail had that length. */
void undo(struct frame *frame, size_t mark);
bool is_same_pointer(struct pointer one, struct pointer other);
struct pointer join(struct frame *frame, struct pointer one, struct pointer other);
void copy_slots(struct frame *frame, struct pointer target, struct pointer source, struct slot_range slots,
                const struct place *copied_at);
void mark_array(struct frame *frame, struct pointer pointer);
void expose(struct frame *frame, struct pointer pointer);
/* Code that we cannot see has run, and may have changed all that is exposed. */
void clobber(struct frame *frame);
/* Forgets all the pointers that the object leads to, and also its own unless it is const. */
void forget(struct frame *frame, struct pointer pointer, bool is_const);
/* Does the same for the part that an argument's type covers. */
void forget_argument(struct frame *frame, const struct operation *argument, bool is_const);
void register_memory(struct frame *frame, struct pointer pointer);

/* needs.c */

static inline bool is_crossing(const struct memory *memory, const struct need *need) {
    return memory->kind == MEMORY_ELSEWHERE || need->kind == NEED_ELSEWHERE;
}
/* For a crossing, this is true if what another file shows could make it a fault. */
bool may_fail(const struct memory *memory, const struct need *need);
/* A function that uses memory in ways that neither side's memory allows must be choosing between the sides. */
bool is_dispatched_on(const struct object *input);
void add_fault(struct mapping *mapping, struct memory_fault fault);
/* Records the need as the function's own if the memory is an input, and as a fault if the memory is known to be wrong.
 */
void require(struct frame *frame, struct pointer pointer, struct need need, struct fault_site site);
/* Makes the need one that the function always has. */
void keep_need(struct frame *frame, const struct path_need *need);
/* Returns NULL unless the function always asks that of it. */
const struct need *need_of(const struct object *input, enum need_kind kind);
/* Hands the frame's faults to the mapping. */
void keep_faults(struct frame *frame);

/* stored_uses.c */

/* Whether this function is the one to judge the use by the stores to where it loaded the pointer from. */
bool is_stored_use(const struct frame *frame, const struct object *object, struct need need, struct fault_site site);
/* Returns the function's one fault for all its uses of that kind. Its memory is set later. */
struct memory_fault *note_stored_use(struct frame *frame, const struct object *object, struct memory_fault fault);
void keep_stored_uses(struct frame *frame);
/* Adds the faults that follow from the settled store sets, and leaves one of those that a use has in two functions. */
void judge_stored_uses(struct mapping *mapping);

/* choices.c */

void note_use(struct frame *frame, struct pointer pointer);
/* Also true if an object that leads to this one is. */
bool is_used_after(const struct object *object, unsigned time);
/* Takes the needs above the mark off the stack. */
struct alternative take_alternative(struct frame *frame, size_t mark);
/* Leaves on the stack what the alternative shares with the path that was interpreted after it. */
void merge_alternative(struct frame *frame, struct alternative alternative);
/* Once a choice is over, makes what it left above the mark the function's own, unless another flag is in force. */
void keep_shared_needs(struct frame *frame, size_t mark);

/* store_sets.c. These all accept an address that is of no member or global variable. */

/* Fills in the frame's `store_sets`. */
void find_store_sets(struct frame *frame);
/* Returns what is known of the pointer's memory, or what stands for the set that it was loaded from; else NULL. */
const struct memory *memory_of(struct pointer pointer);
void note_store(struct frame *frame, struct pointer address, struct pointer value);
/* Anything may be stored at the address from now on. */
void lose_sight_of(struct pointer address);
/* Returns the value, or else an object that stands for what the set holds. The set may be NULL. */
struct pointer as_loaded_from(struct frame *frame, struct pointer value, struct store_set *set);
/* Call it once all the functions have been interpreted. */
void settle_store_sets(struct mapping *mapping);

/* code.c */

struct pointer join_code(struct frame *frame, struct pointer one, struct pointer other);
/* Returns the functions that a global variable starts with in that slot, if it never changes; else unknown. */
struct pointer code_in_global(struct frame *frame, const struct object *global, uint64_t slot);
/* Requires of the arguments what all the functions that the object may be ask. */
void apply_needs_of_code(struct frame *frame, const struct object *code, struct call call);

/* operations.c */

/* Interprets any operation that neither opens nor divides a region. */
void interpret_operation(struct frame *frame, value_id number);

/* flags.c */

/* Whether a condition could be what tells the sides apart. A test of a bound, or for null, could not. */
enum flag_likeness { NO_FLAG, MAYBE_FLAG, FLAG };

enum flag_likeness flag_likeness_of(const struct body *body, value_id condition);

/* regions.c */

void interpret_body(struct frame *frame);

/* summaries.c */

void note_exit(struct frame *frame, struct pointer result);
const struct summary *summarize(struct frame *frame);
/* Requires of the arguments what the summary asks, and does nothing else. For `is_early`, see `struct fault_site`. */
void apply_needs(struct frame *frame, const struct call *call, const struct summary *summary, bool is_early);
/* Requires of the arguments what the summary asks, applies its effects, and returns the call's result. */
struct pointer apply_summary(struct frame *frame, const struct call *call, const struct summary *summary);

/* calls.c */

struct callee {
    const struct node *node; /* NULL if there is none with a lowered body */
    enum pass pass;
};

/* Returns the function whose summary this operation may need in that pass. */
struct callee callee_of_operation(const struct mapping *mapping, enum pass pass, const struct operation *operation);
/* Returns what runs when the host calls or launches that function through a pointer. */
struct callee function_with(const struct mapping *mapping, fact_key key);
struct callee initializer_of(const struct mapping *mapping, enum pass pass, fact_key variable);
/* Returns NULL if the callee has no summary, or none yet. */
const struct summary *summary_of(const struct frame *frame, struct callee callee);
struct pointer follow_call(struct frame *frame, const struct operation *operation);
void follow_lambda(struct frame *frame, const struct operation *operation);

/* launches.c */

void follow_launch_through(struct frame *frame, struct pointer kernel, struct call call);

/* other_files.c. The first two do nothing unless the host calls a function that is defined elsewhere. */

void hand_to_other_file(struct frame *frame, const struct call *call);
/* Returns the call's result, and sets the pointers whose addresses the callee was given. */
struct pointer take_from_other_file(struct frame *frame, const struct call *call);
void add_contracts(struct frame *frame, const struct summary *summary);

/* library.c */

/* Returns false unless the callee swaps, or has letters for its arguments. */
bool follow_library_call(struct frame *frame, const struct call *call, struct pointer *result);

#endif
