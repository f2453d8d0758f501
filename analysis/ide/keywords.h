/* Hovers on what is no name: specifiers and the macros for them, tests of the pass, and launches. */
#ifndef XSPACED_ANALYSIS_IDE_KEYWORDS_H
#define XSPACED_ANALYSIS_IDE_KEYWORDS_H

#include "analysis/semantics/model/model.h"

struct keyword_hover {
    struct place place; /* in the subject */
    const char *text;
};
typedef ARRAY(struct keyword_hover) keyword_hovers;

/* In the model's arena. A place may come more than once. */
keyword_hovers hovers_of_keywords(const struct model *model);

#endif
