/* Finding a source file that includes a header, by following #include lines. */
#ifndef XSPACED_SERVER_PROJECT_INCLUDERS_H
#define XSPACED_SERVER_PROJECT_INCLUDERS_H

#include "server/project/database.h"
#include "server/project/settings.h"
#include "server/project/source_tree.h"

/* Past either limit, the search gives up. Work is counted in names looked up, and a look at the disk counts as ten. */
enum { INCLUDER_CANDIDATES_LIMIT = 4096, INCLUDER_WORK_LIMIT = 4000000 };
enum { INCLUDER_EVIDENCE_LIMIT = 2048 };

/* This caches the answers for headers, until a file that they rest on changes. A zeroed one is empty. */
struct includers {
    struct arena arena;
    struct map answers;
    size_t weight; /* roughly, the items allocated */
};

void includers_release(struct includers *includers);

struct includer {
    const char *path;          /* NULL if there is none */
    const struct entry *entry; /* NULL if it was found without a database */
    /* The files whose #include lines lead to the header; if no source includes it, the nearest files and folders that
     * were searched. */
    string_list evidence;
};

/* All of it is borrowed. */
struct includer_question {
    const char *header;
    const struct settings *settings;
    struct source_tree *tree;  /* open on the header's project */
    struct database *database; /* NULL unless it has GPU entries */
    string_list scripted;      /* otherwise, the C++ sources that the build scripts compile as GPU code */
};

/* Finds the nearest GPU source that includes the header and is not excluded. With no database, a header of GPU code
 * that no source includes gets its umbrella header. The result is valid until the next call. */
struct includer includers_find(struct includers *includers, const struct includer_question *question);

#endif
