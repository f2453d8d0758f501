/* Whether what a search finds in the folders around a file is that file's project's. Any user can leave a file in /tmp,
 * and one build folder in a home folder is above all of its projects. */
#ifndef XSPACED_SERVER_PROJECT_BELONGING_H
#define XSPACED_SERVER_PROJECT_BELONGING_H

#include "server/project/database.h"

/* A file that was found by searching upwards. */
struct search_result {
    const char *path;
    const char *searched_folder; /* the folder that has it, directly or in a build folder */
    const char *start;           /* the folder that the search began in */
    const char *subject;         /* the file that the search is for; NULL if it is for `start` */
};

/* Each returns why the file must not be used, as words in the arena, or NULL if it may be. */
const char *why_settings_are_foreign(struct arena *arena, struct search_result result);
const char *why_owner_is_foreign(struct arena *arena, struct search_result result);

/* Returns whether the database lists any of the project's files. An empty one must lie in the project. */
bool database_belongs(struct arena *arena, const struct database *database, struct search_result result);
/* Returns whether the database lies in the project, whatever it lists. */
bool lies_in_project(struct arena *arena, struct search_result result);

#endif
