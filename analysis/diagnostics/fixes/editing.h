/* What the families of fixes share. */
#ifndef XSPACED_ANALYSIS_DIAGNOSTICS_FIXES_EDITING_H
#define XSPACED_ANALYSIS_DIAGNOSTICS_FIXES_EDITING_H

#include "analysis/diagnostics/fixes/chain.h"
#include "analysis/diagnostics/fixes/fixes.h"

/* Each kind of offer has one of these functions. */
void offer_specifiers(const struct model *model, patch_list *patches, const struct node *callee,
                      enum execution_space side);
void offer_device_caller(const struct model *model, patch_list *patches, const struct node *caller,
                         const struct node *callee);
void offer_same_specifiers(const struct model *model, patch_list *patches, struct place name, struct place other_name);
void offer_matching_override(const struct model *model, patch_list *patches, const struct node *override,
                             const struct node *base);
void offer_lambda_annotation(const struct model *model, patch_list *patches, const struct node *lambda);
void offer_copies(const struct model *model, patch_list *patches, const struct node *lambda, const char *title);
void offer_libcudacxx(const struct model *model, patch_list *patches, struct occurrence occurrence);
void offer_double(const struct model *model, patch_list *patches, struct place place);
void offer_intrinsic(const struct model *model, patch_list *patches, struct place place, const char *intrinsic);
void offer_kernel(const struct model *model, patch_list *patches, const struct node *launched);
void offer_constant_memory(const struct model *model, patch_list *patches, struct occurrence read);
void offer_guard(const struct model *model, patch_list *patches, const struct node *caller, struct place callee_name,
                 enum pass pass);
void offer_device_copy(const struct model *model, patch_list *patches, struct place argument, struct place variable);
void offer_wait(const struct model *model, patch_list *patches, const struct order_fault *fault);
void offer_stream(const struct model *model, patch_list *patches, const struct order_fault *fault);

/* Replaces whole tokens of the file that `place` is in, unless the patch has a replacement that starts there. The
 * comments among them stay. */
void replace_text(const struct model *model, struct patch *patch, struct place place, uint32_t begin, uint32_t end,
                  const char *text);
/* Puts a directive after the leading `#include` lines of the place's file, unless it is one of those. */
void add_leading_directive(const struct model *model, struct patch *patch, struct place place, const char *line);
/* Returns false if the patch changes nothing, changes a library or cuts a directive. */
bool is_permitted(const struct model *model, const struct patch *patch);
/* A patch that is not permitted is dropped. */
void add_patch(const struct model *model, patch_list *patches, struct patch patch, const char *title);
/* Returns the innermost arm of an `#if` that holds this offset of the place's file, or NULL. */
const struct branch *branch_around(const struct model *model, struct place place, uint32_t offset);

/* These tell who calls a function, and so which sides it can do without. They are in callers.c. */
bool is_called_from_host(const struct model *model, const struct node *callee);
bool is_called_from_device(const struct model *model, const struct node *callee);
/* Returns whether the function is launched, though it is not a kernel. */
bool is_launched(const struct model *model, const struct node *node);
/* Returns false if each of the function's callers on the host is device code that has lost its specifier. */
bool has_true_host_caller(const struct model *model, const struct node *callee);
/* Returns the error for the first call of an intrinsic in a host function's body, or NULL. clang leaves no use for
 * it. */
const struct parser_error *rejected_library_call(const struct program *program, const struct node *node);
/* Whether its own body, or that of an instantiation, does on the host what only the device can. No correct program
 * calls such a function on the host. */
bool needs_device(const struct model *model, const struct node *node);
/* Returns a flag for each member: whether it needs the device, or calls a member that does. */
const bool *members_that_need_device(const struct model *model, const struct chain *chain);
/* Whether code that the host runs, other than the flagged members, calls one of them from this index on. */
bool host_calls_any(const struct model *model, const struct chain *chain, const bool *is_flagged, size_t from);
/* Says what else changes when the chain gains its new side, as a patch's side effect. Returns NULL if nothing does. */
const char *side_effect_of_chain(const struct model *model, const struct chain *chain);

/* Returns the first `asm` statement of one of these kinds that the pass may compile in a body, or nowhere. */
enum { ASSEMBLY_FOR_CPU = 1, ASSEMBLY_FOR_GPU = 2 };
struct place find_assembly(const struct model *model, struct place body, enum pass pass, unsigned kinds);

/* Returns where the expression that starts here ends: at a semicolon, a directive, or a bracket that it did not
 * open. */
uint32_t expression_end(struct text text, uint32_t at);
/* Extends the place of a `throw` over its operand. One in a macro stays at the macro's name, as its operand does. */
struct place throw_expression(const struct model *model, struct place keyword);

/* Returns the part of a declaration from where its specifiers go to its name. That is nowhere if it comes from a macro,
 * or shares its specifiers with another declarator. */
struct place written_head(const struct model *model, const struct function *function,
                          const struct declaration *declaration);
/* Whether the variable's declaration that starts at `head` has no second declarator, and does not say `inline`. */
bool declares_one_variable(struct text text, struct place head);
/* Whether its text has a body or `= 0`. A sketch skips bodies, so its facts cannot tell. */
bool is_defined_or_pure(const struct model *model, const struct function *function);
bool is_pure_virtual(const struct model *model, const struct function *function);

/* Adds the missing specifiers beside one that `head` has, or else at its start. */
void add_specifiers(const struct model *model, struct patch *patch, struct place head, unsigned missing);
/* Gives the declaration the specifiers that it lacks, or the project's macro. Returns false if it cannot be edited. */
bool annotate_declaration(const struct model *model, struct patch *patch, const struct function *function,
                          const struct declaration *declaration, enum execution_space space);
/* Does the same for all the declarations of a function, or for a lambda. */
bool annotate(const struct model *model, struct patch *patch, const struct node *node, enum execution_space space);
/* From this index on, the members that are flagged move to the device, and the others gain it. False if one
 * cannot be edited, or the host calls one that would move. */
bool move_to_device(const struct model *model, struct patch *patch, const struct chain *chain, const bool *is_moved,
                    size_t from);
/* Makes the members from this index on `__host__ __device__`. False if one of them cannot be edited. */
bool annotate_chain(const struct model *model, struct patch *patch, const struct chain *chain, size_t from);
/* Returns the patch's macro, or else the specifiers of the space. */
const char *written_specifiers(const struct patch *patch, enum execution_space space);
/* Puts `__global__` in place of the specifiers. Returns false unless the function is `void` and not inline. */
bool make_kernel(const struct model *model, struct patch *patch, struct place head);
/* Gives the lambda the specifiers that it lacks, and the captures that those call for. */
bool annotate_lambda(const struct model *model, struct patch *patch, const struct node *lambda,
                     enum execution_space space);

#endif
