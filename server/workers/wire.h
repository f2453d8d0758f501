/* The messages between the pool and a worker: a header, then a compact binary payload. Both ends are the same
 * executable, so numbers are in the machine's own byte order. A worker runs a C++ parser on arbitrary text, so nothing
 * that it sends is trusted: a report that decodes has every index in range. */
#ifndef XSPACED_SERVER_WORKERS_WIRE_H
#define XSPACED_SERVER_WORKERS_WIRE_H

#include "analysis/report/report.h"
#include "analysis/sources/request.h"
#include "support/buffer.h"

/* The worker's end of its socket. */
enum { WIRE_DESCRIPTOR = 3 };
enum { WIRE_PAYLOAD_LIMIT = 1 << 30 };

enum wire_kind { WIRE_REQUEST = 1, WIRE_COMPILING_HEADERS, WIRE_REPORT };

struct wire_header {
    uint32_t kind;
    uint32_t length; /* of the payload that follows */
};

/* Each appends one whole message. */
void wire_write_request(struct buffer *out, const struct analysis_request *request);
void wire_write_compiling_headers(struct buffer *out);
void wire_write_report(struct buffer *out, const struct report *report);

/* Of a buffer that holds one message. */
struct text wire_payload(const struct buffer *message);

/* False if the payload is malformed. The request points into the payload and into the arena. */
bool wire_read_request(struct arena *arena, struct text payload, struct analysis_request *request);
/* A copy that points only into the arena. */
struct analysis_request *wire_copy_request(struct arena *arena, const struct analysis_request *request);
/* NULL if the payload is malformed. The caller frees the report, which does not point into the payload. */
struct report *wire_read_report(struct text payload);

#endif
