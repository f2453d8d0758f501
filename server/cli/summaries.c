#include "server/cli/summaries.h"

#include "support/file.h"
#include "support/path.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

static void make_folder(struct arena *arena, const char *folder) {
    if (mkdir(folder, S_IRWXU | S_IRWXG | S_IRWXO) == 0 || errno != ENOENT) return;
    make_folder(arena, path_parent(arena, folder));
    mkdir(folder, S_IRWXU | S_IRWXG | S_IRWXO);
}

bool summaries_option_is_usable(struct arena *arena, const struct options *options) {
    const char *folder = options->summaries_folder;
    if (!folder) return true;
    if (options->saves_summaries) make_folder(arena, folder);
    int error = access(folder, X_OK | (options->saves_summaries ? W_OK : R_OK)) == 0 ? 0 : errno;
    if (error != ENOENT && !file_is_directory(folder)) error = ENOTDIR;
    if (error) say(TONE_ERROR, "cannot use the folder of summaries '%s': %s", folder, strerror(error));
    return !error;
}

void summaries_mention(const struct results *results, const struct options *options) {
    size_t all = results->saved_files + results->unsaved_files;
    if (options->saves_summaries)
        say(TONE_NOTE, "saved %zu of %zu summaries, and linked nothing: a last step must run 'check --link-summaries'",
            results->saved_files, all);
    else if (options->summaries_folder && results->unsaved_files)
        say(TONE_NOTE,
            "%zu of %zu files had no saved summary that holds here, and were analysed again: the shards need the same "
            "xspaced, options, paths and headers",
            results->unsaved_files, all);
}
