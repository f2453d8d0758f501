/* What the families of fixes share. */
#ifndef XSPACED_ANALYSIS_FIXES_EDITING_H
#define XSPACED_ANALYSIS_FIXES_EDITING_H

#include "analysis/fixes/fixes.h"

/* One for each kind of offer. */
void offer_specifiers(const struct model *model, patch_list *patches, const struct node *callee,
                      enum execution_space side);
void offer_lambda_annotation(const struct model *model, patch_list *patches, const struct node *lambda);
void offer_copies(const struct model *model, patch_list *patches, const struct node *lambda, const char *title);
void offer_libcudacxx(const struct model *model, patch_list *patches, struct occurrence occurrence);
void offer_double(const struct model *model, patch_list *patches, struct place place);
void offer_intrinsic(const struct model *model, patch_list *patches, struct place cast, const char *intrinsic);
void offer_kernel(const struct model *model, patch_list *patches, const struct node *launched);
void offer_constant_memory(const struct model *model, patch_list *patches, struct occurrence read);
void offer_guard(const struct model *model, patch_list *patches, struct occurrence call, enum pass side);
void offer_device_copy(const struct model *model, patch_list *patches, struct place argument, struct place variable);

/* Replaces bytes of the file that `place` is in, unless the patch has a replacement that starts there. */
void replace_text(const struct model *model, struct patch *patch, struct place place, uint32_t begin, uint32_t end,
                  const char *text);
/* A patch that changes nothing, or changes a library, is dropped. */
void add_patch(const struct model *model, patch_list *patches, struct patch patch, const char *title);

/* The user's functions that must gain a side for one function or lambda to run there. chain.c */
struct chain {
    enum execution_space side;
    ARRAY(const struct node *) members; /* the one asked for comes first, unless it is defaulted */
    const char *obstacle;               /* in words, if a search has failed at something that no specifier can mend */
};

/* False if something that it reaches cannot be made to run on that side. */
bool find_chain(const struct model *model, const struct node *first, enum execution_space side, struct chain *chain);
bool is_called_from_host(const struct model *model, const struct node *callee);

/* Adds them beside the one that `head` has, or else at its start. specifiers.c */
void add_specifiers(const struct model *model, struct patch *patch, struct place head, unsigned missing);
/* Makes the members from this index on `__host__ __device__`. False if one of them cannot be edited. */
bool annotate_chain(const struct model *model, struct patch *patch, const struct chain *chain, size_t from);
/* The patch's macro, or else the specifiers. */
const char *written_specifiers(const struct patch *patch, enum execution_space space);
/* ` and 2 more functions`, or nothing. */
const char *rest_of_chain(const struct model *model, const struct chain *chain);
/* Gives it those of the specifiers that it lacks, and the captures that they call for. lambdas.c */
bool annotate_lambda(const struct model *model, struct patch *patch, const struct node *lambda,
                     enum execution_space space);

#endif
