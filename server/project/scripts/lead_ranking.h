/* Ranks leads by how likely their words make them to get a file built. Private to this folder. */
#ifndef XSPACED_SERVER_PROJECT_SCRIPTS_LEAD_RANKING_H
#define XSPACED_SERVER_PROJECT_SCRIPTS_LEAD_RANKING_H

#include "server/project/scripts/configuration.h"

/* A lead's rank is the sum of those that apply. */
enum {
    IS_OPTION = 1,
    NAMES_OTHER_GPU = 2,
    NAMES_LIKELIEST_GPU = 4,
    SHARES_WORD_WITH_PATH = 6,
    MENTIONS_FOLDER = 12,
    MENTIONS_FILE = 24,
};

struct wanted_file {
    const char *path;         /* NULL if any GPU source will do */
    string_list components;   /* of the path, below the top script's folder */
    string_list words;        /* in those components */
    const char *project_word; /* that the names of its options start with, as those of its files may too */
    enum gpu_language likeliest_language;
};

/* `folder` is the top script's, and `path` may be NULL. The result is in the arena. */
struct wanted_file describe_wanted_file(struct arena *arena, const char *folder, const char *path,
                                        const struct configuration *defaults);

/* `entered` counts the components of the path whose folders the scripts have already entered. */
unsigned rank_lead(const struct wanted_file *wanted, const struct lead *lead, size_t entered);

/* Returns whether the lead only switches on one option that is named for the language, such as USE_CUDA. */
bool is_gpu_switch(const struct lead *lead, enum gpu_language language);

#endif
