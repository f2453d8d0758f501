/* The message for memory that is used from the wrong side, whole and in its parts. */
#ifndef XSPACED_ANALYSIS_DIAGNOSTICS_WORDING_FAULTS_H
#define XSPACED_ANALYSIS_DIAGNOSTICS_WORDING_FAULTS_H

#include "analysis/semantics/model/model.h"

const char *fault_message(const struct model *model, const struct memory_fault *fault);
/* Returns the start of the message, such as `'cells' points to`. The words for the memory follow it. */
const char *fault_subject(const struct model *model, const struct memory_fault *fault);
/* Returns the end of the message, such as `kernel 'clear' writes to it on the device`. */
const char *fault_ending(const struct model *model, const struct memory_fault *fault);
const char *fault_advice(const struct model *model, const struct memory_fault *fault);
/* The way out for an object of that type whose virtual table is the host's. The type may be NULL. */
const char *virtual_table_advice(const struct model *model, const struct type_facts *type);
/* For a lambda that captures a pointer into an object which its function is given by reference. */
#define CAPTURE_ADVICE "capture the object itself, by value"
/* Returns the note for the place of one store, where all those to the member or variable agree. */
const char *stores_note(struct arena *arena, const char *name);

#endif
