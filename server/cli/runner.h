/* A blocking interface to the queue of jobs. While a runner exists, a signal to stop kills the workers, clears away
 * what they were writing, and then ends the process. */
#ifndef XSPACED_SERVER_CLI_RUNNER_H
#define XSPACED_SERVER_CLI_RUNNER_H

#include "analysis/report/report.h"
#include "server/workers/job.h"

struct runner;

/* Takes a complete report. Reports come in any order. */
typedef void report_taker(void *context, struct report *report);

/* This taker stores the report in the `struct report *` that its context points to. */
report_taker keep_report;

struct runner *runner_new(unsigned jobs);
/* Copies the job, after waiting until fewer than `jobs` are under way. */
void runner_submit(struct runner *runner, const struct job *job, report_taker *take, void *context);
void runner_wait(struct runner *runner);
/* Waits for every report, and frees the runner. */
void runner_finish(struct runner *runner);

/* Makes a runner, runs one job and finishes. The caller frees the report. */
struct report *run_one_job(const struct job *job);

#endif
