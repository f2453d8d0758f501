/* One of clang's errors on its way to becoming a fact. Shared by the files that each judge a side of it. */
#ifndef XSPACED_ANALYSIS_FRONTEND_EXTRACT_ERRORS_H
#define XSPACED_ANALYSIS_FRONTEND_EXTRACT_ERRORS_H

#include "analysis/frontend/extract/clang_wording.h"
#include "analysis/frontend/extract/extractor.h"

struct raw_note {
    CXSourceLocation location;
    const char *message;
    struct note_reading reading;
};

struct raw_error {
    struct extractor *extractor;
    CXSourceLocation location;
    struct error_reading reading;
    ARRAY(struct raw_note) notes;
    struct parser_error error;
    bool stops_any_compiler; /* a missing header or an `#error`, which is no artefact even in a system header */
};

/* The declaration that is at the location, or is named there. */
CXCursor declaration_at(struct extractor *extractor, CXSourceLocation location);

/* artefacts.c */

/* Returns whether the error comes from the way that nvcc is imitated, so that nvcc itself does not give it. */
bool is_artefact_of_nvcc_view(const struct raw_error *raw);

/* gaps.c */

/* Accounts for an error that is dropped. It adds a gap for a statement that was lost with it, and gives its message to
 * the gaps of the functions around it. Returns false if the error cost no code. */
bool blame_gaps_on(const struct raw_error *raw);

/* rewordings.c */

/* Adds to the facts the other words in which clang would accept what nvcc does, if there are any. */
void note_rewording(const struct raw_error *raw);

/* rejected_calls.c */

/* Under clang, this makes the error a wrong-side call if the execution space is why no function was found. */
void find_wrong_side_callee(struct raw_error *raw);

#endif
