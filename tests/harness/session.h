/* An editor for tests: drives the built server over pipes, in a folder of its own, without a toolkit.
 * Files are named relative to that folder. JSON is written with single quotes, which become double ones.
 * All that is returned is borrowed, and lasts until the teardown. The session checks that no request is answered twice,
 * and `session_stop` that each was answered. */
#ifndef XSPACED_TESTS_HARNESS_SESSION_H
#define XSPACED_TESTS_HARNESS_SESSION_H

#include "protocol/frame.h"
#include "protocol/json.h"
#include "tests/harness/processes.h"
#include "tests/harness/testing.h"

struct session {
    struct arena arena;
    const char *folder;
    string_list variables;     /* for the server's environment */
    const char *configuration; /* the editor's section `xspaced` */
    pid_t pid;
    int to_server, from_server;
    struct frame_reader reader;
    json_t *received;  /* every message, in order */
    json_t *published; /* the last parameters for each URI */
    json_t *replies;   /* by the id's JSON */
    json_t *kept;
    int last_id;
};

/* Pushed diagnostics with related locations, Markdown, quick fixes and `xspaced/analysed`. */
extern const char usual_capabilities[];

int session_setup(void **state);
int session_teardown(void **state);
#define session_test(function) cmocka_unit_test_setup_teardown(function, session_setup, session_teardown)

#define SESSION_FORMAT(index) __attribute__((format(printf, index, (index) + 1)))

const char *session_path(struct session *session, const char *name);
/* A name with a colon is a URI already. */
const char *session_uri(struct session *session, const char *name);
void session_write(struct session *session, const char *name, const char *text);
json_t *session_json(struct session *session, const char *format, ...) SESSION_FORMAT(2);
const char *session_dump(struct session *session, const json_t *value);
#define assert_json(session, value, ...)                                                                               \
    assert_string_equal(session_dump(session, value), session_dump(session, session_json(session, __VA_ARGS__)))

void session_launch(struct session *session);
/* Launches and initializes. Returns the server's capabilities. */
json_t *session_start(struct session *session, const char *capabilities);
/* Shuts it down, and requires exit status 0. */
void session_stop(struct session *session);
int session_await_exit(struct session *session);

void session_send_bytes(struct session *session, struct text bytes);
void session_send_frame(struct session *session, struct text body);
void session_notify(struct session *session, const char *method, json_t *params);
/* Returns the id. */
int session_ask(struct session *session, const char *method, json_t *params);

/* The next message. NULL at the end of the output. */
json_t *session_receive(struct session *session);
/* The whole reply. */
json_t *session_await_reply(struct session *session, int id);
/* The result. */
json_t *session_request(struct session *session, const char *method, json_t *params);
/* Makes a round trip, so that all that the server has said so far has been received. */
void session_drain(struct session *session);
/* The parameters of each message with this method that has been received. */
json_t *session_seen(struct session *session, const char *method);
/* Those of the nth one, from 1, waiting for it if need be. */
json_t *session_await_nth(struct session *session, const char *method, size_t nth);

#endif
