/* cmocka with what it needs before it, and a few helpers for any suite. */
#ifndef XSPACED_TESTS_HARNESS_TESTING_H
#define XSPACED_TESTS_HARNESS_TESTING_H

#include "support/text.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* A string literal, NULs and all. */
#define TEXT(literal) ((struct text){(literal), sizeof(literal) - 1})

static inline struct text text_of(const char *string) { return (struct text){string, strlen(string)}; }

/* The same numbers for a seed on every machine. */
static inline size_t random_below(uint64_t *seed, size_t bound) {
    *seed = *seed * 6364136223846793005u + 1442695040888963407u;
    return (size_t)(*seed >> 33) % bound;
}

#define assert_contains(string, part)                                                                                  \
    do {                                                                                                               \
        const char *string_ = (string), *part_ = (part);                                                               \
        if (!string_ || !contains(string_, part_)) fail_msg("'%s' is not in '%s'", part_, string_ ? string_ : "");     \
    } while (0)

#endif
