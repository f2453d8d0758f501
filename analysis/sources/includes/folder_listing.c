#include "analysis/sources/includes/folder_listing.h"

#include <ctype.h>
#include <dirent.h>
#include <limits.h>
#include <string.h>

/* Some file systems ignore case, so the names are kept in lower case. Returns the length of the first component, or 0
 * if it is too long or not ASCII, and the listing cannot speak for it. */
static size_t fold_component(const char *name, char folded[NAME_MAX]) {
    size_t length = strcspn(name, "/");
    for (size_t at = 0; at < length; at++) {
        if (at == NAME_MAX || !isascii(name[at])) return 0;
        folded[at] = (char)tolower(name[at]);
    }
    return length;
}

void listing_note_miss(struct arena *arena, struct folder_listing *listing, const char *folder) {
    DIR *stream = ++listing->misses == MISSES_BEFORE_LISTING ? opendir(folder) : NULL;
    if (!stream) return;
    char folded[NAME_MAX];
    for (const struct dirent *entry; (entry = readdir(stream));)
        map_first_sight(arena, &listing->names, folded, fold_component(entry->d_name, folded));
    closedir(stream);
}

bool listing_lacks(const struct folder_listing *listing, const char *name) {
    char folded[NAME_MAX];
    /* Not every file system lists `.` and `..`. */
    size_t length = !map_is_empty(&listing->names) && *name != '.' ? fold_component(name, folded) : 0;
    return length && !map_get(&listing->names, folded, length);
}
