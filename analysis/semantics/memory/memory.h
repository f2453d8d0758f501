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
    MEMORY_BLAS_HANDLE, /* one that still reads its scalars on the host */
    MEMORY_ELSEWHERE,   /* whatever a function of another file gives */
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
    SOURCE_FUNCTION,
    SOURCE_VIRTUAL_TABLE,
};

/* Where a pointer goes into, or comes out of, a function that another file defines. */
struct port {
    const struct function *function;
    unsigned input; /* an `enum call_input` */
};

struct memory {
    enum memory_kind kind;
    enum memory_source source;
    struct place place;
    const char *name;  /* of the global variable, or of the function that gave it or that it is; else NULL */
    struct port giver; /* for MEMORY_ELSEWHERE */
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
};

enum fault_form {
    AT_ACCESS,
    AT_POINTER, /* an argument or capture that leads straight to the memory */
    AT_HOLDER,  /* one that holds a pointer to it */
    AT_CALL,    /* whose callee finds it in a global variable */
    AT_COPY,    /* of an object, with its virtual table */
};

struct memory_fault {
    struct need need;
    struct memory memory;
    const struct node *node;
    enum fault_form form;
    struct place place;
    const struct node *callee; /* of the call or launch at fault, or the lambda; else NULL */
    struct place device_copy;  /* the name of a variable that the memory is copied to or from; or nowhere */
    bool is_bound;             /* the argument is the object, for a reference */
};

/* A pointer that the subject file names. */
struct sighting {
    struct place place;
    const struct node *node;
    struct memory memory;
    const struct need *need; /* if the memory is an input's, and the function asks something of it */
    bool is_null;
};

/* What a function that other files can call asks of one pointer, or gives. */
struct contract {
    const struct node *node;
    unsigned input;
    const struct need *need; /* NULL if the function gives `memory` instead */
    const struct memory *memory;
};

struct memory_map {
    ARRAY(struct memory_fault) faults;
    ARRAY(struct memory_fault) crossings; /* only another file can show these to be faults */
    ARRAY(struct contract) contracts;
    bool may_register; /* the file may register memory that another file has allocated */
    ARRAY(struct sighting) sightings;
    struct map unused_this;         /* lambdas, by key */
    struct map followed_parameters; /* by a kernel's key and a position */
};

struct memory_map map_memory(struct arena *arena, const struct program *host, const struct program *device,
                             fact_key subject);
/* Returns a bit for each `enum memory_kind` that the need fails on. */
unsigned kinds_refused_by(enum need_kind need);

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
