/* Records of reports can be saved in a folder that the user names, which shards on other machines fill for a last step
 * to link. The files are the cache's records, and are trusted no further: one is used only if all that it rests on is
 * the same. */
#ifndef XSPACED_SERVER_WORKERS_SAVED_RECORDS_H
#define XSPACED_SERVER_WORKERS_SAVED_RECORDS_H

#include "support/arena.h"
#include "support/text.h"

#include <stdint.h>

enum { SAVED_RECORD_SIZE_LIMIT = 256 << 20 };

/* Returns false if the record is absent, too large or damaged. Otherwise it is in the arena. */
bool saved_record_read(struct arena *arena, const char *folder, uint64_t key, struct text *record);
/* Returns false if the record could not be written. */
bool saved_record_write(const char *folder, uint64_t key, struct text record);

#endif
