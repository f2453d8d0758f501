/* The fuzz targets. Each feeds one parser, and checks what must hold for any input. */
#ifndef XSPACED_TESTS_FUZZ_FUZZ_H
#define XSPACED_TESTS_FUZZ_FUZZ_H

#include "support/arena.h"
#include "support/text.h"

#undef NDEBUG
#include <assert.h>

/* The input has no NUL after it. The arena is released after each call. */
typedef void fuzz_target(struct arena *arena, struct text input);

fuzz_target fuzz_frames, fuzz_uris, fuzz_edits, fuzz_worker_messages;
fuzz_target fuzz_cmake;
fuzz_target fuzz_make;
fuzz_target fuzz_commands, fuzz_response_files, fuzz_scripts, fuzz_settings, fuzz_database;

/* Takes the input up to the next form feed, or all that is left. */
struct text next_part(struct text *input);

/* The files that the code under test can read are the parts of this text, named a, b, c and so on in any folder. */
void set_files(struct text parts);
/* From now on, every other file has this text. */
void set_any_file(struct text text);

#endif
