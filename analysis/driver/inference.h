/* Infers the flags that a guessed command lacks, by trying others while the code does not fit. Private to the driver.
 */
#ifndef XSPACED_ANALYSIS_DRIVER_INFERENCE_H
#define XSPACED_ANALYSIS_DRIVER_INFERENCE_H

#include "analysis/driver/attempt.h"

/* What has been inferred for one file. A zeroed one is empty, and its owner releases the arena. */
struct inference {
    struct arena arena;
    uint64_t request_hash; /* of the flags that were given; 0 before the first request */
    struct inferred_flags flags;
    uint64_t last_failure; /* the signature of a misfit that no trial mended */
};

/* Forgets what was inferred if the request has other flags than the last one, and says whether it has. */
bool inference_begin(struct inference *inference, const struct analysis_request *request);
/* Tells whether the subject has unsaved changes. Under the file's own command that makes no difference. */
enum text_state state_of_text(struct sources *sources);
/* Replaces `best`, which was made from `input`, with the attempt that fits best, and updates the input's flags. */
void infer_flags(struct inference *inference, struct attempt_input *input, struct attempt *best);

#endif
