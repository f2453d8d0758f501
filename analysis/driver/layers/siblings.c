#include "analysis/driver/layers/siblings.h"

#include "support/disk.h"
#include "support/path.h"

enum {
    SIBLINGS_LIMIT = 64,
    READ_BYTES_LIMIT = 16384,
    /* A second layer delays the first opening, so the bar for sharing is high. But the cache has no room for a copy of
     * so many headers, and then a prefix that is not split off now could never be shared. */
    HEADERS_OF_LARGE_UNIT = 1000,
};

static bool is_large(const struct pass_setup *setup) { return setup->survey->file_count >= HEADERS_OF_LARGE_UNIT; }

/* Adds one to the count of each prefix that the sibling has. The map leads from their hashes to those counts. */
static void count_sibling(const struct pass_setup *setup, const char *path, const struct map *counts) {
    struct arena scratch = {0};
    struct analysis_request request = *setup->request;
    request.unit_path = path;
    const char *start = disk_read_start(&scratch, path, READ_BYTES_LIMIT);
    struct preamble preamble = preamble_scan(&scratch, as_text(start ? start : ""));
    preamble_resolve(&preamble, &request);
    prefix_list prefixes = is_large(setup) ? prefixes_of(&(struct sources){.arena = &scratch, .request = &request},
                                                         setup->target.build, &preamble)
                                           : own_prefixes_of(&scratch, &preamble);
    array_each (prefix, &prefixes) {
        size_t *count = map_get(counts, &prefix->hash, sizeof prefix->hash);
        if (count) ++*count;
    }
    arena_release(&scratch);
}

const struct prefix *prefix_shared_with_siblings(const struct pass_setup *setup, const prefix_list *prefixes) {
    const char *path = setup->request->unit_path;
    struct arena scratch = {0};
    struct map counts = {0};
    array_each (prefix, prefixes)
        if (is_large(setup) || !prefix->enclosing.count)
            *map_slot(&scratch, &counts, &prefix->hash, sizeof prefix->hash) = arena_new(&scratch, size_t);
    string_list files = disk_list(&scratch, path_parent(&scratch, path), "");
    array_retain(file, &files, !equals(*file, path) && equals(path_extension(*file), path_extension(path)));
    for (size_t index = 0; index < files.count && index < SIBLINGS_LIMIT; index++)
        count_sibling(setup, files.items[index], &counts);
    const struct prefix *shared = NULL;
    for (size_t needed = 2; !shared && needed >= (is_large(setup) ? 1 : 2); needed--)
        array_each (prefix, prefixes) {
            const size_t *count = map_get(&counts, &prefix->hash, sizeof prefix->hash);
            if (!shared && count && *count >= needed) shared = prefix;
        }
    arena_release(&scratch);
    return shared;
}
