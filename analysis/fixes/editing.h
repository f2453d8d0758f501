/* What the families of fixes share. */
#ifndef XSPACED_ANALYSIS_FIXES_EDITING_H
#define XSPACED_ANALYSIS_FIXES_EDITING_H

#include "analysis/fixes/fixes.h"

bool wants_fixes(const struct check *check, const struct finding *finding);
/* Replaces bytes of the file that `place` is in, unless the fix has an edit that starts there. */
void add_edit(struct check *check, struct fix *fix, struct place place, uint32_t begin, uint32_t end, const char *text);
/* A fix with no edits, or with one in a library, is dropped. */
void add_fix(struct check *check, struct finding *finding, struct fix fix, const char *title);

/* The user's functions that must gain a side for one function or lambda to run there. chain.c */
struct chain {
    enum execution_space side;
    ARRAY(const struct node *) members; /* the one asked for comes first, unless it is defaulted */
};

/* False if something that it reaches cannot be made to run on that side. */
bool find_chain(struct check *check, const struct node *first, enum execution_space side, struct chain *chain);
bool is_called_from_host(const struct check *check, const struct node *callee);

/* Adds them beside the one that `head` has, or else at its start. specifiers.c */
void add_specifiers(struct check *check, struct fix *fix, struct place head, unsigned missing);
/* Makes the members from this index on `__host__ __device__`. False if one of them cannot be edited. */
bool annotate_chain(struct check *check, struct fix *fix, const struct chain *chain, size_t from);
/* ` and 2 more functions`, or nothing. */
const char *rest_of_chain(struct check *check, const struct chain *chain);
/* Gives it those of the specifiers that it lacks, and the captures that they call for. lambdas.c */
bool annotate_lambda(struct check *check, struct fix *fix, const struct node *lambda, enum execution_space space);

#endif
