/* What a whole `check` has checked: the sum of its reports' tallies. */
#ifndef XSPACED_SERVER_CLI_TOTALS_H
#define XSPACED_SERVER_CLI_TOTALS_H

#include "server/cli/places.h"

struct known_template {
    const char *path;
    struct device_template template;
    struct location place; /* once settled */
};

/* A zeroed one is empty. All of it lives in the atlas's arena. */
struct totals {
    struct map kernels, templates_by_place;
    size_t kernel_count;
    ARRAY(struct known_template *) templates; /* once settled, those that no report instantiates, in order */
};

void totals_add(struct totals *totals, struct atlas *atlas, const struct report *report);
/* A source that was not checked may instantiate a header's template. So if only some files were, `named` lists them,
 * and only their own templates are kept; otherwise it is NULL. */
void totals_settle(struct totals *totals, struct atlas *atlas, const string_list *named);
/* Prints the totals on standard error. */
void totals_mention(const struct totals *totals);

#endif
