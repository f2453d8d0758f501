/* The parts of the interpreter that know libraries and frameworks. */
#ifndef XSPACED_ANALYSIS_SEMANTICS_MEMORY_LIBRARY_H
#define XSPACED_ANALYSIS_SEMANTICS_MEMORY_LIBRARY_H

#include "analysis/semantics/memory/interpreter.h"

/* launch_calls.c */

enum { MOST_ARRAY_ARGUMENTS = 32 };

/* `array` is the call's argument that has the address of each of the kernel's. */
void launch_with_array(struct frame *frame, const struct call *call, struct pointer kernel,
                       const struct operation *array);
/* The call's arguments from `first` on are the kernel's. */
void launch_with_list(struct frame *frame, const struct call *call, struct pointer kernel,
                      const struct operation *first);

#endif
