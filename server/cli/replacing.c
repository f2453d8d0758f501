#include "server/cli/replacing.h"

#include "server/cli/terminal.h"
#include "support/disk.h"
#include "support/path.h"
#include "support/stamp.h"
#include "support/system.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *behind_links(struct arena *arena, const char *path) {
    const char *real = disk_real_path(arena, path);
    if (!real) real = disk_link_target(arena, path);
    return real ? real : path;
}

/* A rename would get past a read-only file, which is how some version control systems say "not checked out". */
const char *why_unwritable(const char *path) {
    struct arena scratch = {0};
    const char *folder = path_parent(&scratch, behind_links(&scratch, path)), *cause = NULL;
    struct stat status;
    if (stat(path, &status) == 0 && (!(status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) || access(path, W_OK) != 0))
        cause = "it is read-only";
    else if (access(folder, W_OK) != 0)
        cause = errno == ENOENT ? "its folder does not exist" : "its folder is read-only";
    arena_release(&scratch);
    return cause;
}

/* Returns NULL, or else the cause of the failure in words. */
static const char *copy_permissions(int descriptor, const struct new_contents *file) {
    struct stat old, new;
    if (stat(file->path, &old) != 0) {
        mode_t mask = umask(0);
        umask(mask);
        return fchmod(descriptor, DEFFILEMODE & ~mask) == 0 ? NULL : strerror(errno);
    }
    /* Only root may give a file to another user, and others may give it only to a group of their own. */
    bool has_group = fchown(descriptor, old.st_uid, old.st_gid) == 0 || fchown(descriptor, (uid_t)-1, old.st_gid) == 0;
    if (fstat(descriptor, &new) != 0) return strerror(errno);
    bool has_owner = new.st_uid == old.st_uid && (has_group || new.st_gid == old.st_gid);
    if (!has_owner && file->must_keep_owner) return "its owner or its group could not be kept";
    bool is_copied = system_copy_file_attributes(file->path, descriptor) &&
                     fchmod(descriptor, old.st_mode & (has_owner ? ALLPERMS : ACCESSPERMS)) == 0;
    return is_copied ? NULL : strerror(errno);
}

static bool write_all(int descriptor, struct text text) {
    for (size_t done = 0; done < text.length;) {
        ssize_t count = write(descriptor, text.bytes + done, text.length - done);
        if (count < 0 && errno != EINTR) return false;
        if (count > 0) done += (size_t)count;
    }
    return true;
}

static const char *add_draft(struct arena *arena, string_list *drafts, const struct new_contents *file) {
    char *draft = arena_format(arena, "%s/.xspaced-XXXXXX", path_parent(arena, behind_links(arena, file->path)));
    int descriptor = mkstemp(draft);
    if (descriptor < 0) return strerror(errno);
    array_push(arena, drafts, draft);
    const char *cause = write_all(descriptor, file->text) ? copy_permissions(descriptor, file) : strerror(errno);
    if (!cause && fsync(descriptor) != 0) cause = strerror(errno);
    return close(descriptor) == 0 || cause ? cause : strerror(errno);
}

/* Restores the files already replaced. A rename can fail after its draft was written, as over a file that is a
 * mount. */
static void put_back(struct arena *arena, string_list *drafts, const new_contents_list *files, size_t count) {
    for (size_t index = 0; index < count; index++) {
        struct new_contents old = files->items[index];
        old.text = old.old_text;
        if (add_draft(arena, drafts, &old) || rename(*array_last(drafts), behind_links(arena, old.path)) != 0)
            say(TONE_ERROR, "'%s' has been changed, and could not be put back", old.path);
    }
}

static const char *draft_and_rename(struct arena *arena, string_list *drafts, const new_contents_list *files,
                                    const char **culprit) {
    array_each (file, files) {
        *culprit = file->path;
        const char *cause = add_draft(arena, drafts, file);
        if (cause) return cause;
    }
    array_each (file, files) {
        *culprit = file->path;
        if (stamp_fingerprint(stamp_take(file->path)) != file->fingerprint) return "it has changed meanwhile";
    }
    for (size_t index = 0; index < drafts->count; index++) {
        *culprit = files->items[index].path;
        if (rename(drafts->items[index], behind_links(arena, *culprit)) == 0) continue;
        const char *cause = strerror(errno);
        put_back(arena, drafts, files, index);
        return cause;
    }
    return NULL;
}

const char *replace_files(const new_contents_list *files, const char **culprit) {
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    struct arena scratch = {0};
    string_list drafts = {0};
    const char *cause = draft_and_rename(&scratch, &drafts, files, culprit);
    array_each (draft, &drafts)
        if (cause) unlink(*draft);
    arena_release(&scratch);
    /* A write past `ulimit -f` then fails as one to a full disk does. */
    signal(SIGXFSZ, SIG_IGN);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return cause;
}
