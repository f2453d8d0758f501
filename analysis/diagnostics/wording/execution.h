/* The words for launches and threads, which findings and hover share. */
#ifndef XSPACED_ANALYSIS_DIAGNOSTICS_WORDING_EXECUTION_H
#define XSPACED_ANALYSIS_DIAGNOSTICS_WORDING_EXECUTION_H

#include "analysis/semantics/model/model.h"

/* Returns words such as `256` or `32 x 8`, with `?` for a size that is not known. */
const char *extent_words(const struct model *model, const int64_t sizes[AXIS_COUNT]);
/* Returns words such as `thread 5` or `thread (0, 1)`. */
const char *thread_words(const struct model *model, struct thread_id thread, unsigned axes);
/* Returns words such as `kernel 'fill'`, `cudaMemcpy` or `the host`. */
const char *actor_words(const struct model *model, const struct actor *actor);
/* Returns the call that waits for the stream whose variable is declared there, or for the device if that is nowhere. */
const char *wait_call(const struct model *model, struct place stream);
/* Returns the call that gives PyTorch's current stream. */
const char *current_stream_call(const struct model *model);

#endif
