/* Where a C++ error makes the parser misread the code, so that a finding there would be a false one. */
#ifndef XSPACED_ANALYSIS_SEMANTICS_MODEL_UNFINISHED_CODE_H
#define XSPACED_ANALYSIS_SEMANTICS_MODEL_UNFINISHED_CODE_H

#include "analysis/semantics/model/model.h"

/* Sets the model's `lacks`, `parse_error` and `misread`. Call it once, before any question is asked. */
void survey_damage(struct model *model);

/* Sets the report's `parse_errors` and `damage`. */
void describe_damage(const struct model *model, struct report *report);

/* Once libcu++ has refused a lambda, whatever needed its result fails too. */
bool follows_refusal(const struct program *program, const struct parser_error *error);
/* Returns whether the error is plain C++, and not about execution spaces. */
bool is_ordinary(const struct model *model, const struct program *program, const struct parser_error *error);
/* Returns whether a finding of this rule at the place would be a side effect of a C++ error nearby. */
bool is_follow_on(const struct model *model, const struct rule *rule, struct place place);
/* Whether either pass has an error in this text, and so may have lost some of it. */
bool is_damaged(const struct model *model, struct place extent);
/* Returns whether the code around the function parsed well enough to tell its space. */
bool is_trustworthy(const struct model *model, const struct node *node);

#endif
