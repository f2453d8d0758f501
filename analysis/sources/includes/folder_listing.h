/* Tells that a folder lacks a header, without a look at the disk. A build can have a thousand include folders, and each
 * header is looked for in all those before its own. A folder is listed only after many searches of it have failed. */
#ifndef XSPACED_ANALYSIS_SOURCES_INCLUDES_FOLDER_LISTING_H
#define XSPACED_ANALYSIS_SOURCES_INCLUDES_FOLDER_LISTING_H

#include "support/map.h"

enum { MISSES_BEFORE_LISTING = 32 };

/* It starts zeroed, and does not see later changes to the folder. */
struct folder_listing {
    unsigned misses;
    struct map names; /* empty until the folder is listed */
};

/* Notes that a search of the folder has failed. The names go into the arena. */
void listing_note_miss(struct arena *arena, struct folder_listing *listing, const char *folder);
/* Returns true only if the folder is sure to lack the first component of the name. */
bool listing_lacks(const struct folder_listing *listing, const char *name);

#endif
