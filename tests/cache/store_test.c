#include "analysis/driver/cache/store.h"
#include "analysis/sources/request.h"

#include "support/file.h"
#include "support/path.h"

#include <fcntl.h>
#include <ftw.h>
#include <glob.h>
#include <inttypes.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <setjmp.h>

#include <cmocka.h>

static struct arena arena;
static struct store *store;
static char *home;

static int set_up(void **state) {
    (void)state;
    home = mkdtemp(arena_string(&arena, "/tmp/xspaced-store-XXXXXX"));
    store = store_new(STORE_CAPACITY);
    return home ? setenv("XDG_CACHE_HOME", home, 1) : -1;
}

static int remove_one(const char *path, const struct stat *status, int type, struct FTW *position) {
    (void)status, (void)type, (void)position;
    return remove(path);
}

static int remove_tree(const char *path) { return nftw(path, remove_one, 8, FTW_DEPTH | FTW_PHYS); }

static int tear_down(void **state) {
    (void)state;
    int status = remove_tree(home);
    store_free(store);
    arena_release(&arena);
    return status;
}

static const char *in_home(const char *path) { return path_resolve(&arena, home, path); }
static const char *folder(void) { return in_home("xspaced/headers-v1"); }
static const char *entry_file(uint64_t key) { return arena_format(&arena, "%s/%016" PRIx64 ".entry", folder(), key); }

static bool write_at(const char *path, off_t offset, const char *bytes) {
    int descriptor = open(path, O_WRONLY | O_CREAT, 0600);
    return descriptor >= 0 && pwrite(descriptor, bytes, strlen(bytes), offset) >= 0 && close(descriptor) == 0;
}

static struct store_entry put(uint64_t key, const char *payload) {
    struct store_write *write = store_begin(store, key);
    assert_non_null(write);
    assert_true(write_at(store_write_path(write), 0, payload));
    struct store_entry entry;
    assert_true(store_commit(write, &arena, (struct text){"in\0puts", 7}, &entry));
    return entry;
}

static bool has(uint64_t key) { return store_find(store, &arena, key, &(struct store_entry){0}); }

static void restart(uint64_t capacity) {
    store_free(store);
    store = store_new(capacity);
}

static size_t count_matches(const char *pattern) {
    glob_t found = {0};
    size_t count = glob(path_resolve(&arena, folder(), pattern), 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    globfree(&found);
    return count;
}

static size_t count_files(void) { return count_matches("*.*") + count_matches("drafts/*"); }

static void an_entry_outlives_its_process(void **state) {
    (void)state;
    assert_false(has(1));
    struct store_entry written = put(1, "payload"), found;
    restart(STORE_CAPACITY);
    assert_true(store_find(store, &arena, 1, &found));
    assert_string_equal(found.payload_path, written.payload_path);
    assert_int_equal(found.payload_hash, written.payload_hash);
    assert_int_equal(found.metadata.length, 7);
    assert_memory_equal(found.metadata.bytes, "in\0puts", 7);
    struct text payload;
    assert_int_equal(file_read(&arena, found.payload_path, 100, &payload), 0);
    assert_string_equal(payload.bytes, "payload");
    assert_false(has(2));
    assert_int_equal(store_usage(&arena).entries, 1);
    assert_null(store_usage(&arena).problem);
}

static void a_path_never_names_other_bytes(void **state) {
    (void)state;
    struct stat before, after;
    struct store_entry first = put(1, "first");
    assert_int_equal(stat(first.payload_path, &before), 0);
    assert_int_not_equal(put(1, "other").payload_hash, first.payload_hash);
    assert_false(file_is_regular(first.payload_path));
    assert_int_equal(count_files(), 2);
    assert_string_equal(put(1, "first").payload_path, first.payload_path);
    assert_true(has(1));
    assert_int_equal(stat(first.payload_path, &after), 0);
    assert_memory_equal(&before.st_mtim, &after.st_mtim, sizeof before.st_mtim);
}

static void damage_is_a_miss(void **state) {
    (void)state;
    assert_true(write_at(put(1, "payload").payload_path, 3, "X"));
    assert_int_equal(truncate(put(2, "payload").payload_path, 3), 0);
    assert_int_equal(unlink(put(3, "payload").payload_path), 0);
    for (uint64_t key = 4; key <= 7; key++) put(key, "payload");
    assert_true(write_at(entry_file(4), 18, "X"));
    assert_int_equal(truncate(entry_file(5), 20), 0);
    assert_int_equal(truncate(entry_file(6), 0), 0);
    assert_int_equal(rename(entry_file(7), entry_file(8)), 0);
    for (uint64_t key = 1; key <= 8; key++) {
        assert_false(has(key));
        put(key, "payload");
        assert_true(has(key));
    }
}

static void an_unfinished_write_leaves_the_old_entry(void **state) {
    (void)state;
    put(1, "old");
    struct store_write *write = store_begin(store, 1);
    assert_true(write_at(arena_format(&arena, "%s-1a2b3c4d", store_write_path(write)), 0, "half"));
    assert_true(has(1));
    store_abandon(write);
    assert_false(store_commit(store_begin(store, 1), &arena, (struct text){0}, &(struct store_entry){0}));
    assert_true(has(1));
    assert_int_equal(count_files(), 2);
    store_remove(1);
    assert_int_equal(count_files(), 0);
}

static void the_least_recently_used_goes_first(void **state) {
    (void)state;
    const char *payload = arena_format(&arena, "%1000s", "");
    restart(3500);
    for (uint64_t key = 1; key <= 3; key++) {
        put(key, payload);
        const struct timespec long_ago[] = {{.tv_sec = (time_t)key}, {.tv_sec = (time_t)key}};
        assert_int_equal(utimensat(AT_FDCWD, entry_file(key), long_ago, 0), 0);
    }
    assert_true(has(1));
    put(4, payload);
    assert_true(has(1) && !has(2) && has(3) && has(4));
    restart(10);
    put(5, payload);
    assert_true(has(5));
    assert_int_equal(count_files(), 2);
}

/* Returns once the child is half way through writing key 1. */
static pid_t start_stuck_writer(void) {
    pid_t child = fork();
    if (child == 0) {
        const char *path = store_write_path(store_begin(store, 1));
        write_at(path, 0, "half a payload");
        write_at(arena_format(&arena, "%s-1a2b3c4d", path), 0, "half");
        raise(SIGSTOP);
        _exit(0);
    }
    assert_int_equal(waitpid(child, NULL, WUNTRACED), child);
    return child;
}

static void kill_writer(pid_t child) {
    assert_int_equal(kill(child, SIGKILL), 0);
    assert_int_equal(waitpid(child, NULL, 0), child);
}

static void the_sweep_spares_only_the_living(void **state) {
    (void)state;
    put(2, "kept");
    pid_t child = start_stuck_writer();
    store_sweep();
    size_t while_alive = count_files();
    kill_writer(child);
    assert_int_equal(while_alive, 5);
    store_sweep();
    assert_int_equal(count_files(), 2);
    assert_true(has(2));
}

static void a_dead_holder_releases_the_lock(void **state) {
    (void)state;
    kill_writer(start_stuck_writer());
    struct text payload;
    assert_int_equal(file_read(&arena, put(1, "new").payload_path, 100, &payload), 0);
    assert_string_equal(payload.bytes, "new");
    assert_int_equal(count_files(), 2);
}

enum { RACERS = 6, RACED_KEYS = 10 };
static atomic_int builds;

static void *want_every_key(void *unused) {
    (void)unused;
    struct arena own = {0};
    struct store_entry entry;
    for (uint64_t key = 0; key < RACED_KEYS; key++) {
        struct store_write *write = store_begin(store, key);
        if (!write) continue;
        if (store_find(store, &own, key, &entry)) {
            store_abandon(write);
            continue;
        }
        builds++;
        usleep(1000);
        write_at(store_write_path(write), 0, "payload");
        store_commit(write, &own, (struct text){0}, &entry);
    }
    arena_release(&own);
    return NULL;
}

static void racers_build_each_entry_once(void **state) {
    (void)state;
    pthread_t threads[RACERS];
    for (int index = 0; index < RACERS; index++)
        assert_int_equal(pthread_create(&threads[index], NULL, want_every_key, NULL), 0);
    for (int index = 0; index < RACERS; index++) pthread_join(threads[index], NULL);
    assert_int_equal(builds, RACED_KEYS);
    for (uint64_t key = 0; key < RACED_KEYS; key++) assert_true(has(key));
}

static void the_folder_is_private(void **state) {
    (void)state;
    put(1, "payload");
    const char *directory = in_home("xspaced");
    assert_int_equal(chmod(directory, 0755), 0);
    assert_string_equal(cache_directory(&arena), directory);
    struct stat status;
    assert_int_equal(stat(directory, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0700);

    assert_int_equal(chmod(directory, 0777), 0);
    assert_false(has(1));
    assert_null(store_begin(store, 2));
    assert_string_equal(store_usage(&arena).problem, "other users can write to it");

    assert_int_equal(chmod(directory, 0700), 0);
    if (chown(directory, geteuid() + 1, (gid_t)-1) != 0) return; /* only root can give a folder away */
    assert_false(has(1));
    assert_string_equal(store_usage(&arena).problem, "another user owns it");
}

static void home_is_the_fallback(void **state) {
    (void)state;
    setenv("XDG_CACHE_HOME", "relative", 1);
    setenv("HOME", home, 1);
    assert_string_equal(cache_directory(&arena), in_home(".cache/xspaced"));
    unsetenv("HOME");
    assert_null(cache_directory(&arena));
    assert_null(store_begin(store, 1));
}

static void a_missing_folder_fails_softly(void **state) {
    (void)state;
    put(1, "payload");
    struct store_write *write = store_begin(store, 2);
    assert_int_equal(remove_tree(in_home("xspaced")), 0);
    assert_false(store_commit(write, &arena, (struct text){0}, &(struct store_entry){0}));
    assert_false(has(1));
    put(1, "payload");

    assert_int_equal(remove_tree(in_home("xspaced")), 0);
    assert_true(write_at(in_home("xspaced"), 0, "a file in the way"));
    assert_null(store_begin(store, 1));
    assert_string_equal(store_usage(&arena).problem, "it is not a folder");
}

static void a_full_disk_fails_softly(void **state) {
    (void)state;
    struct store_write *write = store_begin(store, 1);
    assert_true(write_at(store_write_path(write), 0, "payload"));
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    bool is_committed = store_commit(write, &arena, (struct text){"inputs", 6}, &(struct store_entry){0});
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(is_committed);
    assert_int_equal(count_files(), 0);
}

static void a_read_only_store_is_still_read(void **state) {
    (void)state;
    enum { NOBODY = 65534 };
    pid_t child = fork();
    if (child == 0) {
        /* Root can write anywhere. */
        if (geteuid() == 0 && (chown(home, NOBODY, NOBODY) != 0 || setuid(NOBODY) != 0)) _exit(2);
        struct store_write *write = store_begin(store, 1);
        bool is_stored = write && write_at(store_write_path(write), 0, "payload") &&
                         store_commit(write, &arena, (struct text){0}, &(struct store_entry){0});
        chmod(folder(), 0500);
        restart(STORE_CAPACITY);
        _exit(is_stored && has(1) && !store_begin(store, 2) && store_usage(&arena).problem ? 0 : 1);
    }
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    chmod(folder(), 0700);
    assert_int_equal(status, 0);
}

static void a_record_outlasts_every_entry(void **state) {
    (void)state;
    struct text record;
    restart(100);
    store_put_record(store, 1, (struct text){"report", 6});
    for (uint64_t key = 2; key < 10; key++) put(key, "a payload of some thirty bytes");
    assert_false(has(2));
    assert_true(store_find_record(&arena, 1, &record) && text_is(record, "report"));
    assert_int_equal(store_usage(&arena).records, 1);
    assert_true(write_at(arena_format(&arena, "%s/%016x.record", folder(), 1), 17, "X"));
    assert_false(store_find_record(&arena, 1, &record));
}

/* A listing would remove the payload that has no entry. */
static void a_write_lists_the_folder_only_if_it_is_full_or_uncounted(void **state) {
    (void)state;
    const char *orphan = arena_format(&arena, "%s/%016x.0.pch", folder(), 9);
    put(1, "payload");
    assert_true(write_at(orphan, 0, "orphan"));
    put(2, "payload");
    store_put_record(store, 3, (struct text){"report", 6});
    assert_true(file_is_regular(orphan));
    assert_int_equal(unlink(path_resolve(&arena, folder(), "tally")), 0);
    put(4, "payload");
    assert_false(file_is_regular(orphan));
    assert_true(has(1) && has(2) && has(4));
}

static void many_writes_stay_within_the_capacity(void **state) {
    (void)state;
    enum { CAPACITY = 400000 };
    restart(CAPACITY);
    for (uint64_t key = 1; key <= 300; key++) {
        store_put_record(store, key, as_text(arena_format(&arena, "%5000s", "")));
        assert_in_range(store_usage(&arena).bytes, key < 100 ? 0 : CAPACITY * 9 / 10, CAPACITY);
    }
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(an_entry_outlives_its_process),
        TEST(a_path_never_names_other_bytes),
        TEST(damage_is_a_miss),
        TEST(an_unfinished_write_leaves_the_old_entry),
        TEST(the_least_recently_used_goes_first),
        TEST(a_record_outlasts_every_entry),
        TEST(a_write_lists_the_folder_only_if_it_is_full_or_uncounted),
        TEST(many_writes_stay_within_the_capacity),
        TEST(the_sweep_spares_only_the_living),
        TEST(a_dead_holder_releases_the_lock),
        TEST(racers_build_each_entry_once),
        TEST(the_folder_is_private),
        TEST(home_is_the_fallback),
        TEST(a_missing_folder_fails_softly),
        TEST(a_full_disk_fails_softly),
        TEST(a_read_only_store_is_still_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
