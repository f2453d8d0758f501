/* The preludes and the common headers leave no invalid declaration. clang gives no error where one is used, and drops
 * the expression or the whole instantiation around it. */
#include "tests/analysis/subject.h"

#include "analysis/compilers/headers/embedded.h"

#include <clang-c/Index.h>
#include <stdio.h>
#include <stdlib.h>

static const char headers[] =
    "#include <algorithm>\n#include <array>\n#include <atomic>\n#include <cassert>\n"
    "#include <chrono>\n#include <cmath>\n#include <complex>\n#include <cstdio>\n"
    "#include <cstdlib>\n#include <cstring>\n#include <functional>\n#include <iostream>\n"
    "#include <memory>\n#include <random>\n#include <tuple>\n#include <vector>\n"
    "#include <math.h>\n"
    "#ifdef __HIP__\n#include <hip/hip_runtime.h>\n#include <hip/hip_fp16.h>\n"
    "#include <hip/hip_cooperative_groups.h>\n#else\n"
    "#include <cuda_fp16.h>\n#include <cuda_bf16.h>\n#include <cooperative_groups.h>\n#endif\n"
    "#if !defined(__HIP__) && !defined(XSPACED_STAND_IN)\n#include <cuComplex.h>\n"
    "#include <mma.h>\n#include <cuda/atomic>\n#include <cuda/std/array>\n#endif\n";

static void print_string(const char *prefix, CXString string) {
    fprintf(stderr, "%s%s\n", prefix, clang_getCString(string));
    clang_disposeString(string);
}

struct counts {
    size_t declarations, faults;
};

static enum CXChildVisitResult count_declaration(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    struct counts *counts = data;
    if (!clang_isDeclaration(cursor.kind)) return CXChildVisit_Continue;
    counts->declarations++;
    if (!clang_isInvalidDeclaration(cursor)) return CXChildVisit_Recurse;
    counts->faults++;
    print_string("invalid: ", clang_getCursorDisplayName(cursor));
    return CXChildVisit_Continue;
}

/* Bodies are skipped: the toolkit's have PTX and nvcc's builtins, and a gap in one that matters is found in the tree.
 */
static struct counts parse_headers(const struct build *build, enum pass pass, const char *path) {
    string_list arguments = analysis_parser_arguments(&scratch_arena, build, pass);
    ARRAY(struct CXUnsavedFile) files = {0};
    array_push(&scratch_arena, &files, (struct CXUnsavedFile){path, headers, strlen(headers)});
    for (const struct embedded_header *header = embedded_headers; header != embedded_headers + embedded_header_count;
         header++)
        array_push(&scratch_arena, &files,
                   (struct CXUnsavedFile){header->path, header->text.bytes, header->text.length});
    CXIndex index = clang_createIndex(0, 0);
    CXTranslationUnit parsed = clang_parseTranslationUnit(
        index, path, arguments.items, (int)arguments.count, files.items, (unsigned)files.count,
        CXTranslationUnit_KeepGoing | CXTranslationUnit_SkipFunctionBodies);
    assert_non_null(parsed);
    struct counts counts = {0};
    clang_visitChildren(clang_getTranslationUnitCursor(parsed), count_declaration, &counts);
    for (unsigned number = 0; number < clang_getNumDiagnostics(parsed); number++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(parsed, number);
        if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error) {
            counts.faults++;
            print_string("", clang_formatDiagnostic(diagnostic, clang_defaultDiagnosticDisplayOptions()));
        }
        clang_disposeDiagnostic(diagnostic);
    }
    clang_disposeTranslationUnit(parsed);
    clang_disposeIndex(index);
    return counts;
}

static void expect_valid(const char *command, bool needs_toolkit, int oldest, int newest) {
    for (int year = oldest; year <= newest; year += 3) {
        struct compiler compiler = {arena_format(&scratch_arena, "%s -std=c++%d", command, year), needs_toolkit};
        struct analysis_request request = request_for(compiler, headers);
        struct build build = analysis_first_build(&scratch_arena, &request);
        for (enum pass pass = 0; pass < PASS_COUNT; pass++) {
            struct counts counts = parse_headers(&build, pass, request.path);
            assert_true(counts.declarations > 10000);
            if (counts.faults) fail_msg("under %s", compiler.command);
        }
    }
}

/* The headers of CUDA 13 that come from CCCL need C++17. */
static void test_cuda_13(void **state) {
    (void)state;
    expect_valid("nvcc -arch=sm_90", true, 17, 20);
    expect_valid("clang++ -x cuda --cuda-gpu-arch=sm_80", true, 17, 23);
}

static void test_cuda_12(void **state) {
    (void)state;
    const char *root = getenv("XSPACED_TEST_CUDA12");
    if (!root) skip_for_want_of_toolkit();
    expect_valid(arena_format(&scratch_arena, "%s/bin/nvcc -arch=sm_80", root), true, 14, 20);
}

static void test_hip(void **state) {
    (void)state;
    expect_valid("hipcc", true, 14, 23);
}

static void test_the_stand_ins(void **state) {
    (void)state;
    expect_valid("nvcc", false, 14, 20);
    expect_valid("hipcc", false, 14, 23);
}

int main(void) {
    const struct CMUnitTest tests[] = {subject_test(test_cuda_13), subject_test(test_cuda_12), subject_test(test_hip),
                                       subject_test(test_the_stand_ins)};
    return exit_status(cmocka_run_group_tests(tests, NULL, NULL));
}
