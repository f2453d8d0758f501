/* The parts of the interpreter that know libraries and frameworks. */
#ifndef XSPACED_ANALYSIS_SEMANTICS_MEMORY_LIBRARY_H
#define XSPACED_ANALYSIS_SEMANTICS_MEMORY_LIBRARY_H

#include "analysis/semantics/memory/interpreter.h"

/* frameworks.c */

/* These interpret OP_SIDE, OP_PLACED and OP_DEVICE_TYPE, and return the value. */
struct pointer memory_on_side(struct frame *frame, const struct operation *operation);
struct pointer place_tensor(struct frame *frame, const struct operation *operation);
struct pointer test_tensor(struct frame *frame, const struct operation *test);
/* Learns the sides of the tensors that the condition tests, and ends the path if they cannot be so. */
void assume_condition(struct frame *frame, value_id condition, bool holds);
/* Whether the program may have a framework take its memory from a pool that serves both sides. */
bool may_share_pools(const struct program *host);

/* integers.c */

/* The integer variable at the pointer is about to get an address. */
void follow_as_address(struct pointer variable);
/* Interprets an operation on numbers, and returns the address that its value holds, if that is known. */
struct pointer follow_integer(struct frame *frame, const struct operation *operation);

/* launch_calls.c */

enum { MOST_ARRAY_ARGUMENTS = 32 };

/* `array` is the call's argument that has the address of each of the kernel's. */
void launch_with_array(struct frame *frame, const struct call *call, struct pointer kernel,
                       const struct operation *array);
/* The call's arguments from `first` on are the kernel's. */
void launch_with_list(struct frame *frame, const struct call *call, struct pointer kernel,
                      const struct operation *first);

#endif
