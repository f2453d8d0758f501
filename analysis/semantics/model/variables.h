/* Where variables live, and what their initializers do. */
#ifndef XSPACED_ANALYSIS_SEMANTICS_MODEL_VARIABLES_H
#define XSPACED_ANALYSIS_SEMANTICS_MODEL_VARIABLES_H

#include "analysis/semantics/model/model.h"

/* What an initializer does, as bits. */
enum { SETS_CONSTANTS = 1, LEAVES_UNSET = 2, RUNS_CODE = 4 };

/* Returns the variable's specifier, such as `__constant__`, or NULL for a host variable. */
const char *memory_specifier(const struct variable *variable);
/* Gives the same for a set of specifiers. */
const char *memory_space_name(unsigned specifiers);
unsigned initialization_of(const struct program *program, const struct variable *variable);
/* Names the member whose construction or destruction runs code, as `outer.inner`. Returns NULL if no member does. */
const char *member_that_runs_code(const struct model *model, const struct variable *variable);
/* Returns whether the variable gets its value without any code being run. */
bool has_constant_initializer(const struct program *program, const struct variable *variable);
/* Returns the variable in device memory that the node initialises, or NULL. */
const struct variable *device_variable_of(const struct program *program, const struct node *initializer);
/* Returns whether clang has rejected the variable's memory space, and so takes it for a host variable. */
bool is_misdeclared(const struct program *program, const struct variable *variable);
/* Returns the host variable that a constant pointer is initialised to point at, or NULL. */
const struct variable *host_pointee(const struct program *program, const struct variable *pointer);
/* Returns whether this use needs the host variable's storage, which device code cannot reach. */
bool needs_host_memory(const struct model *model, struct occurrence occurrence, const struct variable *variable);
/* Whether nvcc puts the referent in the place of this host reference, and device code can use that. */
bool is_folded_reference(const struct model *model, struct occurrence occurrence, const struct variable *variable);
/* Returns the first place where host code that runs names the variable, or nowhere. */
struct place host_use_of(const struct model *model, const struct variable *variable);

#endif
