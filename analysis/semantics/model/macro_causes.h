/* What a macro that a guessed command lacks does to a file: it hides the file's GPU code, or it is behind an error. A
 * file's own command is taken at its word, so none of this is found under one. */
#ifndef XSPACED_ANALYSIS_SEMANTICS_MODEL_MACRO_CAUSES_H
#define XSPACED_ANALYSIS_SEMANTICS_MODEL_MACRO_CAUSES_H

#include "analysis/semantics/macros/switches.h"
#include "analysis/semantics/model/model.h"
#include "analysis/sources/script_words.h"

/* One arm of a conditional. It is zeroed if there is none. */
struct arm {
    fact_key file;
    const struct branch *branch;
};

/* Returns the skipped arm that holds the most, if all of the subject's GPU code is in such arms. */
struct arm arm_that_hides_code(const struct model *model);
/* Returns an architecture whose device pass is sure to take the branch, or NULL. */
const char *architecture_that_takes(const struct model *model, const struct branch *branch);
/* Returns a skipped arm that declares the name which the model's parse error lacks. */
struct arm arm_that_hides_name(const struct model *model);
/* Returns the arm that the parse error stands in, if that is an `#error` or a second definition. */
struct arm arm_that_leads_to_error(const struct model *model);

typedef ARRAY(struct arm) arm_list;

/* Lists the skipped arms of the user's files that give a macro the `__device__` which it now lacks. After a C++
 * error, it also lists those of the subject that include a header. */
arm_list arms_that_equip_for_gpu(const struct model *model);

/* Returns the place of the directive that decides the arm: of those around it, the outermost that is skipped. */
struct place deciding_directive(const struct model *model, struct arm arm);
/* Calls `flags_that_flip` for the arm, in the device pass and then in the host pass. */
string_list flags_for_arm(const struct model *model, struct arm arm, struct macro_filter filter);

/* Finds where the build scripts name the macro. One that the model of the build could not decide counts as a definition
 * that is not interpreted. */
struct script_mention macro_in_scripts(const struct model *model, const char *name);
/* Does the same for the name that the parse error lacks, but finds only a definition. */
struct script_mention definition_of_lacking_name(const struct model *model);

#endif
