/* clang holds back some errors of a host-device function until the end of a unit that compiles it for the side at
 * fault. A precompiled header drops them, and a parse without instantiation never comes to that end. Rules derive most
 * of them from the facts. For the rest, the function must be in a full parse. */
#ifndef XSPACED_ANALYSIS_DRIVER_LAYERS_DEFERRED_H
#define XSPACED_ANALYSIS_DRIVER_LAYERS_DEFERRED_H

#include "analysis/driver/layers/layer.h"

/* Returns the place of a function that may have such an error and that the unit compiles, or an empty place. Only
 * functions of `layers` count, which is `facts` or a layer under it, and may be NULL. */
struct place deferred_error_in(const struct facts *layers, const struct facts *facts, const struct pass_setup *setup);

#endif
