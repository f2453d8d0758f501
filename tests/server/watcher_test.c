/* The watcher of files, without a server around it. */
#include "tests/toolchain/scratch.h"

#include "server/lsp/watcher.h"
#include "support/stamp.h"

#include <stdio.h>

static void count_changes(void *count, const string_list *changed) { *(size_t *)count += changed->count; }

static void a_file_that_is_read_between_its_coming_and_going_has_changed(void **state) {
    (void)state;
    uv_loop_t loop;
    uv_loop_init(&loop);
    size_t changes = 0;
    struct watcher *watcher = watcher_new(&loop, count_changes, &changes);
    const char *path = scratch_path("generated.h");
    string_list paths = {0};
    array_push(&scratch_arena, &paths, path);
    watcher_set(watcher, &paths, stamp_clock());
    watcher_look(watcher);
    changes = 0;

    struct timespec read_at = stamp_clock();
    scratch_write("generated.h", "");
    assert_int_equal(remove(path), 0);
    watcher_note_read(watcher, path, read_at);
    watcher_look(watcher);
    assert_int_equal(changes, 1);
    watcher_look(watcher);
    assert_int_equal(changes, 1);

    watcher_close(watcher);
    uv_run(&loop, UV_RUN_DEFAULT);
    assert_int_equal(uv_loop_close(&loop), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_file_that_is_read_between_its_coming_and_going_has_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
