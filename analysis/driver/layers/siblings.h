/* A file is often opened before its project has been listed, so those beside it stand for the files that will follow.
 */
#ifndef XSPACED_ANALYSIS_DRIVER_LAYERS_SIBLINGS_H
#define XSPACED_ANALYSIS_DRIVER_LAYERS_SIBLINGS_H

#include "analysis/driver/layers/layer.h"
#include "analysis/driver/layers/prefixes.h"

/* Returns the longest of the unit's prefixes that enough other sources in its folder have too, or NULL. */
const struct prefix *prefix_shared_with_siblings(const struct pass_setup *setup, const prefix_list *prefixes);

#endif
