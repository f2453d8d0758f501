/* Well-known libraries that GPU projects include and do not carry, and how to come by each. */
#ifndef XSPACED_ANALYSIS_COMPILERS_LIBRARIES_PACKAGES_H
#define XSPACED_ANALYSIS_COMPILERS_LIBRARIES_PACKAGES_H

#include <stdbool.h>

struct package {
    const char *name;
    const char *headers; /* how the names of its headers start, with spaces between */
    const char *remedy;  /* a clause that says how to install it */
    const char *folder;  /* where that puts the headers, if no compiler looks there by itself; or NULL */
};

/* Returns NULL if the header, named as in an #include, is of no known package. */
const struct package *package_of_header(const char *name);

/* Returns whether the header belongs to the CUDA toolkit or to ROCm, of which an installation may lack any part. */
bool is_header_of_a_toolkit(const char *name);

#endif
