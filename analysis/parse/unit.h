/* One run of libclang, from text to facts. Nothing of libclang outlives the call. Thread-safe. */
#ifndef XSPACED_ANALYSIS_PARSE_UNIT_H
#define XSPACED_ANALYSIS_PARSE_UNIT_H

#include "analysis/facts/facts.h"
#include "analysis/input/request.h"

enum unit_mode {
    UNIT_FULL,
    UNIT_WITHOUT_INSTANTIATION, /* function templates keep their declarations, and get no bodies */
    UNIT_PRECOMPILE,
};

struct unit {
    const struct analysis_request *request; /* for its unsaved files, which precompiling leaves out */
    const struct build *build;
    enum pass pass;
    enum unit_mode mode;
    const char *path;
    struct text text;
    struct unsaved_file overlay; /* a header with other text than the request gives it; or no path */
    string_list arguments;
    const char *precompiled_path; /* to start from, or NULL */
    const struct facts *below;    /* that header's facts */
    const char *output_path;      /* when precompiling */
    closure_questions
        earlier_questions; /* of an earlier text of the file, to guess from; only their numbers are read */
};

/* A layer on `below`, which the caller frees. NULL if libclang gave up, or could not write the output. */
struct facts *unit_parse(const struct unit *unit);

/* Sets libclang up for the process. Call it before any thread parses. */
void parser_initialize(void);
const char *parser_version(struct arena *arena);

#endif
