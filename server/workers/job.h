/* A job is one piece of work for a worker process, and ends with a report. It is plain data, owned by its maker. */
#ifndef XSPACED_SERVER_WORKERS_JOB_H
#define XSPACED_SERVER_WORKERS_JOB_H

#include "analysis/sources/request.h"

enum job_kind {
    JOB_ANALYSIS, /* analyses the file */
    JOB_RECALL,   /* gives the editor's stored report if it still holds; otherwise one with no build */
    JOB_CHECK,    /* takes the stored report if it still holds; otherwise analyses the file and stores its report */
    JOB_LAYERS,   /* only builds the file's layers; see layers_job.h */
    JOB_PORT,     /* answers the request's port query, and follows calls into `link.other_sources` */
    JOB_LINK,     /* links a report with the other files of its program, and gives only what the link finds */
};

struct check_parameters {
    const char *summaries_folder; /* has saved reports besides the cache's; or NULL */
    bool saves_summary;           /* the report is to be saved in that folder */
    bool keeps_dependencies;      /* they are left out otherwise, since `check` holds every report until it links */
    bool keeps_graph;             /* likewise */
};

struct link_parameters {
    struct text own_report; /* as `wire_summary_of` gives it */
    program_sources other_sources;
};

struct job {
    enum job_kind kind;
    struct analysis_request request;
    struct check_parameters check; /* for JOB_CHECK */
    struct link_parameters link;   /* for JOB_LINK and JOB_PORT */

    /* The queue sets these. */
    bool is_background; /* the worker lowers its own priority for good, and sends no first answer */
    bool avoids_cache;  /* an earlier attempt may have crashed on a full disk */
};

#endif
