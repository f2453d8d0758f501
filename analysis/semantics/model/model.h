/* One file as the rules, the fixes and hover see it: the programs of its two sides, and its text. The other headers of
 * this folder answer questions about it. No answer depends on what has been asked, or found, before. */
#ifndef XSPACED_ANALYSIS_SEMANTICS_MODEL_MODEL_H
#define XSPACED_ANALYSIS_SEMANTICS_MODEL_MODEL_H

#include "analysis/report/report.h"
#include "analysis/semantics/dialects/behaviour.h"
#include "analysis/semantics/execution/execution.h"
#include "analysis/semantics/macros/conditions.h"
#include "analysis/semantics/memory/memory.h"
#include "analysis/sources/includes/header_origin.h"
#include "analysis/sources/sources.h"

/* A line of the subject file that needed a flag which the first guess lacked. */
struct flag_need {
    const char *flag; /* NULL if there is none */
    const char *line; /* its text, by which it is known after edits */
};

/* `chain_of` keeps its answers here, since each costs a walk. */
struct chain_cache {
    struct map by_function;
    size_t functions_searched;
};

struct model {
    struct arena *arena; /* holds the model, and every string that a question returns */
    const struct analysis_request *request;
    const struct build *build;
    const struct dialect *dialect;
    const struct behaviour *behaviour;
    target_list targets;
    unsigned covered; /* the set of targets that this model stands for, parsed or alike */
    struct macros *macros;
    struct sources *sources;
    struct ownership *ownership;
    fact_key subject;
    const struct program *host, *device; /* one and the same where the passes cannot differ */
    struct memory_map memory;
    struct chain_cache *chains;
    struct execution execution;

    /* Set by `survey_damage`. */
    const struct parser_error *parse_error; /* the most telling of the ordinary C++ errors; or NULL */
    uint32_t parse_error_count;             /* in whichever pass has more */
    struct map lacks;                       /* see availability.h */
    struct place misread; /* the part of the subject that a missing brace puts into the wrong scope; may be empty */

    /* Set by the caller, if it knows. */
    struct header_origin header_origin; /* of the header that `parse_error` misses */
    string_list *sought_macros;         /* gets the names that the build scripts were searched for */
    struct flag_need need;
};

/* Makes a model that borrows the macros' arena, sources, build and facts. A pass that is not run has empty facts. */
struct model *model_new(struct macros *macros, struct ownership *ownership);

static inline const struct program *program_of(const struct model *model, enum pass pass) {
    return pass == PASS_HOST ? model->host : model->device;
}
static inline struct viewpoint viewpoint_on(const struct model *model, enum pass pass) {
    return viewpoint_of(program_of(model, pass)->target);
}
/* After a parse error, the facts have gaps. */
static inline bool has_parse_errors(const struct model *model) { return model->parse_error != NULL; }

/* Returns NULL if the place is nowhere. */
const struct source_file *file_of(const struct model *model, struct place place);
/* Whether the build's own command for this file is known, and with it the program that the file is linked into. */
bool knows_program(const struct model *model);
const char *path_of(const struct model *model, struct place place);
struct text text_at(const struct model *model, struct place place);
/* Converts the place to a span, and adds its file to the report if that is new. Nowhere gives an empty span. */
struct span span_of(const struct model *model, struct report *report, struct place place);
static inline struct span non_system_span_of(const struct model *model, struct report *report, struct place place) {
    return is_non_system(place) ? span_of(model, report, place) : (struct span){0};
}
/* Lines count from 1. */
unsigned line_of(const struct model *model, struct place place);
/* Returns whether the user may change the place, which is so unless it is in a system header or a library. */
bool is_users(const struct model *model, struct place place);
/* Returns all the files that the user may change, with their directives. */
const scanned_files *users_files(const struct model *model);

#endif
