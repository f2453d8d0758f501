/* Where the address of each variable and function that a body names goes, within that body. */
#ifndef XSPACED_ANALYSIS_IR_ADDRESS_FLOW_H
#define XSPACED_ANALYSIS_IR_ADDRESS_FLOW_H

#include "analysis/ir/function.h"

/* Fills in the `reference_facts` of the function's uses that depend on it, and its `unread_parameters`. */
void trace_addresses(struct arena *scratch, struct function *function, const struct body *body);

#endif
