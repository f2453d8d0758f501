#include "tests/toolchain/scratch.h"

#include "analysis/compilers/toolchain/words.h"
#include "support/buffer.h"
#include "support/disk.h"
#include "support/file.h"
#include "support/path.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

struct arena scratch_arena;
const char *scratch_root;
static const char *original_path;

int scratch_set_up(void **state) {
    (void)state;
    string_list names = {0};
    words_split_string(&scratch_arena,
                       "CUDA_PATH CUDA_HOME CUDA_ROOT CUDAToolkit_ROOT CUDA_TOOLKIT_ROOT_DIR HIP_PATH ROCM_PATH "
                       "ROCM_HOME ROCM_ROOT CONDA_PREFIX NVCC_CCBIN NVCC_APPEND_FLAGS NVCC_PREPEND_FLAGS "
                       "HIP_PLATFORM HIPCC_COMPILE_FLAGS_APPEND XSPACED_RESOURCE_DIRECTORY CPATH CPLUS_INCLUDE_PATH",
                       &names);
    array_each (name, &names) unsetenv(*name);
    original_path = arena_string(&scratch_arena, getenv("PATH"));
    const char *folder = mkdtemp(arena_string(&scratch_arena, "/tmp/xspaced-test-XXXXXX"));
    scratch_root = folder ? disk_real_path(&scratch_arena, folder) : NULL;
    return scratch_root ? 0 : -1;
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *position) {
    (void)status, (void)kind, (void)position;
    return remove(path);
}

int scratch_tear_down(void **state) {
    (void)state;
    if (original_path) setenv("PATH", original_path, 1);
    int result = nftw(scratch_root, remove_one, 16, FTW_DEPTH | FTW_PHYS);
    arena_release(&scratch_arena);
    return result;
}

const char *scratch_path(const char *name) { return path_resolve(&scratch_arena, scratch_root, name); }

static const char *replace(const char *text, const char *old, const char *new) {
    if (!text) return "(none)";
    struct buffer result = {0};
    const char *end = text + strlen(text);
    for (const char *at; (at = memmem(text, (size_t)(end - text), old, strlen(old)));) {
        buffer_add(&result, text, (size_t)(at - text));
        buffer_add_string(&result, new);
        text = at + strlen(old);
    }
    buffer_add_string(&result, text);
    return buffer_finish(&result, &scratch_arena);
}

const char *scratch_expand(const char *text) { return replace(text, "~", scratch_root); }
const char *scratch_abridge(const char *text) { return replace(text, scratch_root, "~"); }

static void make_parents(const char *path) {
    const char *parent = path_parent(&scratch_arena, path);
    if (file_is_directory(parent)) return;
    make_parents(parent);
    assert_int_equal(mkdir(parent, 0700), 0);
}

void scratch_write(const char *name, const char *text) {
    make_parents(scratch_path(name));
    FILE *file = fopen(scratch_path(name), "we");
    if (!file) abort();
    fputs(scratch_expand(text), file);
    assert_int_equal(fclose(file), 0);
}

void scratch_link(const char *name, const char *target) {
    make_parents(scratch_path(name));
    assert_int_equal(symlink(scratch_expand(target), scratch_path(name)), 0);
}

const char *joined(const string_list *list) {
    struct buffer text = {0};
    array_each (item, list) buffer_format(&text, "%s%s", item == list->items ? "" : "|", *item);
    return scratch_abridge(buffer_finish(&text, &scratch_arena));
}

struct build build_with(const char *name, const char *command, const struct build_overrides *overrides) {
    static const struct build_overrides none;
    struct compile_command compile = {.directory = scratch_root};
    words_split_string(&scratch_arena, scratch_expand(command), &compile.arguments);
    struct build build;
    build_resolve(&scratch_arena, scratch_path(name), &compile, overrides ? overrides : &none, &build);
    return build;
}
