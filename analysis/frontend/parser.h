/* One run of libclang, from text to facts. Nothing of libclang outlives the call. Thread-safe. */
#ifndef XSPACED_ANALYSIS_FRONTEND_PARSER_H
#define XSPACED_ANALYSIS_FRONTEND_PARSER_H

#include "analysis/frontend/extract/unit.h"

/* Returns the facts as a layer on `below`, which the caller frees, or NULL if libclang gave up or could not write. */
struct facts *unit_parse(const struct unit *unit);

/* Returns whether the errors that a precompiled header adds can be stored with it. If not, nothing was written. */
bool can_be_precompiled(const struct unit *unit, const struct facts *facts);
bool error_can_be_precompiled(const struct facts *facts, const struct parser_error *error);
/* Whether the unit pops a macro that a layer under it may have pushed, since no layer keeps that stack. */
bool may_lack_pushed_macro(const struct facts *facts);

/* Sets libclang up for the process. Call it before any thread parses. */
void parser_initialize(void);
const char *parser_version(struct arena *arena);
/* A hash of the variables of the environment that libclang reads by itself. */
uint64_t parser_environment(void);

#endif
