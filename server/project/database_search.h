/* Where databases are looked for, and the ones that are kept loaded. */
#ifndef XSPACED_SERVER_PROJECT_DATABASE_SEARCH_H
#define XSPACED_SERVER_PROJECT_DATABASE_SEARCH_H

#include "server/project/database.h"
#include "support/map.h"
#include "support/stamp.h"

/* One search may hold this many at a time, and so the shelf keeps twice as many. */
enum { DATABASES_PER_SEARCH_LIMIT = 8 };

/* A zeroed shelf is empty. */
struct database_shelf {
    struct shelved_database {
        struct database *database;
        struct stamp stamp;
        uint64_t last_use;
    } slots[2 * DATABASES_PER_SEARCH_LIMIT];
    uint64_t clock;
    struct arena arena;
    struct map listings; /* by folder: its build folders, which every file under it would otherwise list again */
};

/* Returns the database as it is now on disk. The shelf owns it, and keeps it until its path is asked for again, or
 * until as many other paths have been as the shelf holds. */
struct database *shelf_get(struct database_shelf *shelf, const char *path);
void shelf_release(struct database_shelf *shelf);

/* Appends the databases in a folder and in its usual build folders, the likeliest first. */
void databases_in(struct database_shelf *shelf, struct arena *arena, const char *folder, string_list *paths);
/* What to watch for a database to appear in a folder's less usual build folders: files, and folders to be listed. */
string_list database_places(struct database_shelf *shelf, struct arena *arena, const char *folder);

/* Whether a folder, like /tmp or the home folder, holds projects that have nothing to do with each other. */
bool folder_is_shared(const char *folder);

#endif
