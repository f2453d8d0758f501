/* What the assembler and the linkers get to see of a file. */
#ifndef XSPACED_ANALYSIS_SEMANTICS_MODEL_SYMBOLS_H
#define XSPACED_ANALYSIS_SEMANTICS_MODEL_SYMBOLS_H

#include "analysis/semantics/model/model.h"

/* Whether the facts are whole and the flags real, so that what the file lacks is known. */
bool knows_whole_unit(const struct model *model);
/* Returns the set of covered device targets that are compiled to machine code, and not only to PTX. */
unsigned assembled_targets(const struct model *model);
bool is_emitted_kernel(const struct model *model, const struct node *kernel);
/* Returns whether the file only declares the function, and neither the compiler nor its libraries provide it. */
bool is_undefined(const struct node *node);
/* Returns whether the function is undefined and the device's linker needs a definition under its name. */
bool needs_device_definition(const struct model *model, const struct node *node);
/* Whether the declaration's head says `inline`, or has a macro that may. */
bool may_be_inline(const struct model *model, struct place head);
/* Returns whether the variable is declared `inline`, directly or through a macro. */
bool is_inline_variable(const struct model *model, const struct variable *variable);
/* Returns whether the callee is host-only, so that device code may not make the call. */
bool is_host_call(struct occurrence call);

#endif
