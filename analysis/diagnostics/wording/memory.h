/* The words for memory and for the code that leads to it, which findings, fixes and hover share. */
#ifndef XSPACED_ANALYSIS_DIAGNOSTICS_WORDING_MEMORY_H
#define XSPACED_ANALYSIS_DIAGNOSTICS_WORDING_MEMORY_H

#include "analysis/semantics/model/model.h"

/* Returns words such as `host memory` or `managed memory`. */
const char *memory_kind_words(enum memory_kind kind);
/* Returns words such as `host memory from malloc` or `the host's stack`. */
const char *memory_words(const struct model *model, const struct memory *memory);
/* Adds the runtime's prefix, so that `Free` gives `cudaFree` or `hipFree`. */
const char *runtime_name(const struct model *model, const char *name);
/* A library's function as users write it, without the suffix that a macro adds. */
const char *public_name(const struct model *model, const char *name);

/* Returns the text at the place, or NULL if that is nowhere, long, or on several lines. */
const char *short_source(const struct model *model, struct place place);
/* Returns the same text in quotes. */
const char *quoted_source(const struct model *model, struct place place);
/* Whether a variable of the same function, declared with its name at `variable`, can be named at `use`. */
bool is_in_scope(const struct model *model, struct place variable, struct place use);

#endif
