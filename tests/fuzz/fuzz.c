/* libFuzzer's entry points, and the small world that the targets run in. */
#include "tests/fuzz/fuzz.h"

#include "analysis/diagnostics/rules/table.h"
#include "analysis/driver/cache/store.h"
#include "support/array.h"
#include "support/path.h"
#include "support/stamp.h"

#include <dirent.h>
#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static const struct {
    const char *option;
    fuzz_target *run;
} targets[] = {
    {"--target=cmake", fuzz_cmake},
    {"--target=commands", fuzz_commands},
    {"--target=database", fuzz_database},
    {"--target=edits", fuzz_edits},
    {"--target=frames", fuzz_frames},
    {"--target=make", fuzz_make},
    {"--target=response-files", fuzz_response_files},
    {"--target=scripts", fuzz_scripts},
    {"--target=settings", fuzz_settings},
    {"--target=uris", fuzz_uris},
    {"--target=worker-messages", fuzz_worker_messages},
};

static fuzz_target *chosen;
static struct text files, any_file;

struct text next_part(struct text *input) {
    const char *end = input->length ? memchr(input->bytes, '\f', input->length) : NULL;
    struct text part = {input->bytes, end ? (size_t)(end - input->bytes) : input->length};
    size_t taken = part.length + (end != NULL);
    *input = (struct text){input->bytes + taken, input->length - taken};
    return part;
}

void set_files(struct text parts) { files = parts; }
void set_any_file(struct text text) { any_file = text; }

/* These stand in for the table of rules, which would bring the whole analysis along. */
const struct rule rule_incomplete_analysis = {
    .name = "incomplete-analysis", .marks_gap = true, .is_mandatory = true, .is_about_parse = true};
const struct rule rule_compiler_error = {.name = "compiler-error", .is_about_parse = true};
const struct rule rule_unused_ignore = {.name = "unused-ignore", .needs_all_analyses = true};
static const struct rule *const rules[] = {&rule_incomplete_analysis, &rule_compiler_error, &rule_unused_ignore};

size_t rule_count(void) { return COUNT_OF(rules); }
const struct rule *rule_at(size_t index) { return rules[index]; }

const struct rule *rule_named(const char *name) {
    for (size_t index = 0; index < COUNT_OF(rules); index++)
        if (equals(rules[index]->name, name)) return rules[index];
    return NULL;
}

/* This stands in for the cache, which would bring the store along. */
const char *cache_directory(struct arena *arena) {
    (void)arena;
    return NULL;
}

/* libFuzzer and the linker choose these names and types. */
// NOLINTBEGIN(bugprone-reserved-identifier, misc-use-internal-linkage, readability-non-const-parameter)
int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);
int __wrap_file_read(struct arena *arena, const char *path, size_t limit, struct text *contents);
char *__wrap_disk_read_start(struct arena *arena, const char *path, size_t limit);
string_list __wrap_disk_list(struct arena *arena, const char *directory, const char *prefix);
struct stamp __wrap_stamp_take(const char *path);
DIR *__wrap_opendir(const char *path);
DIR *__real_opendir(const char *path);

int LLVMFuzzerInitialize(int *count, char ***arguments) {
    for (size_t index = 0; index < COUNT_OF(targets) && *count > 1; index++)
        if (equals((*arguments)[1], targets[index].option)) chosen = targets[index].run;
    if (chosen) return 0;
    fputs("fuzz: the first argument must be --target=NAME\n", stderr);
    exit(2);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    struct arena arena = {0};
    set_files((struct text){"", 0});
    chosen(&arena, (struct text){(const char *)bytes, length});
    arena_release(&arena);
    return 0;
}

/* These replace every way to open a file, so that a path which the fuzzer makes up never opens a real one. */
int __wrap_file_read(struct arena *arena, const char *path, size_t limit, struct text *contents) {
    struct text rest = files;
    for (char name[] = "a"; rest.length > 0 && name[0] <= 'z'; name[0]++) {
        struct text part = next_part(&rest);
        if (!equals(path_name(path), name)) continue;
        if (part.length > limit) return EFBIG;
        *contents = (struct text){arena_copy(arena, part.bytes, part.length), part.length};
        return 0;
    }
    if (!any_file.bytes) return ENOENT;
    *contents = (struct text){arena_copy(arena, any_file.bytes, any_file.length), any_file.length};
    return 0;
}

char *__wrap_disk_read_start(struct arena *arena, const char *path, size_t limit) {
    struct text text;
    return __wrap_file_read(arena, path, limit, &text) == 0 ? arena_string(arena, text.bytes) : NULL;
}

string_list __wrap_disk_list(struct arena *arena, const char *directory, const char *prefix) {
    (void)arena;
    (void)directory;
    (void)prefix;
    return (string_list){0};
}

/* While every file has a text, all in the made-up folder exist, and nothing else does. */
struct stamp __wrap_stamp_take(const char *path) {
    bool exists = any_file.bytes && path_is_inside(path, "/no-such-folder");
    return (struct stamp){.identity = exists, .is_regular = exists};
}

/* libFuzzer lists its corpus through this too. */
DIR *__wrap_opendir(const char *path) { return any_file.bytes ? NULL : __real_opendir(path); }
// NOLINTEND(bugprone-reserved-identifier, misc-use-internal-linkage, readability-non-const-parameter)
