/* What the files of nvcc's dialect share. */
#ifndef XSPACED_ANALYSIS_SEMANTICS_DIALECTS_NVCC_H
#define XSPACED_ANALYSIS_SEMANTICS_DIALECTS_NVCC_H

#include "analysis/semantics/dialects/behaviour.h"

void nvcc_infer_spaces(struct arena *arena, struct program *program);

/* Whether the front end is sure to replace the call by its value, so that it needs no code of the callee. */
bool nvcc_folds_call(const struct program *program, const struct use *call, const struct node *callee);

enum severity nvcc_severity_of(const struct program *program, enum warning warning, struct place place);
/* Returns whether `#pragma nv_exec_check_disable` stands before the function. */
bool nvcc_is_exempt(const struct program *program, const struct node *node);

#endif
