#include "analysis/parse/unit.h"

#include "analysis/facts/extract/extract.h"
#include "analysis/headers/embedded.h"
#include "analysis/parse/respell.h"
#include "analysis/sources.h"
#include "support/file.h"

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
            if (!is_same_file(file->path, unit->path) &&
                !(unit->overlay.path && is_same_file(file->path, unit->overlay.path)))
                add_file(arena, &files, file->path, file->text);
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

struct respelling {
    struct arena *arena;
    unsaved_files *files;
    struct map seen;
};

static void respell_header(CXFile included, CXSourceLocation *stack, unsigned depth, CXClientData data) {
    struct respelling *respelling = data;
    CXString name = clang_getFileName(included);
    const char *path = clang_getCString(name);
    bool is_new = depth > 0 && !clang_Location_isInSystemHeader(stack[0]) &&
                  map_first_sight(respelling->arena, &respelling->seen, path, strlen(path));
    array_each (file, respelling->files) is_new = is_new && !is_same_file(file->Filename, path);
    struct text text;
    if (is_new && file_read(respelling->arena, path, LARGEST_SOURCE_FILE, &text) == 0) {
        struct text respelt = respell_for_clang(respelling->arena, text);
        if (respelt.bytes != text.bytes)
            add_file(respelling->arena, respelling->files, arena_string(respelling->arena, path), respelt);
    }
    clang_disposeString(name);
}

static CXTranslationUnit run_parser(CXIndex index, const struct unit *unit, const string_list *arguments,
                                    const unsaved_files *files) {
    CXTranslationUnit parsed = NULL;
    enum CXErrorCode error =
        clang_parseTranslationUnit2(index, unit->path, arguments->items, (int)arguments->count, files->items,
                                    (unsigned)files->count, parse_options(unit->mode), &parsed);
    return error == CXError_Success ? parsed : NULL;
}

/* Which headers a file includes is known only after a parse. So a project that needs them respelt is parsed twice. */
static CXTranslationUnit parse_respelt(struct arena *arena, CXIndex index, const struct unit *unit) {
    string_list arguments = all_arguments(arena, unit);
    unsaved_files files = files_in_memory(arena, unit);
    if (unit->build->dialect != DIALECT_NVCC) return run_parser(index, unit, &arguments, &files);
    for (size_t at = embedded_header_count; at < files.count; at++)
        files.items[at].Contents =
            respell_for_clang(arena, (struct text){files.items[at].Contents, files.items[at].Length}).bytes;
    CXTranslationUnit parsed = run_parser(index, unit, &arguments, &files);
    size_t count = files.count;
    struct respelling respelling = {arena, &files, {0}};
    if (parsed) clang_getInclusions(parsed, respell_header, &respelling);
    if (files.count == count) return parsed;
    clang_disposeTranslationUnit(parsed);
    return run_parser(index, unit, &arguments, &files);
}

struct facts *unit_parse(const struct unit *unit) {
    struct arena arena = {0};
    /* Leaving out the precompiled declarations also makes libclang list each instantiation that it made. */
    CXIndex index = clang_createIndex(/*excludeDeclarationsFromPCH=*/1, /*displayDiagnostics=*/0);
    CXTranslationUnit parsed = parse_respelt(&arena, index, unit);
    struct facts *facts = NULL;
    if (parsed &&
        (unit->mode != UNIT_PRECOMPILE || clang_saveTranslationUnit(parsed, unit->output_path, 0) == CXSaveError_None))
        facts = extract_facts(parsed, unit);
    clang_disposeTranslationUnit(parsed);
    clang_disposeIndex(index);
    arena_release(&arena);
    return facts;
}
