/* What a library's function does to launches, streams and threads. */
#ifndef XSPACED_ANALYSIS_COMPILERS_LIBRARIES_EFFECT_H
#define XSPACED_ANALYSIS_COMPILERS_LIBRARIES_EFFECT_H

enum effect_kind {
    EFFECT_UNKNOWN,
    EFFECT_NONE, /* it waits for nothing */

    /* These compute a value, on either side. */
    EFFECT_MINIMUM,
    EFFECT_MAXIMUM,
    EFFECT_PRODUCT,
    EFFECT_CEILING,
    EFFECT_MAKES_DIMENSIONS,

    /* These are for the device. The first four take an axis, and are in the order of `enum coordinate`. */
    EFFECT_THREAD_INDEX,
    EFFECT_BLOCK_INDEX,
    EFFECT_BLOCK_SIZE,
    EFFECT_GRID_SIZE,
    EFFECT_BARRIER,
    EFFECT_WARP_CALL,
    EFFECT_BALLOT, /* with a bit for each lane of a wavefront */

    /* These are for the host. */
    EFFECT_LAUNCHES,
    EFFECT_LAUNCHES_AS_CONFIGURED,
    EFFECT_SETS_KERNEL_ATTRIBUTE,
    EFFECT_CREATES_STREAM,
    EFFECT_CREATES_EVENT,
    EFFECT_RECORDS_EVENT,
    EFFECT_JOINS_STREAMS,
    EFFECT_WAITS, /* for its stream or its event, or else for the device */
    EFFECT_POLLS, /* a program goes on only when it has succeeded, so it is as good as a wait */
    EFFECT_COPIES_AND_WAITS,
    EFFECT_QUEUES_COPY,
    EFFECT_PINS,
    EFFECT_MAPS, /* its target gets the device's pointer to its source */
    EFFECT_BEGINS_CAPTURE,
    EFFECT_ENDS_CAPTURE,
    EFFECT_CHANGES_GRAPH,
    EFFECT_LAUNCHES_GRAPH,
};

/* What one argument is. An optional argument at the end may be missing. */
enum effect_letter {
    IS_STREAM = 's',
    IS_EVENT = 'e',
    IS_FLAGS = 'f',
    IS_TARGET = 'w',
    IS_SOURCE = 'r',
    IS_BYTE_COUNT = 'n',
    IS_KERNEL = 'k',
    IS_GRID = 'g',
    IS_BLOCK = 'b',
    IS_ARGUMENT_ARRAY = 'a',
    IS_CONFIGURATION = 'c',
    IS_DIRECTION = 'd',
    IS_MASK = 'm',
    IS_WIDTH = 'x',
};

struct effect {
    enum effect_kind kind;
    const char *letters; /* an `effect_letter` or a `.` for each argument; may be NULL */
};

#endif
