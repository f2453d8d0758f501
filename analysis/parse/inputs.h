/* The files that a precompiled header was built from, to tell by content whether it still holds. */
#ifndef XSPACED_ANALYSIS_PARSE_INPUTS_H
#define XSPACED_ANALYSIS_PARSE_INPUTS_H

#include "analysis/facts/facts.h"
#include "analysis/toolchain/build.h"
#include "support/text.h"

#include <time.h>

/* One for each of the layer's files, in the same order. */
struct input {
    uint64_t content; /* a hash */
    uint64_t status;  /* its fingerprint, which saves reading a file that has not been touched */
};

struct inputs_summary {
    bool tests_pass;  /* some file outside the toolkit can tell the device pass from the host's */
    bool is_outdated; /* some file was written after the parse began */
};

/* The array is in the arena. */
struct input *inputs_record(struct arena *arena, const struct facts *layer, const struct build *build,
                            struct timespec parse_began, struct inputs_summary *summary);
/* Updates `status` where only that has changed. */
bool inputs_are_current(const struct facts *layer, struct input *inputs);

/* A hash of the files in the project's include folders that answer to a name which the layer includes; 0 if
 * there are none. `directory` is one more such folder, or NULL. */
uint64_t inputs_shadowing(const struct facts *layer, const struct build *build, const char *directory);

#endif
