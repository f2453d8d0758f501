/* What xspaced knows of libraries and frameworks, by a declaration's qualified name: with no template arguments and no
 * inline namespaces. A new function is one more name in names.c, or in memory_table.c for what it does with memory.
 * Thread-safe. */
#ifndef XSPACED_ANALYSIS_COMPILERS_LIBRARIES_NAMES_H
#define XSPACED_ANALYSIS_COMPILERS_LIBRARIES_NAMES_H

#include "analysis/compilers/libraries/effect.h"
#include "analysis/compilers/libraries/memory_use.h"
#include "support/array.h"
#include "support/text.h"

enum library_trait {
    /* Functions */
    LIBRARY_ALLOCATION_FUNCTION = 1 << 0, /* the compiler provides it on both sides */
    LIBRARY_HOST_ONLY_BUILTIN = 1 << 1,   /* under nvcc, though the standard library's constexpr functions use it */
    LIBRARY_NEEDS_HOST_LIBM = 1 << 2,     /* the other `long double` builtins become instructions */
    LIBRARY_REFERENCE_CAST = 1 << 3,
    LIBRARY_DEVICE_OVERLOAD = 1 << 4, /* clang has another of this name for the device */
    LIBRARY_ATOMIC = 1 << 5,          /* it reads what it changes */
    LIBRARY_TAKES_DEVICE_POINTER = 1 << 6,
    LIBRARY_ALLOCATES_FOR_BOTH_SIDES = 1 << 7,
    LIBRARY_CONFIGURES_LAUNCH = 1 << 8, /* `<<<>>>` calls it */
    LIBRARY_RUNS_KERNELS = 1 << 9,      /* from host code, which then differs by pass */
    LIBRARY_STANDS_ALONE = 1 << 10,     /* libcu++'s can replace it with no change to any type */
    LIBRARY_HALF_CONVERSION = 1 << 11,
    LIBRARY_IS_EXACT = 1 << 12,
    LIBRARY_ROUNDS_TOWARD_ZERO = 1 << 13,
    LIBRARY_ROUNDS_DOWN = 1 << 14,
    LIBRARY_ROUNDS_UP = 1 << 15,
    /* Variables */
    LIBRARY_BUILTIN_VARIABLE = 1 << 16,
    /* Types */
    LIBRARY_INITIALIZER_LIST = 1 << 17, /* its members have this trait too */
    LIBRARY_NOTHROW_TAG = 1 << 18,
    LIBRARY_RESULT_QUERY = 1 << 19,
    LIBRARY_REFUSES_DEVICE_LAMBDA = 1 << 20,
    LIBRARY_MAY_OWN_RESOURCES = 1 << 21, /* it owns resources, or forbids copies */
    LIBRARY_PLAIN_VALUE = 1 << 22,       /* an exception to LIBRARY_MAY_OWN_RESOURCES */
    LIBRARY_HALF = 1 << 23,
    LIBRARY_BFLOAT16 = 1 << 24,
    LIBRARY_PAIR = 1 << 25, /* a pair of halves or of bfloat16s */
    LIBRARY_HAS_NO_INTRINSICS = 1 << 26,
    LIBRARY_ALIAS = 1 << 27, /* a typedef, whose name a user's declaration may well have too */
    /* Anything */
    LIBRARY_STANDARD = 1 << 28,
    LIBRARY_HAS_MEMORY_ROLE = 1 << 29, /* see `library_memory_use` */
    LIBRARY_SETS_SYMBOL = 1 << 30,     /* a function that writes to a device variable */
};

/* What device code does in place of something of the host's. */
enum remedy {
    REMEDY_NONE,
    REMEDY_STREAM,
    REMEDY_PRINT,
    REMEDY_STOP,
    REMEDY_FILE,
    REMEDY_CONTAINER,
    REMEDY_STRING,
    REMEDY_OWNER,
    REMEDY_CALLABLE,
    REMEDY_RANDOM,
    REMEDY_CLOCK,
    REMEDY_LOCK,
    REMEDY_ALGORITHM,
};

/* A header of libcu++, such as `limits`, and the first major version of the toolkit that may have it. */
struct libcudacxx_header {
    const char *name;
    int since;
};

typedef ARRAY(struct libcudacxx_header) libcudacxx_headers;

/* Returns 0 for a name that is not listed. */
unsigned library_traits(const char *name);
/* Returns a declaration's traits. Outside the system headers, a name in no namespace is the user's own, and has
 * none. */
unsigned library_traits_of_declaration(const char *name, bool in_system_header);
/* Returns the traits of the class that a type's spelling names, or 0 for a pointer. */
unsigned library_traits_of_type(const char *spelling);
/* Lists the libcu++ headers that may have `cuda::` and this name, the best first. They live as long as the process. */
libcudacxx_headers library_counterparts(const char *name);
enum remedy library_remedy(const char *name);
struct effect library_effect(const char *name);
/* The result is zeroed for a name that has no role. */
struct memory_use library_memory_use(const char *name);
/* Does the same with the rows that the setting `deviceMemory` adds, one for each of its names. */
struct memory_use project_memory_use(const string_list *device_memory, const char *name);

/* Strips the prefix of the compiler's builtins, giving `acosl` for `__builtin_acosl`. Returns NULL without that
 * prefix. */
const char *builtin_name(const char *name);
/* Whether the name has one of the prefixes that GCC reserves for its atomic builtins, which nvcc has only for the host.
 */
bool is_atomic_builtin(const char *name);
/* Whether clang has a device overload of a function that the C library declares in this file. */
bool is_overloaded_math_function(const char *name, const char *header_path);

#endif
