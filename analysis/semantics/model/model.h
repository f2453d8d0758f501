/* One file as the rules, the fixes and hover see it: the programs of its two sides, and its text. The other headers of
 * this folder answer questions about it. No answer depends on what has been asked, or found, before. */
#ifndef XSPACED_ANALYSIS_SEMANTICS_MODEL_MODEL_H
#define XSPACED_ANALYSIS_SEMANTICS_MODEL_MODEL_H

#include "analysis/report/report.h"
#include "analysis/semantics/dialects/behaviour.h"
#include "analysis/semantics/macros/conditions.h"
#include "analysis/semantics/memory/memory.h"
#include "analysis/sources/sources.h"

/* A line of the subject that the first guess at the flags did not fit. */
struct flag_need {
    const char *flag; /* NULL if there is none */
    const char *line; /* its text, by which it is known after edits */
};

struct model {
    struct arena *arena; /* holds the model, and every string that a question returns */
    const struct analysis_request *request;
    const struct build *build;
    const struct dialect *dialect;
    const struct behaviour *behaviour;
    target_list targets;
    unsigned covered; /* the set of them that it stands for: at least those that were parsed */
    struct macros *macros;
    struct sources *sources;
    struct ownership *ownership;
    fact_key subject;
    const struct program *host, *device; /* one and the same where the passes cannot differ */
    struct memory_map memory;

    /* Set by `survey_damage`. */
    const struct parser_error *parse_error; /* the most telling of the ordinary C++ errors; or NULL */
    uint32_t parse_error_count;             /* of the pass that has more */
    struct map lacks;                       /* see availability.h */
    struct place misread; /* the part of the subject that a missing brace puts into the wrong scope; may be empty */

    /* Set by the caller, if it knows. */
    string_list header_folders; /* the project's that have the header which `parse_error` says is missing */
    struct flag_need need;
};

/* From the macros' arena, sources, build and facts, which are empty on a side that is no target. It borrows them. */
struct model *model_new(struct macros *macros, struct ownership *ownership);

static inline const struct program *program_of(const struct model *model, enum pass pass) {
    return pass == PASS_HOST ? model->host : model->device;
}
static inline struct viewpoint viewpoint_on(const struct model *model, enum pass pass) {
    return viewpoint_of(program_of(model, pass)->target);
}
/* So the facts have gaps. */
static inline bool has_parse_errors(const struct model *model) { return model->parse_error != NULL; }

/* NULL for nowhere. */
const struct source_file *file_of(const struct model *model, struct place place);
const char *path_of(const struct model *model, struct place place);
struct text text_at(const struct model *model, struct place place);
/* The place as a span of the report, which gains its file if that is new. Nowhere gives an empty span. */
struct span span_of(const struct model *model, struct report *report, struct place place);
static inline struct span non_system_span_of(const struct model *model, struct report *report, struct place place) {
    return is_non_system(place) ? span_of(model, report, place) : (struct span){0};
}
/* From 1. */
unsigned line_of(const struct model *model, struct place place);
/* The user may change it: it is in no system header and no library. */
bool is_users(const struct model *model, struct place place);
/* All such files, with their directives. */
const scanned_files *users_files(const struct model *model);
/* The innermost function whose text holds the place, if possible an instantiation that something reaches; or NULL. */
const struct node *node_around(const struct program *program, struct place place);

#endif
