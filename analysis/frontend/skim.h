/* To skim a unit is to parse its own text with its bodies, and its leading includes without theirs, in one run that
 * saves nothing and instantiates nothing. Private to the frontend. */
#ifndef XSPACED_ANALYSIS_FRONTEND_SKIM_H
#define XSPACED_ANALYSIS_FRONTEND_SKIM_H

#include "analysis/frontend/extract/unit.h"

#include <clang-c/Index.h>

typedef ARRAY(struct CXUnsavedFile) unsaved_files;

static inline void add_file(struct arena *arena, unsaved_files *files, const char *path, struct text text) {
    array_push(arena, files, (struct CXUnsavedFile){path, text.bytes ? text.bytes : "", text.length});
}

/* The unit's text must end in this. */
extern const char skim_ending[];

/* Returns NULL if libclang gave up. The two lists are in the arena, and may be added to. The unit must not stand on a
 * precompiled header: the indexer would hand what is later read from that to callbacks that no longer exist. */
CXTranslationUnit skim_parse(CXIndex index, struct arena *arena, const struct unit *unit, string_list arguments,
                             unsaved_files files);
/* Takes out the errors that come of skimming. Returns false if the parse ended early, so that its facts are unsound. */
bool skim_finish(struct facts *facts, const struct unit *unit);

#endif
