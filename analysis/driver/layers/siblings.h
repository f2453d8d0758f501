/* An editor cannot know which files will be opened next, so the likeliest stand for them: those beside the open one. */
#ifndef XSPACED_ANALYSIS_DRIVER_LAYERS_SIBLINGS_H
#define XSPACED_ANALYSIS_DRIVER_LAYERS_SIBLINGS_H

#include "analysis/driver/layers/preamble.h"

/* Counts the preamble's first directives that two other sources in the file's folder begin with too. */
size_t directives_shared_with_siblings(const char *path, const struct preamble *preamble);

#endif
