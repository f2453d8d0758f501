/* What keeps a lambda from the device: its captures, and nvcc's conditions on extended lambdas. */
#ifndef XSPACED_ANALYSIS_DIAGNOSTICS_WORDING_LAMBDAS_H
#define XSPACED_ANALYSIS_DIAGNOSTICS_WORDING_LAMBDAS_H

#include "analysis/diagnostics/wording/wording.h"

/* Why the capture does not work on the device, in a few words; or NULL. */
const char *capture_problem(const struct model *model, const struct node *lambda, const struct capture *capture);

/* The first part that the host compiler cannot name, or NULL. Extended lambdas have their placeholder. */
const struct unnameable *unnameable_part(const struct program *program, const unnameable_list *parts);
/* The restriction on where it is written, on its form, or on one capture that an extended lambda breaks. */
struct problem placement_restriction(const struct model *model, const struct program *program, const struct node *node);
struct problem form_restriction(const struct node *node);
struct problem capture_restriction(const struct model *model, const struct program *program, const struct node *node,
                                   const struct capture *capture);
/* Whether nvcc would accept it with these specifiers, capturing by value. */
bool could_be_extended_lambda(const struct model *model, const struct node *lambda, enum execution_space space);

#endif
