/* What the assembler and the linkers get to see of a file. */
#ifndef XSPACED_ANALYSIS_SEMANTICS_MODEL_SYMBOLS_H
#define XSPACED_ANALYSIS_SEMANTICS_MODEL_SYMBOLS_H

#include "analysis/semantics/model/model.h"

/* Whether the facts are whole and the flags real, so that what the file lacks is known. */
bool knows_whole_unit(const struct model *model);
/* Those of the covered device targets that go on to machine code. */
unsigned assembled_targets(const struct model *model);
bool is_emitted_kernel(const struct model *model, const struct node *kernel);
/* A function that the file only declares, and that neither the compiler nor its libraries provide. */
bool is_undefined(const struct node *node);
/* The same, unless the device's linker can do without a definition under that name. */
bool needs_device_definition(const struct model *model, const struct node *node);
/* Whether the declaration's head says `inline`, or has a macro that may. */
bool may_be_inline(const struct model *model, struct place head);
/* Whether it says so, itself or through a macro. */
bool is_inline_variable(const struct model *model, const struct variable *variable);
/* A call of a host-only function, which device code may not make. */
bool is_host_call(struct occurrence call);

#endif
