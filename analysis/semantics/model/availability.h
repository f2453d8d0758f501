/* What the toolkit declares for some architectures only, by the conditions that its headers put around it. */
#ifndef XSPACED_ANALYSIS_SEMANTICS_MODEL_AVAILABILITY_H
#define XSPACED_ANALYSIS_SEMANTICS_MODEL_AVAILABILITY_H

#include "analysis/semantics/model/model.h"

/* An error that comes of the target's lacking a name, or of its having one. */
struct lack {
    const char *since; /* the oldest architecture that is otherwise */
    bool is_newer;     /* than this one; or else this one is too new */
    bool is_clash;     /* the toolkit has what the user defines */
    struct place declaration;
};

/* Fills the model's `lacks` in. There are none where the architecture is a guess, since another may yet be tried. */
void find_lacks(struct model *model);
/* NULL for any other error. */
const struct lack *lack_behind(const struct model *model, const struct parser_error *error);
/* Whether the error is in a function that has one of those before it. */
bool follows_lack(const struct model *model, const struct parser_error *error);

/* Whether a target compiles that place of a file that has been read. */
struct macro_value is_compiled_for(const struct model *model, struct viewpoint viewpoint, struct place place);
/* nvcc's device pass skips the body of a template that nothing instantiates. So an error that only that pass gives
 * there, as under `#ifdef __CUDA_ARCH__`, is none. */
bool is_in_skipped_template(const struct model *model, const struct program *program, const struct parser_error *error);

#endif
