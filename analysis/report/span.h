/* A report gives places as spans of bytes, and execution spaces as sets of sides. */
#ifndef XSPACED_ANALYSIS_REPORT_SPAN_H
#define XSPACED_ANALYSIS_REPORT_SPAN_H

#include <stdint.h>

/* The file that the report is about is always the first. */
enum { SUBJECT_FILE = 0 };

/* Offsets count the bytes that were parsed: the unsaved text if there was one, else the disk's, any BOM included. */
struct span {
    uint32_t file; /* an index into the report's files */
    uint32_t begin, end;
};

enum execution_space {
    SPACE_NONE = 0,
    SPACE_HOST = 1,
    SPACE_DEVICE = 2,
    SPACE_HOST_DEVICE = SPACE_HOST | SPACE_DEVICE,
    SPACE_KERNEL = 4,
};

#endif
