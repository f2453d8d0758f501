#include "analysis/analysis.h"

#include <clang-c/Index.h>
#include <stdlib.h>

struct analyzer {
    CXIndex index;
};

struct analyzer *analyzer_new(void) { return must_calloc(sizeof(struct analyzer)); }
void analyzer_free(struct analyzer *analyzer) { free(analyzer); }

struct report *analyzer_run(struct analyzer *analyzer, const struct analysis_request *request,
                            const struct analysis_listener *listener) {
    (void)analyzer;
    (void)listener;
    return report_of_failure(request->path, "this build has no parser yet");
}

string_list analysis_parser_arguments(struct arena *arena, const struct build *build, enum pass pass) {
    (void)arena;
    return build->macros[pass];
}

const char *analysis_libclang_version(struct arena *arena) {
    CXString version = clang_getClangVersion();
    const char *copy = arena_string(arena, clang_getCString(version));
    clang_disposeString(version);
    return copy;
}
