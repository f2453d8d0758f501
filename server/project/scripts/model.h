/* The model of one top script: its configurations, each interpreted when it is first asked for. Private to this
 * folder. */
#ifndef XSPACED_SERVER_PROJECT_SCRIPTS_MODEL_H
#define XSPACED_SERVER_PROJECT_SCRIPTS_MODEL_H

#include "server/project/scripts/files.h"

enum {
    MODEL_CONFIGURATIONS_LIMIT = 256,
    SEARCH_CONFIGURATIONS_LIMIT = 48, /* that one file's search looks at */
    SEARCH_STEPS_LIMIT = 3000000,     /* of those configurations together */
};

/* A model owns all that it points to, but for the next one. */
struct build_model {
    struct arena arena;
    const char *script, *folder;
    void (*interpret)(struct script_run *run);
    struct script_files files;
    struct map strings;
    struct map by_choices;
    ARRAY(struct configuration *) configurations;
    struct map answers; /* of `model_configuration_for`, by path */
    struct build_model *older;
};

/* Returns NULL if the configuration is new and the model is full. */
const struct configuration *model_configuration(struct build_model *model, const choice_list *choices);

/* Searches for the options under which the file is built as GPU code. Failing that, it returns the configuration that
 * comes nearest. If `path` is the model's own folder, any GPU source will do. */
const struct configuration *model_configuration_for(struct build_model *model, const char *path);

#endif
