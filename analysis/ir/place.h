/* Where things are, and the keys by which entities name each other. */
#ifndef XSPACED_ANALYSIS_IR_PLACE_H
#define XSPACED_ANALYSIS_IR_PLACE_H

#include <stdbool.h>
#include <stdint.h>

typedef uint64_t fact_key; /* 0 is nothing */

/* Keys that no file has. */
enum {
    PREAMBLE_FILE = 1, /* the text that a precompiled header was built from */
    OWN_TEXT,
};
/* This is clang's own limit. */
enum { DEEPEST_INCLUDE = 200 };

/* Bytes of a file. Text from a macro's body is at the macro's name. */
struct place {
    fact_key file; /* 0 is nowhere */
    uint32_t begin, end;
    bool in_system_header; /* the toolkit, the standard library, or what -isystem finds: these get fewer facts */
};

/* A place that a function's summary names. Inside the function's own text it counts from the start of that, so that an
 * edit elsewhere leaves it as it is. See `place_in`. */
struct relative_place {
    fact_key file; /* OWN_TEXT, or else it is a plain place, such as a default argument's */
    uint32_t begin, end;
    bool in_system_header;
};

static inline bool is_non_system(struct place place) { return place.file && !place.in_system_header; }
static inline bool same_start(struct place a, struct place b) { return a.file == b.file && a.begin == b.begin; }
static inline struct place first_byte_of(struct place place) {
    return (struct place){place.file, place.begin, place.begin + 1, place.in_system_header};
}
static inline bool place_contains(struct place outer, struct place inner) {
    return outer.file && outer.file == inner.file && outer.begin <= inner.begin && inner.begin < outer.end;
}

#endif
