/* A fresh folder and arena for each test, and short ways to fill them. Names are relative to that folder. */
#ifndef XSPACED_TESTS_TOOLCHAIN_SCRATCH_H
#define XSPACED_TESTS_TOOLCHAIN_SCRATCH_H

#include "analysis/compilers/toolchain/build.h"
#include "support/text.h"

#include <setjmp.h>
#include <stdint.h>

#include <cmocka.h>

extern struct arena scratch_arena;
extern const char *scratch_root;

/* Also clears the variables that change a build. */
int scratch_set_up(void **state);
int scratch_tear_down(void **state);
#define scratch_test(test) cmocka_unit_test_setup_teardown(test, scratch_set_up, scratch_tear_down)

const char *scratch_path(const char *name);
/* The text with the folder's path for each `~`, and back again. */
const char *scratch_expand(const char *text);
const char *scratch_abridge(const char *text);

/* These make the parent folders. The text and the target are expanded. */
void scratch_write(const char *name, const char *text);
void scratch_link(const char *name, const char *target);

/* The items, abridged, with `|` between them. */
const char *joined(const string_list *list);

/* The build of a file by a shell command, which is expanded, in the folder. `overrides` may be NULL. */
struct build build_with(const char *name, const char *command, const struct build_overrides *overrides);

#endif
