/* What a library's function or class has to do with the side that memory is on. */
#ifndef XSPACED_ANALYSIS_COMPILERS_LIBRARIES_MEMORY_USE_H
#define XSPACED_ANALYSIS_COMPILERS_LIBRARIES_MEMORY_USE_H

enum memory_role {
    ROLE_NONE,

    /* These roles are for functions that have `letters`. */
    ROLE_BY_LETTERS,
    ROLE_ALLOCATES, /* it also returns memory of the calling side */
    ROLE_COPIES,    /* it also copies bytes to the first argument that has a letter, from the second */

    /* Other functions */
    ROLE_SWAPS,
    ROLE_ALGORITHM,      /* it goes over its iterators, on the side that a policy names or else on the caller's */
    ROLE_GIVES_ELEMENTS, /* it returns the elements of its first argument */
    ROLE_MAKES_OBJECT,   /* on the heap, behind a smart pointer */

    /* Classes */
    ROLE_HOST_CONTAINER,   /* if it has the usual allocator */
    ROLE_DEVICE_CONTAINER, /* if it has the usual allocator */
    ROLE_USUAL_ALLOCATOR,
    ROLE_INLINE_CONTAINER,
    ROLE_WRAPPED_POINTER,
    ROLE_VIEW, /* a container whose type names one of the next three */
    ROLE_HOST_SPACE,
    ROLE_DEVICE_SPACE,
    ROLE_SHARED_SPACE,
};

/* What a function does with one argument. Arguments past the last letter are left alone. */
enum argument_letter {
    LEFT_ALONE = '.',
    READ_BY_CALLER = 'r', /* on the side that calls */
    READ_AS_VALUE = 'v',  /* read by the caller, if it is given by reference */
    WRITTEN_BY_CALLER = 'w',
    USED_BY_KERNEL = 'd',
    KNOWN_AS_DEVICES = 'D', /* the runtime refuses the host's pageable memory */
    COPY_TARGET = 't',
    COPY_SOURCE = 's',
    COPY_KIND = 'k',
    DEVICE_SYMBOL = 'y',
    BLAS_HANDLE = 'b',
    BLAS_SCALAR = 'a', /* on the host, unless the handle's pointer mode has been changed */
    MEMORY_POOL = 'p', /* only an overload has this argument, and then the memory is of whichever kind the pool has */
    GETS_HOST_MEMORY = 'H',
    GETS_DEVICE_MEMORY = 'G',
    GETS_MANAGED_MEMORY = 'M',
    GETS_PINNED_MEMORY = 'P',
    GETS_BLAS_HANDLE = 'B',
    GETS_SYMBOLS_MEMORY = 'S',
    FREED_FROM_HEAP = 'f',
    FREED_FROM_DEVICE = 'F',
    FREED_FROM_PINNED = 'U',
    FREED_BY_RUNTIME = 'X', /* whichever kind of its own memory it is */
    MADE_ACCESSIBLE = 'R',  /* it is made accessible to the device, or is taken to be */
    ASKED_ABOUT = 'q',      /* the function tells which side it is on */
};

struct memory_use {
    enum memory_role role;
    const char *letters; /* an `argument_letter` for each argument */
};

#endif
