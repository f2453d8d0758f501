#include "analysis/parse/unit.h"

#include "analysis/facts/extract/extract.h"
#include "analysis/headers/embedded.h"
#include "analysis/sources.h"

#include <clang-c/Index.h>
#include <stdlib.h>

/* LLVM gives the thread that first saves a file a signal stack of its own, which AddressSanitizer would take for its
 * own and fail to unmap. Builds without the sanitizer never call this. */
// NOLINTBEGIN(bugprone-reserved-identifier, misc-use-internal-linkage)
const char *__asan_default_options(void);
const char *__asan_default_options(void) { return "use_sigaltstack=0"; }
// NOLINTEND(bugprone-reserved-identifier, misc-use-internal-linkage)

void parser_initialize(void) {
    /* Our threads have the large stacks. And after a crash nothing is sound: let the worker die and be replaced. */
    setenv("LIBCLANG_NOTHREADS", "1", 1);
    setenv("LIBCLANG_DISABLE_CRASH_RECOVERY", "1", 1);
    clang_disposeIndex(clang_createIndex(0, 0));
}

const char *parser_version(struct arena *arena) {
    CXString version = clang_getClangVersion();
    const char *copy = arena_string(arena, clang_getCString(version));
    clang_disposeString(version);
    return copy;
}

typedef ARRAY(struct CXUnsavedFile) unsaved_files;

static void add_file(struct arena *arena, unsaved_files *files, const char *path, struct text text) {
    array_push(arena, files, (struct CXUnsavedFile){path, text.bytes ? text.bytes : "", text.length});
}

static unsaved_files files_in_memory(struct arena *arena, const struct unit *unit) {
    unsaved_files files = {0};
    for (size_t index = 0; index < embedded_header_count; index++)
        add_file(arena, &files, embedded_headers[index].path, embedded_headers[index].text);
    if (unit->mode != UNIT_PRECOMPILE)
        array_each (file, &unit->request->unsaved)
            if (!is_same_file(file->path, unit->path) && !(unit->overlay.path && is_same_file(file->path, unit->overlay.path))) add_file(arena, &files, file->path, file->text);
 if (unit->overlay.path) add_file(arena, &files, unit->overlay.path, unit->overlay.text);
    add_file(arena, &files, unit->path, unit->text);
    return files;
}

static string_list all_arguments(struct arena *arena, const struct unit *unit) {
    /* The toolkit's headers never parse without errors. clang validates by size and whole seconds, so we do it. */
    static const char *const lenient[] = {"-Xclang", "-fallow-pch-with-compiler-errors", "-Xclang",
                                          "-fno-validate-pch"};
    string_list arguments = unit->arguments;
    arguments.capacity = 0;
    for (size_t index = 0; index < COUNT_OF(lenient); index++) array_push(arena, &arguments, lenient[index]);
    if (unit->mode == UNIT_PRECOMPILE) array_push(arena, &arguments, "-fpch-instantiate-templates");
    if (unit->precompiled_path) {
        array_push(arena, &arguments, "-include-pch");
        array_push(arena, &arguments, unit->precompiled_path);
    }
    return arguments;
}

static unsigned parse_options(enum unit_mode mode) {
    unsigned options = CXTranslationUnit_KeepGoing | CXTranslationUnit_VisitImplicitAttributes;
    if (mode != UNIT_FULL) options |= CXTranslationUnit_Incomplete;
    if (mode == UNIT_PRECOMPILE) options |= CXTranslationUnit_ForSerialization;
    return options;
}

struct facts *unit_parse(const struct unit *unit) {
    struct arena arena = {0};
    string_list arguments = all_arguments(&arena, unit);
    unsaved_files files = files_in_memory(&arena, unit);
    /* Leaving out the precompiled declarations also makes libclang list each instantiation that it made. */
    CXIndex index = clang_createIndex(/*excludeDeclarationsFromPCH=*/1, /*displayDiagnostics=*/0);
    CXTranslationUnit parsed = NULL;
    struct facts *facts = NULL;
    if (clang_parseTranslationUnit2(index, unit->path, arguments.items, (int)arguments.count, files.items,
                                    (unsigned)files.count, parse_options(unit->mode), &parsed) == CXError_Success) {

        if (unit->mode != UNIT_PRECOMPILE ||
            clang_saveTranslationUnit(parsed, unit->output_path, 0) == CXSaveError_None)
            facts = extract_facts(parsed, unit);
        clang_disposeTranslationUnit(parsed);
    }
    clang_disposeIndex(index);
    arena_release(&arena);
    return facts;
}
