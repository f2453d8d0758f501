/* What a user does in a session's editor, and what they see. */
#ifndef XSPACED_TESTS_HARNESS_EDITING_H
#define XSPACED_TESTS_HARNESS_EDITING_H

#include "tests/harness/session.h"

struct edit_range {
    int line, character, end_line, end_character;
};

/* As version 1. */
void editor_open(struct session *session, const char *name, const char *text);
void editor_replace_all(struct session *session, const char *name, int version, const char *text);
void editor_edit(struct session *session, const char *name, int version, struct edit_range range, const char *text);
void editor_close(struct session *session, const char *name);

/* Opens the file as it is on disk. */
void editor_open_file(struct session *session, const char *name);
/* Replaces the text, writes it to the disk, and tells the server of both. */
void editor_save(struct session *session, const char *name, int version, const char *text);

struct source_file {
    const char *name, *text;
    const char *target; /* NULL for `app` */
    const char *flags;  /* or NULL */
};

/* Writes the files, up to one with no name, and a database with an entry for each `.cu` among them. */
void write_project(struct session *session, const struct source_file *files);
#define PROJECT(...) ((const struct source_file[]){__VA_ARGS__, {0}})
#define SOURCE(file, ...) {.name = (file), .text = __VA_ARGS__}

/* Parameters for a request. */
json_t *about_document(struct session *session, const char *name);
json_t *about_position(struct session *session, const char *name, int line, int character);
json_t *about_range(struct session *session, const char *name, struct edit_range range);

/* Diagnostics as `LINE:CHARACTER rule`, joined by commas. */
const char *summary_of(struct session *session, const json_t *diagnostics);
/* The diagnostics last published for the file, or NULL. */
json_t *editor_shown(struct session *session, const char *name);
/* The same, once the file's current text has been checked. */
json_t *editor_checked(struct session *session, const char *name);
/* Waits until the file shows these, without asking the server anything. */
void editor_await_shown(struct session *session, const char *name, const char *summary);
#define assert_checked(session, name, summary)                                                                         \
    assert_string_equal(summary_of(session, editor_checked(session, name)), summary)

const char *editor_hover(struct session *session, const char *name, int line, int character);
/* Returns the text of the hover, once that no longer says that it is partial. */
const char *editor_indexed_hover(struct session *session, const char *name, int line, int character);

/* The server's worker, of which there must come to be exactly one. */
pid_t only_worker(struct session *session);

#endif
