/* A compilation database. Loading only indexes it: a command is decoded when it is asked for. */
#ifndef XSPACED_SERVER_PROJECT_DATABASE_H
#define XSPACED_SERVER_PROJECT_DATABASE_H

#include "server/project/problem.h"
#include "support/map.h"

#include <stdint.h>

#define DATABASE_FILE_NAME "compile_commands.json"
enum { DATABASE_SIZE_LIMIT = 512 << 20 };

struct entry {
    const char *directory; /* absolute */
    const char *file;      /* as written */
    const char *path;      /* absolute, without a look at the disk: see `entry_source` */
    struct text command;   /* JSON: a string or an array of them */
    struct entry *next_of_path, *next_of_name;
};

struct gpu_entry {
    const struct entry *entry;
    enum gpu_language language;
};

typedef ARRAY(struct gpu_entry) gpu_entries;

/* A database owns all that it points to. */
struct database {
    struct arena arena;
    const char *path;
    struct problem_log log;
    ARRAY(struct entry) entries;
    struct map by_path, by_name;
    gpu_entries gpu; /* read it through `database_gpu_entries` */
    bool is_classified;
    struct map by_target; /* these two are for `sources_of_target` */
    unsigned target_searches;
    uint64_t serial; /* for its keeper, to tell one load from another */
};

/* Neither of these fails: what cannot be read goes into the log, and the other entries work. `path` is absolute. */
struct database *database_load(const char *path);
struct database *database_parse(const char *path, struct text json);
void database_free(struct database *database);

struct lookup {
    const struct entry *entry; /* NULL if the file has none */
    bool builds_gpu_code;
};

/* Finds the file's entry under any of its names. Of several, it takes the first that builds the file as GPU code. */
struct lookup database_find(const struct database *database, const char *path);
typedef ARRAY(const struct entry *) entry_list;
/* All of the file's entries that build it as GPU code, that of `database_find` first. The list is in the arena. */
entry_list database_find_gpu_entries(struct arena *arena, const struct database *database, const char *path);
/* The entries that build CUDA or HIP, in the database's order. */
const gpu_entries *database_gpu_entries(struct database *database);

bool entry_builds_gpu_code(const struct entry *entry);
/* These allocate everything that they return. */
struct compile_command entry_command(struct arena *arena, const struct entry *entry);
const char *entry_source(struct arena *arena, const struct entry *entry);

#endif
