/* What a project's build scripts need and lack, or leave open. It lets an analysis name the cause of a gap. */
#ifndef XSPACED_ANALYSIS_SOURCES_SCRIPT_GAPS_H
#define XSPACED_ANALYSIS_SOURCES_SCRIPT_GAPS_H

#include "support/array.h"

struct script_place {
    const char *path;
    unsigned line; /* from 1 */
};

enum absence_kind {
    ABSENT_PACKAGE,   /* it is not installed; `name` is the package's */
    ABSENT_FOLDER,    /* it should hold a script, as a submodule that is not fetched would; `name` is its path */
    ABSENT_DOWNLOAD,  /* the build would fetch it; `name` is what the script calls it */
    ABSENT_GENERATED, /* a program that the build runs would write it; `name` is its path */
};

/* Something that the scripts use and that is not there, and so may be why a header is missing. */
struct absence {
    enum absence_kind kind;
    const char *name;
    struct script_place place;
};

/* A macro whose value, or whether it is defined, rests on something that only running the build would show. */
struct uncertain_macro {
    const char *name;
    struct script_place place;
};

struct script_gaps {
    ARRAY(struct absence) absences;
    ARRAY(struct uncertain_macro) uncertain_macros;
    const char *limit; /* in words, the limit that cut the scripts' interpretation short; or NULL */
};

#endif
