/* What keeps a lambda from the device: its captures, and nvcc's conditions on extended lambdas. */
#ifndef XSPACED_ANALYSIS_DIAGNOSTICS_WORDING_LAMBDAS_H
#define XSPACED_ANALYSIS_DIAGNOSTICS_WORDING_LAMBDAS_H

#include "analysis/diagnostics/wording/wording.h"

/* Says in a few words why the capture does not work on the device, or returns NULL. */
const char *capture_problem(const struct model *model, const struct node *lambda, const struct capture *capture);

/* The first part that the host compiler cannot name, or NULL. Extended lambdas have their placeholder. */
const struct unnameable *unnameable_part(const struct program *program, const unnameable_list *parts);
/* Each returns the restriction that an extended lambda breaks: by where it is written, by its form, or by a capture. */
struct problem placement_restriction(const struct model *model, const struct program *program, const struct node *node);
struct problem form_restriction(const struct model *model, const struct program *program, const struct node *node);
struct problem capture_restriction(const struct model *model, const struct program *program, const struct node *node,
                                   const struct capture *capture);
/* Whether nvcc would accept it with these specifiers, capturing by value. */
bool could_be_extended_lambda(const struct model *model, const struct node *lambda, enum execution_space space);

#endif
