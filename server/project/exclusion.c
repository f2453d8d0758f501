#include "server/project/exclusion.h"

#include "support/disk.h"
#include "support/path.h"
#include "support/text.h"

#include <fnmatch.h>

static string_list components_of(struct arena *arena, const char *path) {
    string_list components = {0};
    for (size_t length; *(path += strspn(path, "/")); path += length) {
        length = strcspn(path, "/");
        if (length > 1 || *path != '.') array_push(arena, &components, arena_copy(arena, path, length));
    }
    return components;
}

static struct exclusion exclusion_of(struct arena *arena, const char *directory, const char *glob) {
    bool is_exception = *glob == '!';
    glob += is_exception;
    /* An absolute path into the folder is what `${workspaceFolder}` gives. Any other leading slash means the folder. */
    if (*glob == '/' && !equals(directory, "/") && path_is_inside(glob, directory)) glob += strlen(directory);
    const char *slash = strchr(glob, '/');
    if (*glob && (!slash || (slash > glob && !slash[1]))) glob = arena_format(arena, "**/%s", glob);
    for (; starts_with(glob, "../"); glob += strlen("../")) directory = path_parent(arena, directory);
    return (struct exclusion){directory, components_of(arena, glob), is_exception};
}

static bool add_alternatives(struct arena *arena, exclusion_list *exclusions, const char *directory, const char *glob) {
    if (exclusions->count == MOST_EXCLUSIONS) return false;
    const char *close = strchr(glob, '}'), *open = close ? memrchr(glob, '{', (size_t)(close - glob)) : NULL;
    if (!open) array_push(arena, exclusions, exclusion_of(arena, directory, glob));
    for (const char *at = open; open && at < close; at += 1 + strcspn(at + 1, ",}")) {
        const char *alternative =
            arena_format(arena, "%.*s%.*s%s", (int)(open - glob), glob, (int)strcspn(at + 1, ",}"), at + 1, close + 1);
        if (!add_alternatives(arena, exclusions, directory, alternative)) return false;
    }
    return true;
}

bool exclusions_add(struct arena *arena, exclusion_list *exclusions, const char *directory, const char *glob) {
    size_t count = exclusions->count;
    if (strlen(glob) <= LONGEST_GLOB && add_alternatives(arena, exclusions, directory, glob)) return true;
    exclusions->count = count;
    return false;
}

/* Returns whether the globs match the first of the names. After a mismatch only the latest `**` need take one more
 * name, so the time is at most the product of the two counts. */
static bool matches_start(const string_list *globs, const string_list *names) {
    size_t glob = 0, name = 0, after_stars = 0, retry = 0;
    while (glob < globs->count) {
        if (equals(globs->items[glob], "**")) {
            after_stars = ++glob;
            retry = name;
        } else if (name < names->count && fnmatch(globs->items[glob], names->items[name], 0) == 0) {
            glob++;
            name++;
        } else if (after_stars && retry < names->count) {
            glob = after_stars;
            name = ++retry;
        } else {
            return false;
        }
    }
    return true;
}

static bool matches(struct arena *arena, const struct exclusion *exclusion, const char *path) {
    const char *directory = exclusion->directory;
    /* A database may know the project by another name than the settings do. */
    if (!path_is_inside(path, directory)) {
        directory = disk_real_or_same(arena, directory);
        path = disk_real_or_same(arena, path);
    }
    if (!path_is_inside(path, directory)) return false;
    string_list names = components_of(arena, path + strlen(directory));
    return matches_start(&exclusion->components, &names);
}

bool is_excluded(const exclusion_list *exclusions, const char *path) {
    struct arena scratch = {0};
    bool is_left_out = false;
    array_each (exclusion, exclusions)
        if (is_left_out == exclusion->is_exception && matches(&scratch, exclusion, path)) is_left_out = !is_left_out;
    arena_release(&scratch);
    return is_left_out;
}
