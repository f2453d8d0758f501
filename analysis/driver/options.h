/* How an analyzer comes by its reports. No option may change a report, and the tests hold them to that. */
#ifndef XSPACED_ANALYSIS_DRIVER_OPTIONS_H
#define XSPACED_ANALYSIS_DRIVER_OPTIONS_H

#include <stdbool.h>

/* A zeroed value gives the usual behaviour. */
struct analyzer_options {
    bool plain_parse;           /* no precompiled header and no reuse: what every shortcut is tested against */
    bool assumes_slow_parses;   /* takes the shortcuts that only slow parses are worth, so small files can test them */
    bool keeps_all_facts;       /* also outside an editor, and of more files; no file may change meanwhile */
    unsigned family_order_seed; /* unless it is 0, the families of rules run in a shuffled order */
};

#endif
