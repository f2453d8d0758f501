#include "analysis/driver/layers/siblings.h"

#include "support/disk.h"
#include "support/path.h"

enum { SIBLINGS_LIMIT = 64, READ_BYTES_LIMIT = 16384 };

/* The texts are compared as they are written, since only one of the preambles has been resolved. */
static bool is_same_directive(const struct preamble *own, const struct preamble *other, size_t index) {
    const struct preamble_item *directive = &own->directives.items[index];
    return !directive->is_inner &&
           text_equals(text_slice(own->file, directive->begin, directive->end), other->directives.items[index].text);
}

static size_t common_count(const struct preamble *preamble, const char *path) {
    struct arena scratch = {0};
    const char *start = disk_read_start(&scratch, path, READ_BYTES_LIMIT);
    struct preamble other = start ? preamble_scan(&scratch, as_text(start)) : (struct preamble){0};
    size_t count = 0, most = preamble_plain_count(preamble);
    while (count < most && count < other.directives.count && is_same_directive(preamble, &other, count)) count++;
    arena_release(&scratch);
    return count;
}

size_t directives_shared_with_siblings(const char *path, const struct preamble *preamble) {
    struct arena scratch = {0};
    string_list files = disk_list(&scratch, path_parent(&scratch, path), "");
    size_t longest = 0, second = 0, read = 0;
    array_each (file, &files) {
        if (equals(*file, path) || !equals(path_extension(*file), path_extension(path))) continue;
        if (read++ == SIBLINGS_LIMIT) break;
        size_t count = common_count(preamble, *file);
        if (count > second) second = count < longest ? count : longest;
        if (count > longest) longest = count;
    }
    arena_release(&scratch);
    struct preamble shared = *preamble;
    preamble_cut_before(&shared, second);
    return shared.directives.count;
}
