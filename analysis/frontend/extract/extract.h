/* From libclang's tree to plain facts. */
#ifndef XSPACED_ANALYSIS_FRONTEND_EXTRACT_EXTRACT_H
#define XSPACED_ANALYSIS_FRONTEND_EXTRACT_EXTRACT_H

#include "analysis/frontend/extract/unit.h"

#include <clang-c/Index.h>

/* Extracts the user's declarations, and whatever they lead to in libraries. The caller frees the layer. */
struct facts *extract_facts(CXTranslationUnit parsed, const struct unit *unit);

#endif
