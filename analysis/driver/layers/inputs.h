/* The files that a precompiled header was built from, to tell by content whether it still holds. */
#ifndef XSPACED_ANALYSIS_DRIVER_LAYERS_INPUTS_H
#define XSPACED_ANALYSIS_DRIVER_LAYERS_INPUTS_H

#include "analysis/frontend/extract/unit.h"

#include <time.h>

/* A layer has one of these for each of its files, in the same order. */
struct input {
    uint64_t content; /* a hash */
    uint64_t status;  /* its fingerprint, which saves reading a file that has not been touched */
    /* This is the modification time of a file with `#pragma once`, and 0 for any other. A precompiled header knows such
     * a file by its time, and libclang ignores -fno-pch-timestamp. So with another time, it would be included again. */
    int64_t once_modified;
};

struct inputs_summary {
    bool has_arch_conditional; /* some file outside the toolkit can tell the device pass from the host's */
    bool is_outdated;          /* some file was written after the parse began */
};

/* Returns an array in the arena, and gives the layer's files their `queries`. */
struct input *inputs_record(struct arena *arena, struct facts *layer, const struct unit *unit,
                            struct timespec parse_began, struct inputs_summary *summary);
/* Updates an input's `status` where only that has changed. */
bool inputs_are_current(const struct facts *layer, struct input *inputs);

/* Gives the `shadowing_hash` of the headers that the layer includes or asks about. `directory` is one more folder that
 * was searched, or NULL. */
uint64_t inputs_shadowing(const struct facts *layer, const struct build *build, bool sees_project,
                          const char *directory);
/* Says whether one of the project's include folders has a header that the layer includes or asks about. */
bool inputs_meet_project(const struct facts *layer, const struct build *build);

#endif
