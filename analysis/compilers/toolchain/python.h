/* Python's installations and their headers, found without running Python. Results are in the arena. */
#ifndef XSPACED_ANALYSIS_COMPILERS_TOOLCHAIN_PYTHON_H
#define XSPACED_ANALYSIS_COMPILERS_TOOLCHAIN_PYTHON_H

#include "support/array.h"

/* Lists the prefixes where packages may be installed, the likeliest first: the active environment, those inside the
 * project, those of the Pythons on PATH, and the user's. `folders` are the project's, the outermost first. */
string_list python_prefixes(struct arena *arena, const string_list *folders);
/* Lists the `site-packages` folders of a prefix. */
string_list python_package_folders(struct arena *arena, const char *prefix);
/* Returns the folder of Python.h for the prefix's own version, or else for any, since they differ in nothing that a
 * rule sees. Returns NULL if there is none. */
const char *python_headers(struct arena *arena, const char *prefix);

#endif
