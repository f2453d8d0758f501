#include "server/workers/saved_records.h"

#include "support/file.h"
#include "support/hash.h"

#include <inttypes.h>
#include <stdio.h>

static const char *path_of(struct arena *arena, const char *folder, uint64_t key) {
    return arena_format(arena, "%s/%016" PRIx64 ".summary", folder, key);
}

bool saved_record_read(struct arena *arena, const char *folder, uint64_t key, struct text *record) {
    struct text file;
    uint64_t checksum = 0;
    if (file_read(arena, path_of(arena, folder, key), SAVED_RECORD_SIZE_LIMIT, &file) || file.length < sizeof checksum)
        return false;
    *record = (struct text){file.bytes, file.length - sizeof checksum};
    memcpy(&checksum, file.bytes + record->length, sizeof checksum);
    return checksum == hash_bytes(key, record->bytes, record->length);
}

/* The checksum shows whether a file is half written, so the file needs no temporary name. */
bool saved_record_write(const char *folder, uint64_t key, struct text record) {
    struct arena scratch = {0};
    const char *path = path_of(&scratch, folder, key);
    /* The folder may be in a checkout, which could have put a link there. */
    remove(path);
    FILE *file = fopen(path, "wbxe");
    arena_release(&scratch);
    if (!file) return false;
    uint64_t checksum = hash_bytes(key, record.bytes, record.length);
    bool is_written =
        fwrite(record.bytes, record.length, 1, file) == 1 && fwrite(&checksum, sizeof checksum, 1, file) == 1;
    return fclose(file) == 0 && is_written;
}
