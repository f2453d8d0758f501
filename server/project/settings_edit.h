/* Changing a settings file as a person would, so that its comments and layout stay. */
#ifndef XSPACED_SERVER_PROJECT_SETTINGS_EDIT_H
#define XSPACED_SERVER_PROJECT_SETTINGS_EDIT_H

#include "support/arena.h"
#include "support/text.h"

struct settings_edit {
    size_t begin, end;
    const char *replacement; /* NULL if the text is too broken to change */
};

/* Adds a flag to `extraFlags`. `json` is empty for a new file, and has no BOM. */
struct settings_edit settings_add_flag(struct arena *arena, struct text json, const char *flag);

#endif
