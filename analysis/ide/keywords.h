/* Hovers on keywords: specifiers and the macros for them, `__CUDA_ARCH__` conditionals, and launches. */
#ifndef XSPACED_ANALYSIS_IDE_KEYWORDS_H
#define XSPACED_ANALYSIS_IDE_KEYWORDS_H

#include "analysis/semantics/model/model.h"

struct keyword_hover {
    struct place place; /* in the subject */
    const char *text;
};
typedef ARRAY(struct keyword_hover) keyword_hovers;

/* The result is in the model's arena, and may have one place more than once. */
keyword_hovers hovers_of_keywords(const struct model *model);

#endif
