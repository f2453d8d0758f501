/* What the toolkit declares for some architectures only, by the conditions that its headers put around it. */
#ifndef XSPACED_ANALYSIS_SEMANTICS_MODEL_AVAILABILITY_H
#define XSPACED_ANALYSIS_SEMANTICS_MODEL_AVAILABILITY_H

#include "analysis/semantics/model/model.h"

/* A lack explains an error: the target architecture does not declare a name, or already does. */
struct lack {
    const char *since; /* the oldest architecture for which that changes */
    bool is_newer;     /* `since` is newer than the target; else the target is too new */
    bool is_clash;     /* the toolkit has what the user defines */
    struct place declaration;
};

/* Fills in the model's `lacks`. There are none if the architecture is a guess, since another may yet be tried. */
void find_lacks(struct model *model);
/* Returns the lack that causes the error, or NULL if it has another cause. */
const struct lack *lack_behind(const struct model *model, const struct parser_error *error);
/* Returns whether an earlier error in the same function comes from a lack. */
bool follows_lack(const struct model *model, const struct parser_error *error);

/* Whether a target compiles that place of a file that has been read. */
struct macro_value is_compiled_for(const struct model *model, struct viewpoint viewpoint, struct place place);
/* nvcc's device pass skips the body of a template that nothing instantiates. So an error that only that pass would give
 * there, as under `#ifdef __CUDA_ARCH__`, does not count. */
bool is_in_skipped_template(const struct model *model, const struct program *program, const struct parser_error *error);

#endif
