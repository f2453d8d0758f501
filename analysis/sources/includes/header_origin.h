/* Where a header that the parser did not find would come from. */
#ifndef XSPACED_ANALYSIS_SOURCES_INCLUDES_HEADER_ORIGIN_H
#define XSPACED_ANALYSIS_SOURCES_INCLUDES_HEADER_ORIGIN_H

#include "analysis/sources/includes/header_choice.h"

enum origin_kind {
    ORIGIN_UNKNOWN,
    ORIGIN_FOLDERS,      /* it is on this machine, in folders that the flags do not name */
    ORIGIN_SUBMODULE,    /* `name` is the folder of one that is not fetched */
    ORIGIN_EMPTY_FOLDER, /* `name` is one that a script enters, and that is no submodule */
    ORIGIN_TEMPLATE,     /* `name` is the file that the build makes it from */
    ORIGIN_GENERATED,    /* a script writes it, or at least names it */
    ORIGIN_DOWNLOAD,     /* `name` is what the build would fetch */
    ORIGIN_PACKAGE,      /* `name` is one that is not installed */
    ORIGIN_TOOLKIT,      /* it belongs to a part of a toolkit that is not installed */
};

struct header_origin {
    enum origin_kind kind;
    const char *name;
    struct script_place place; /* of the script that shows this; its path may be NULL */
    const char *remedy;        /* for a known package, a clause that says how to install it; or NULL */
    string_list folders;
    bool is_doubtful; /* nothing ties the header to it, but it is something that the project lacks */
};

/* `name` is as the includer's #include has it. The result is in the finder's arena, or borrows from its request. */
struct header_origin origin_of_header(const struct header_finder *finder, const struct build *build,
                                      const char *includer, const char *name);

#endif
