/* A message between the queue and a worker is a header and then a compact binary payload. Both ends are the same
 * executable, so numbers are in the machine's own byte order. A worker runs a C++ parser on arbitrary text, so nothing
 * that it sends is trusted: a report that decodes has every index in range. */
#ifndef XSPACED_SERVER_WORKERS_WIRE_H
#define XSPACED_SERVER_WORKERS_WIRE_H

#include "analysis/report/report.h"
#include "server/workers/job.h"
#include "support/buffer.h"

/* A worker has its end of the socket under this descriptor. */
enum { WIRE_DESCRIPTOR = 3 };
enum { WIRE_PAYLOAD_LIMIT = 1 << 30 };

enum wire_kind { WIRE_JOB = 1, WIRE_COMPILING_HEADERS, WIRE_REPORT };

struct wire_header {
    uint32_t kind;
    uint32_t length; /* of the payload that follows */
};

/* Each of these appends one whole message. */
void wire_write_job(struct buffer *out, const struct job *job);
void wire_write_compiling_headers(struct buffer *out);
void wire_write_report(struct buffer *out, const struct report *report);

/* Returns the payload of a buffer that holds exactly one message. */
struct text wire_payload(const struct buffer *message);

/* Returns false if the payload is malformed. The job points into the payload and into the arena. */
bool wire_read_job(struct arena *arena, struct text payload, struct job *job);
/* Returns NULL if the payload is malformed. The caller frees the report, which does not point into the payload. */
struct report *wire_read_report(struct text payload);

/* Returns a copy that points only into the arena. */
struct job *wire_copy_job(struct arena *arena, struct job job);
/* Returns a hash of all that a worker would be told of the request. */
uint64_t wire_hash_request(uint64_t seed, struct analysis_request request);
/* Returns, in the arena, the payload of a report that has only those parts of this one that a link reads. */
struct text wire_summary_of(struct arena *arena, const struct report *report);

#endif
