/* What C++'s type traits would say of a type, which libclang does not tell. Each function returns true only if that is
 * certain, since a finding rests on it. An array has the answer of its elements. */
#ifndef XSPACED_ANALYSIS_FRONTEND_EXTRACT_TYPE_TRAITS_H
#define XSPACED_ANALYSIS_FRONTEND_EXTRACT_TYPE_TRAITS_H

#include "analysis/frontend/extract/extractor.h"

/* This follows nvcc, to which the closure type of an extended lambda is not literal. */
bool is_non_literal(struct extractor *extractor, CXType type);
bool is_aggregate_class(struct extractor *extractor, CXType type);
bool lacks_default_construction(struct extractor *extractor, CXType type);
bool lacks_copy_construction(struct extractor *extractor, CXType type);
bool lacks_copy_assignment(struct extractor *extractor, CXType type);
/* These two also look at the class's members and bases. */
bool has_user_provided_copy(struct extractor *extractor, CXType type);
bool has_user_provided_destructor(struct extractor *extractor, CXType type);

#endif
