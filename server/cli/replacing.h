/* Giving the user's files new contents, so that none is ever seen half written. */
#ifndef XSPACED_SERVER_CLI_REPLACING_H
#define XSPACED_SERVER_CLI_REPLACING_H

#include "support/array.h"
#include "support/text.h"

#include <stdint.h>

struct new_contents {
    const char *path; /* absolute; a symbolic link is written through */
    struct text text;
    uint64_t fingerprint; /* the `stamp_fingerprint` that the file must still have */
    struct text old_text; /* to put back if a later file of the list fails */
    bool must_keep_owner; /* if not, the file may become the user's */
};

typedef ARRAY(struct new_contents) new_contents_list;

/* Returns why the file cannot be replaced or created, or NULL if it can. */
const char *why_unwritable(const char *path);

/* Writes a draft beside each file, with its permissions, owner and access list, and only then renames them all. So
 * after a full disk, a changed file or a signal, either all files are replaced or none is. Returns NULL, or else the
 * cause in words, with the file in `culprit`. */
const char *replace_files(const new_contents_list *files, const char **culprit);

#endif
