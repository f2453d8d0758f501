/* Which side each pointer's memory is on, and where it is used from the other. It borrows the programs.
 *
 * Each body is interpreted once for each side that runs it, callees first. That ends in a summary of bounded size,
 * which is all that its callers see, so the cost is linear. What cannot be followed is unknown, and never a fault. */
#ifndef XSPACED_ANALYSIS_SEMANTICS_MEMORY_MEMORY_H
#define XSPACED_ANALYSIS_SEMANTICS_MEMORY_MEMORY_H

#include "analysis/semantics/spaces/program.h"

enum memory_kind {
    MEMORY_UNKNOWN,
    MEMORY_HOST, /* pageable */
    MEMORY_DEVICE,
    MEMORY_MANAGED,
    MEMORY_PINNED,
    MEMORY_REGISTERED,
    MEMORY_HOST_CODE,
    MEMORY_UNPLACED,  /* stands for options of a tensor that name no device */
    MEMORY_ELSEWHERE, /* whatever a function of another file gives */
};

enum memory_source {
    SOURCE_INPUT, /* whatever a parameter or a global variable led to when the function was called */
    SOURCE_PARAMETER,
    SOURCE_LOCAL,
    SOURCE_TEMPORARY,
    SOURCE_GLOBAL,
    SOURCE_LITERAL,
    SOURCE_NEW,
    SOURCE_CALL,
    SOURCE_CONTAINER,
    SOURCE_TENSOR,
    SOURCE_FRAMEWORK, /* which takes it from a pool that a run may put elsewhere */
    SOURCE_SETTING,
    SOURCE_FUNCTION,
    SOURCE_VIRTUAL_TABLE,
    SOURCE_STORED, /* whatever the program stores to a member or a global variable */
};

/* Where a pointer goes into, or comes out of, a function that another file defines. It may instead come out of a member
 * or a variable that another file stores to. */
struct port {
    const struct function *function;
    unsigned input; /* an `enum call_input` */
    uint64_t path;  /* tells apart the pointers inside that input; 0 for the input itself */
    const struct store_set *stores;
};

struct memory {
    enum memory_kind kind;
    enum memory_source source;
    struct place place;
    const char *name;  /* of the global variable, or of the function that gave it or that it is; else NULL */
    struct port giver; /* for MEMORY_ELSEWHERE */
};

typedef ARRAY(const struct memory *) memory_list;

/* All that one unit stores to a member, in any object, or to a variable with static storage. */
struct store_set {
    const struct named_pointer *named;
    struct memory contents; /* stands for what it holds, and has the place of its declaration */
    memory_list sources;    /* one for each kind of memory, and for each port of another file */
    bool is_unknown;        /* some store is of unknown memory, or cannot be seen */
    bool is_open;           /* other files may store to it too */
    bool may_be_pinned;     /* so host memory in it may serve the device */
};

enum need_kind {
    NEED_HOST_ACCESS,
    NEED_DEVICE_ACCESS,
    NEED_DEVICE_CODE,
    NEED_DEVICE_ARGUMENT, /* a function of the runtime takes it for device memory */
    NEED_DEVICE_SYMBOL,
    NEED_HEAP_BLOCK,
    NEED_DEVICE_BLOCK,
    NEED_PINNED_BLOCK,
    NEED_RUNTIME_BLOCK,
    NEED_ELSEWHERE, /* whatever a function of another file asks */
    NEED_COUNT,
};

/* What some code asks of the memory that it is given. */
struct need {
    enum need_kind kind;
    enum touch touch;
    struct place place;
    const struct node *node;        /* the function that has the place */
    const struct function *library; /* the function that is called there and needs it; or NULL */
    bool is_end_of_copy;            /* the copy's kind says that this end is on the device */
    bool is_scalar;                 /* it is a scalar argument of a BLAS function */
    struct place reference;         /* the launch's argument, if the memory is bound to a kernel's reference */
    struct port taker;              /* for NEED_ELSEWHERE */
    /* These are the faults that the function with the need has itself, if the memory turns out to be wrong. */
    struct memory_fault *stored_use;    /* it loads the pointer from a member or a global variable; or NULL */
    const struct memory_fault *capture; /* the use in a lambda that has captured the pointer; or NULL */
};

enum fault_form {
    AT_ACCESS,
    AT_POINTER, /* an argument or capture that leads straight to the memory */
    AT_HOLDER,  /* one that holds a pointer to it */
    AT_CALL,    /* whose callee finds it in a global variable */
    AT_COPY,    /* of an object, with its virtual table */
    AT_RETURN,  /* of a getter, which has just copied the memory to the host */
};

struct memory_fault {
    struct need need;
    struct memory memory;
    const struct node *node;
    enum fault_form form;
    struct place place;
    const struct node *callee;      /* of the call or launch at fault, or the lambda; else NULL */
    struct place device_copy;       /* the name of a variable that the memory is copied to or from; or nowhere */
    struct place caller;            /* the argument that gives the memory, if the fault is in the callee; or nowhere */
    const struct store_set *stores; /* if the memory is known from these and not from the flow; else NULL */
    bool is_bound;                  /* the argument is the object, for a reference */
    bool is_buffer;                 /* the argument is a pointer to numbers */
    bool is_in_argument;            /* the member is one of an object that the function is passed, other than `this` */
    bool is_under_flag;             /* a condition that could choose the side decides whether the use runs */
    bool is_callers;                /* a caller has been found to be at fault instead */
};

/* A pointer that the subject file names. */
struct sighting {
    struct place place;
    const struct node *node;
    struct memory memory;
    const struct need *need;        /* if the memory is an input's, and the function asks something of it */
    const struct store_set *stores; /* if the flow does not tell the memory, and these may; else NULL */
    bool is_null, is_tensor;
};

/* What a function that other files can call asks of one pointer, or gives. */
struct contract {
    const struct node *node;
    struct port port;
    const struct need *need; /* NULL if the function gives `memory` instead */
    const struct memory *memory;
};

/* A function of another file is given an object of the class, and so may store to its members. */
struct shared_class {
    const struct function *function;
    fact_key class;
};

struct memory_map {
    ARRAY(struct memory_fault) faults;
    ARRAY(struct memory_fault) crossings; /* only another file can show these to be faults */
    ARRAY(struct contract) contracts;
    bool may_register; /* the file may register memory that another file has allocated */
    ARRAY(struct sighting) sightings;
    ARRAY(struct store_set *) store_sets;
    ARRAY(struct shared_class) shared_classes;
    struct map unused_this;         /* lambdas, by key */
    struct map followed_parameters; /* by a kernel's key and a position */
};

struct mapped_unit {
    fact_key subject;
    fact_key source; /* the file that was parsed, unless that is a header, which other files may include; else 0 */
    bool is_linked;  /* with the program's other files */
    struct ownership *ownership;
};

struct memory_map map_memory(struct arena *arena, const struct program *host, const struct program *device,
                             struct mapped_unit unit);
/* Returns the one kind of memory that this unit is known to store, whatever other files do; or NULL. */
const struct memory *stored_memory(const struct store_set *set);
/* Whether the set may have one side, and only the link can tell. */
bool depends_on_other_files(const struct store_set *set);
/* Returns a bit for each `enum memory_kind` that the need fails on. */
unsigned kinds_refused_by(enum need_kind need);

static inline bool is_data(enum memory_kind kind) { return kind >= MEMORY_HOST && kind <= MEMORY_PINNED; }

static inline bool assumes_separate_memory(enum need_kind need) {
    return need == NEED_DEVICE_ACCESS || need == NEED_DEVICE_ARGUMENT;
}

/* Where the two sides share their page tables, an AMD host can also reach the device's memory. NVIDIA's cannot. */
static inline bool can_fail(const struct build *build, enum need_kind need) {
    bool is_served = assumes_separate_memory(need) || (need == NEED_HOST_ACCESS && build->language == LANGUAGE_HIP);
    return !(build->device_reads_host_memory && is_served);
}

/* Whether it is certain that the lambda does not use the object behind its captured `this` on the device. */
bool leaves_this_unused(const struct memory_map *map, const struct node *lambda);
/* Whether all that the kernel does with the variable of that parameter has been seen. */
bool is_parameter_followed(const struct memory_map *map, const struct node *kernel, size_t position);

#endif
