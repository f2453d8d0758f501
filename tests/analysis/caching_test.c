/* Whatever happens to headers, flags or the cache may cost time, and never gives a wrong result. */
#include "tests/analysis/subject.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const char source[] = "#include <seed.h>\n__global__ void k() { seed(); }\n";
/* Of one length. */
static const char on_host[] = "__host__   int seed() { return 4; }\n",
                  on_device[] = "__device__ int seed() { return 4; }\n";
static const struct compiler WITH_FOLDERS = {"nvcc --extended-lambda -Inear -Ifar", false};

enum verdict { CLEAN, FAULTY };

static void expect_report(const struct report *report, enum verdict verdict) {
    if (verdict == CLEAN) {
        assert_string_equal(findings_text(report), "");
    } else {
        assert_true(contains(findings_text(report), "kernel 'k' calls 'seed'"));
        assert_int_equal(report->findings.count, 1);
    }
}

static void count_compilation(void *count) { ++*(int *)count; }

/* As a new process would. Gives how often headers were compiled. */
static int expect_from_new_analyzer(const struct analysis_request *request, enum verdict verdict) {
    int compilations = 0;
    struct analysis_listener listener = {.on_compiling_headers = count_compilation, .context = &compilations};
    struct analyzer *analyzer = analyzer_new();
    struct report *report = analyzer_run(analyzer, request, &listener);
    expect_report(report, verdict);
    report_free(report);
    analyzer_free(analyzer);
    return compilations;
}

static void expect_verdict(const struct analysis_request *request, enum verdict verdict) {
    expect_report(analyse(request), verdict);
    expect_from_new_analyzer(request, verdict);
}

/* A header that was written just now is not trusted to stay as it is, and would not be cached. */
static void write_settled(const char *name, const char *text) {
    scratch_write(name, text);
    usleep(30 * 1000);
}

static struct analysis_request cached_request(void) {
    write_settled("far/seed.h", on_host);
    struct analysis_request request = request_for(WITH_FOLDERS, source);
    expect_report(analyse(&request), FAULTY);
    assert_int_equal(expect_from_new_analyzer(&request, FAULTY), 0);
    return request;
}

static void test_a_header_changes_and_keeps_its_size_and_time(void **state) {
    (void)state;
    struct analysis_request request = cached_request();
    for (int round = 0; round < 4; round++) {
        struct stat before;
        assert_int_equal(stat(scratch_path("far/seed.h"), &before), 0);
        scratch_write("far/seed.h", round % 2 ? on_host : on_device);
        struct timespec times[] = {before.st_atim, before.st_mtim};
        assert_int_equal(utimensat(AT_FDCWD, scratch_path("far/seed.h"), times, 0), 0);
        if (round < 2) expect_from_new_analyzer(&request, round % 2 ? FAULTY : CLEAN);
        expect_verdict(&request, round % 2 ? FAULTY : CLEAN);
    }
}

static void test_a_new_header_shadows_another(void **state) {
    (void)state;
    struct analysis_request request = cached_request();
    write_settled("near/seed.h", on_device);
    expect_verdict(&request, CLEAN);
    assert_int_equal(remove(scratch_path("near/seed.h")), 0);
    expect_verdict(&request, FAULTY);
}

static void test_a_header_is_shadowed_from_its_includers_folder(void **state) {
    (void)state;
    write_settled("far/inner.h", on_host);
    write_settled("far/deep/outer.h", "#include \"inner.h\"\n");
    struct analysis_request request =
        request_for(WITH_FOLDERS, "#include <deep/outer.h>\n__global__ void k() { seed(); }\n");
    expect_verdict(&request, FAULTY);
    write_settled("far/deep/inner.h", on_device);
    expect_verdict(&request, CLEAN);
}

static void test_a_header_that_was_asked_for_appears(void **state) {
    (void)state;
    write_settled("far/seed.h", "#if __has_include(<extra.h>)\n__device__\n#endif\nint seed() { return 4; }\n");
    struct analysis_request request = request_for(WITH_FOLDERS, source);
    expect_verdict(&request, FAULTY);
    write_settled("far/extra.h", "");
    expect_verdict(&request, CLEAN);
}

static void test_a_missing_header_appears_and_goes(void **state) {
    (void)state;
    struct analysis_request request = request_for(WITH_FOLDERS, source);
    assert_true(contains(findings_text(analyse(&request)), "incomplete-analysis"));
    write_settled("far/seed.h", on_host);
    expect_verdict(&request, FAULTY);
    assert_int_equal(remove(scratch_path("far/seed.h")), 0);
    assert_true(contains(findings_text(analyse(&request)), "incomplete-analysis"));
}

static void test_a_flag_changes(void **state) {
    (void)state;
    write_settled("far/seed.h", "#ifdef ON_DEVICE\n__device__\n#endif\nconstexpr int seed() { return 1; }\n");
    write_settled("other/seed.h", on_device);
    static const char *const flags[] = {"-DON_DEVICE", "-Iother", "--expt-relaxed-constexpr"};
    struct analysis_request request = request_for(WITH_FOLDERS, source);
    for (size_t index = 0; index < COUNT_OF(flags); index++) {
        expect_verdict(&request, FAULTY);
        struct compiler changed = {arena_format(&scratch_arena, "nvcc --extended-lambda %s -Ifar", flags[index]),
                                   false};
        struct analysis_request other = request_for(changed, source);
        expect_verdict(&other, CLEAN);
    }
}

static void (*damage)(const char *path, off_t size);
static int damaged_files;

static int damage_file(const char *path, const struct stat *status, int kind) {
    if (kind != FTW_F || !status->st_size) return 0;
    damage(path, status->st_size);
    damaged_files++;
    return 0;
}

static void cut_short(const char *path, off_t size) {
    assert_int_equal(chmod(path, 0600), 0);
    assert_int_equal(truncate(path, size / 2), 0);
}

static void corrupt(const char *path, off_t size) {
    assert_int_equal(chmod(path, 0600), 0);
    int file = open(path, O_WRONLY | O_CLOEXEC);
    assert_int_equal(pwrite(file, "garbage!", 8, size / 2), 8);
    close(file);
}

static void evict(const char *path, off_t size) {
    (void)size;
    assert_int_equal(remove(path), 0);
}

static const char *shared_cache;

static int set_up_own_cache(void **state) {
    shared_cache = getenv("XDG_CACHE_HOME");
    return subject_set_up(state) || setenv("XDG_CACHE_HOME", scratch_path("cache"), 1);
}

static int tear_down_own_cache(void **state) {
    if (shared_cache)
        setenv("XDG_CACHE_HOME", shared_cache, 1);
    else
        unsetenv("XDG_CACHE_HOME");
    return subject_tear_down(state);
}

static void test_the_cache_is_damaged(void **state) {
    (void)state;
    void (*const damages[])(const char *, off_t) = {cut_short, corrupt, evict};
    struct analysis_request request = cached_request();
    for (size_t index = 0; index < COUNT_OF(damages); index++) {
        damage = damages[index];
        damaged_files = 0;
        assert_int_equal(ftw(scratch_path("cache"), damage_file, 8), 0);
        assert_true(damaged_files >= 2);
        expect_report(analyse(&request), FAULTY);
        assert_int_equal(expect_from_new_analyzer(&request, FAULTY), 0);
    }
}

static mode_t folder_mode;

static int set_folder_mode(const char *path, const struct stat *status, int kind) {
    (void)status;
    return kind == FTW_D ? chmod(path, folder_mode) : 0;
}

static void test_the_cache_cannot_be_written(void **state) {
    (void)state;
    struct analysis_request request = cached_request();
    folder_mode = 0500;
    assert_int_equal(ftw(scratch_path("cache"), set_folder_mode, 8), 0);
    write_settled("far/seed.h", on_device);
    expect_verdict(&request, CLEAN);
    folder_mode = 0700;
    assert_int_equal(ftw(scratch_path("cache"), set_folder_mode, 8), 0);

    /* Modes do not stop root, but a file in the folder's place does. */
    setenv("XDG_CACHE_HOME", scratch_path("far/seed.h"), 1);
    write_settled("far/seed.h", on_host);
    expect_verdict(&request, FAULTY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        subject_test(test_a_header_changes_and_keeps_its_size_and_time),
        subject_test(test_a_new_header_shadows_another),
        subject_test(test_a_header_is_shadowed_from_its_includers_folder),
        subject_test(test_a_header_that_was_asked_for_appears),
        subject_test(test_a_missing_header_appears_and_goes),
        subject_test(test_a_flag_changes),
        cmocka_unit_test_setup_teardown(test_the_cache_is_damaged, set_up_own_cache, tear_down_own_cache),
        cmocka_unit_test_setup_teardown(test_the_cache_cannot_be_written, set_up_own_cache, tear_down_own_cache),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
