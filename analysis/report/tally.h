/* A tally says what an analysis has checked, and which templates it could not check for want of an instantiation. */
#ifndef XSPACED_ANALYSIS_REPORT_TALLY_H
#define XSPACED_ANALYSIS_REPORT_TALLY_H

#include "analysis/report/span.h"
#include "support/array.h"

/* This is a kernel template or a device function template of the user's, or such a member of a class template. */
struct device_template {
    const char *name;
    struct span span; /* its name, in its definition */
    bool is_kernel, is_instantiated;
};

/* A tally lives in its report's arena. A template that one file leaves out may be instantiated by another, so all are
 * listed. An editor is given only those of the subject file. */
struct tally {
    ARRAY(uint64_t) kernels; /* a key for each that was checked whole, which is the same from file to file */
    ARRAY(struct device_template) templates;
};

#endif
