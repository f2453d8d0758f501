/* What a library's function or class has to do with the side that memory is on. */
#ifndef XSPACED_ANALYSIS_COMPILERS_LIBRARIES_MEMORY_USE_H
#define XSPACED_ANALYSIS_COMPILERS_LIBRARIES_MEMORY_USE_H

#include <stdbool.h>
#include <string.h>

enum memory_role {
    ROLE_NONE,

    /* These roles are for functions that have `letters`. */
    ROLE_BY_LETTERS,
    ROLE_BY_POINTERS, /* its letters are only for the arguments that are pointers, so many signatures share them */
    ROLE_ALLOCATES,   /* it also returns memory of the calling side */
    ROLE_COPIES,      /* it also copies bytes to the first argument that has a letter, from the second */

    /* Other functions */
    ROLE_SWAPS,
    ROLE_EXCHANGES,
    ROLE_ALGORITHM,      /* it goes over its iterators, on the side that a policy names or else on the caller's */
    ROLE_GIVES_ELEMENTS, /* it returns the elements of its first argument */
    ROLE_MAKES_OBJECT,   /* on the heap, behind a smart pointer */
    ROLE_MAKES_TUPLE,    /* from its arguments */
    ROLE_GIVES_PART,     /* of a tuple, which its first template argument names */
    ROLE_APPLIES,        /* it calls its first argument with the parts of a tuple */
    ROLE_OPAQUE,         /* its body would mislead, so it counts as unknown code */
    ROLE_SHARES_POOLS,   /* a program that calls it may have its framework allocate for both sides */

    /* These are for the functions of tensors. Their source is the object, or else the first argument. */
    ROLE_SHARES_TENSOR, /* the result has the memory of its source */
    ROLE_PLACES_TENSOR, /* the result is on the row's side, or on the one that an argument names, or on the source's */
    ROLE_MAKES_TENSOR,  /* there is no source, and the result is on the side that an argument names, or on the row's */
    ROLE_SETS_DEVICE,   /* of options, which stay pinned if they were */
    ROLE_DESCRIBES_TENSOR, /* a test of the result is a test of the source */
    ROLE_TESTS_TENSOR,   /* it tells whether the source is on the row's side, or without one gives the device's type */
    ROLE_FORGETS_TENSOR, /* after it, each tensor that it is given may be anywhere */

    /* Classes */
    ROLE_TUPLE,
    ROLE_OPTIONAL,
    ROLE_HOST_CONTAINER,   /* if it has the usual allocator */
    ROLE_DEVICE_CONTAINER, /* if it has the usual allocator */
    ROLE_USUAL_ALLOCATOR,
    ROLE_INLINE_CONTAINER,
    ROLE_WRAPPED_POINTER,
    ROLE_VIEW, /* a container whose type names one of the next three */
    ROLE_HOST_SPACE,
    ROLE_DEVICE_SPACE,
    ROLE_SHARED_SPACE,
    ROLE_TENSOR,
    ROLE_TENSOR_OPTIONS, /* or anything else that says where to put a tensor */
    ROLE_DEVICE_TYPE,

    /* A function that returns device memory, a container or an allocator of it, or a variable that points to it. */
    ROLE_DEVICE_MEMORY,
};

/* Where a framework puts memory. */
enum memory_side {
    SIDE_UNKNOWN,
    SIDE_UNNAMED, /* options that name no device */
    SIDE_HOST,
    SIDE_DEVICE,
    SIDE_PINNED,
    SIDE_DEVICE_BY_DEFAULT, /* a run may choose another */
    SIDE_DEVICE_BY_SETTING,
};

/* These are values of `c10::DeviceType`. */
enum device_type { DEVICE_TYPE_CPU = 0, DEVICE_TYPE_CUDA = 1, DEVICE_TYPE_HIP = 6 };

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
    POINTERS_USED_BY_KERNEL = 'e', /* the kernel uses an array of pointers, and what they point to */
    SCRATCH_OR_QUERY = 'z',        /* a kernel uses it; if it is null, the call only tells how much it needs */
    HANDLE = 'b',                  /* it has a pointer mode: the side of the arguments with the next three letters */
    SCALAR_BY_MODE = 'a',
    SUM_BY_MODE = 'c', /* in the host's mode it is copied out, and so may be on either side */
    OUTPUT_BY_MODE = 'g',
    POINTER_MODE = 'm', /* the handle's new one */
    KERNEL = 'K',
    LOADED_KERNEL = 'L',  /* most often from a module, whose code cannot be seen */
    ARGUMENT_ARRAY = 'A', /* it has the address of each of the kernel's arguments */
    KERNEL_ARGUMENT = 'x',
    MEMORY_POOL = 'p', /* only an overload has this argument, and then the memory is of whichever kind the pool has */
    GETS_HOST_MEMORY = 'H',
    GETS_DEVICE_MEMORY = 'G',
    GETS_MANAGED_MEMORY = 'M',
    GETS_PINNED_MEMORY = 'P',
    GETS_HANDLE_FOR_HOST = 'B', /* a handle whose pointer mode is the host's */
    GETS_HANDLE_FOR_DEVICE = 'C',
    GETS_KERNEL = 'N', /* the driver's handle of the next argument */
    GETS_SYMBOLS_MEMORY = 'S',
    FREED_FROM_HEAP = 'f',
    FREED_FROM_DEVICE = 'F',
    FREED_FROM_PINNED = 'U',
    FREED_BY_RUNTIME = 'X', /* whichever kind of its own memory it is */
    MADE_ACCESSIBLE = 'R',  /* it is made accessible to the device, or is taken to be */
    ASKED_ABOUT = 'q',      /* the function tells which side it is on */
    AND_THE_REST = '*',     /* the letter before this one is for all further arguments too */
};

/* Where a function in no namespace may stand, and still be the library's and not the user's own. */
enum library_home { IN_SYSTEM_HEADER, DECLARED_ANYWHERE, DEFINED_ANYWHERE };

/* These are the values of cudaMemcpyKind and hipMemcpyKind. */
enum { HOST_TO_DEVICE = 1, DEVICE_TO_HOST = 2, DEVICE_TO_DEVICE = 3 };

struct memory_use {
    enum memory_role role;
    const char *letters; /* an `argument_letter` for each argument */
    enum memory_side side;
    enum library_home home;
};

/* Whether the function allocates, frees or uses memory of the device's, or launches a kernel. */
static inline bool involves_device(struct memory_use use) { return use.letters && strpbrk(use.letters, "dDkyGFXKL"); }

#endif
