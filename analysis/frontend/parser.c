#include "analysis/frontend/parser.h"

#include "analysis/compilers/headers/embedded.h"
#include "analysis/frontend/amendments.h"
#include "analysis/frontend/extract/extract.h"
#include "analysis/frontend/skim.h"
#include "support/hash.h"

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

uint64_t parser_environment(void) {
    static const char *const names[] = {"CPATH", "CPLUS_INCLUDE_PATH"};
    uint64_t hash = 0;
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        const char *value = getenv(names[index]);
        hash = hash_string(hash, value ? value : "");
    }
    return hash;
}

const char *parser_version(struct arena *arena) {
    CXString version = clang_getClangVersion();
    const char *copy = arena_string(arena, clang_getCString(version));
    clang_disposeString(version);
    return copy;
}

static string_list all_arguments(struct arena *arena, const struct unit *unit) {
    /* The toolkit's headers never parse without errors. clang validates only by size and whole seconds, so the cache
     * does it. */
    static const char *const lenient[] = {"-Xclang", "-fallow-pch-with-compiler-errors", "-Xclang",
                                          "-fno-validate-pch"};
    string_list arguments = unit->arguments;
    arguments.capacity = 0;
    for (size_t index = 0; index < COUNT_OF(lenient); index++) array_push(arena, &arguments, lenient[index]);
    if ((unit->mode == UNIT_PRECOMPILE && !unit->skips_bodies) || unit->mode == UNIT_WITH_OWN_INSTANTIATIONS)
        array_push(arena, &arguments, "-fpch-instantiate-templates");
    if (unit->precompiled_path) {
        array_push(arena, &arguments, "-include-pch");
        array_push(arena, &arguments, unit->precompiled_path);
    }
    return arguments;
}

static unsigned parse_options(const struct unit *unit) {
    unsigned options = CXTranslationUnit_KeepGoing | CXTranslationUnit_VisitImplicitAttributes;
    if (unit->mode != UNIT_FULL && unit->mode != UNIT_WARM) options |= CXTranslationUnit_Incomplete;
    if (unit->output_path) options |= CXTranslationUnit_ForSerialization;
    if (unit->skips_bodies) options |= CXTranslationUnit_SkipFunctionBodies;
    return options;
}

/* Each layer needs a name of its own, or clang takes it to be in the precompiled header already. */
static const char *prologue_path(struct arena *arena, const struct unit *unit) {
    unsigned depth = 0;
    for (const struct facts *layer = unit->below; layer; layer = layer->below) depth++;
    return arena_format(arena, EMBEDDED_ROOT "/prologue-%u.h", depth);
}

/* libclang has no query for `__COUNTER__`, so the text gets a last line whose number is that value. */
static const char counter_probe[] = "\n\n#line __COUNTER__\n";

static struct text with_ending(struct arena *arena, const struct unit *unit, struct text text) {
    const char *ending = skims_includes(unit) ? skim_ending : counter_probe;
    size_t length = strlen(ending);
    char *bytes = arena_alloc(arena, text.length + length + 1);
    if (text.length) memcpy(bytes, text.bytes, text.length);
    memcpy(bytes + text.length, ending, length + 1);
    return (struct text){bytes, text.length + length};
}

static unsigned final_counter(CXTranslationUnit parsed, const struct unit *unit) {
    /* A warm layer's uses of `__COUNTER__` do not count, since the file's text is parsed again on top of it. */
    if (unit->mode == UNIT_WARM) return unit->below->counter;
    unsigned end = (unsigned)(unit->text.length + strlen(counter_probe)), line = 0;
    clang_getPresumedLocation(clang_getLocationForOffset(parsed, clang_getFile(parsed, unit->path), end), NULL, &line,
                              NULL);
    return line;
}

static CXTranslationUnit run_parser(CXIndex index, const struct amendments *amendments) {
    struct arena *arena = amendments->arena;
    const struct unit *unit = amendments->unit;
    string_list arguments = all_arguments(arena, unit);
    if (amendments->delays_templates) array_push(arena, &arguments, "-fdelayed-template-parsing");
    unsaved_files files = {0};
    for (size_t at = 0; at < embedded_header_count; at++)
        add_file(arena, &files, embedded_headers[at].path, embedded_headers[at].text);
    array_each (file, &amendments->files)
        add_file(arena, &files, file->path,
                 equals(file->path, unit->path) ? with_ending(arena, unit, file->text) : file->text);
    if (*amendments->prologue) {
        const char *path = prologue_path(arena, unit);
        const char *text = arena_format(arena, "#pragma clang system_header\n%s", amendments->prologue);
        add_file(arena, &files, path, as_text(text));
        array_push(arena, &arguments, "-include");
        array_push(arena, &arguments, path);
    }
    if (skims_includes(unit)) return skim_parse(index, arena, unit, arguments, files);
    CXTranslationUnit parsed = NULL;
    enum CXErrorCode error =
        clang_parseTranslationUnit2(index, unit->path, arguments.items, (int)arguments.count, files.items,
                                    (unsigned)files.count, parse_options(unit), &parsed);
    return error == CXError_Success ? parsed : NULL;
}

/* Lambdas that C++ cannot tell apart share one answer, which is then wrong for some. */
static void admit_wrong_guesses(struct facts *facts) {
    array_each (question, &facts->closure_questions) {
        struct place place = facts_function(facts, question->lambda)->place;
        if (question->guess != question->answer && is_non_system(place))
            array_push(&facts->arena, &facts->errors,
                       (struct parser_error){.place = place,
                                             .message = "a closure trait cannot tell this macro call's lambdas apart"});
    }
}

/* A sketch reports no errors, and some come only from its skipped bodies. But a missing header may appear later. */
static void keep_only_missing_headers(struct facts *facts) {
    array_retain(error, &facts->errors, error->kind == ERROR_MISSING_HEADER || error->kind == ERROR_PRECOMPILED_HEADER);
}

/* A header's own mistakes stay, whatever follows it. */
bool error_can_be_precompiled(const struct facts *facts, const struct parser_error *error) {
    array_each (note, &error->notes)
        if (note->role != NOTE_OTHER) return false;
    return error->kind != ERROR_MISSING_HEADER && error->kind != ERROR_PRECOMPILED_HEADER &&
           error->place.file != PREAMBLE_FILE && !facts->rewordings.count && !facts->closure_questions.count;
}

/* The toolkit's prelude pops all that it pushes, so only a layer on that one can have left something. */
bool may_lack_pushed_macro(const struct facts *facts) {
    return facts->has_unmatched_pop && facts->below && facts->below->below;
}

bool can_be_precompiled(const struct unit *unit, const struct facts *facts) {
    if (may_lack_pushed_macro(facts)) return false;
    for (size_t index = unit->below ? unit->below->errors.count : 0; index < facts->errors.count; index++)
        if (unit->mode == UNIT_WARM || !error_can_be_precompiled(facts, &facts->errors.items[index])) return false;
    return true;
}

struct facts *unit_parse(const struct unit *unit) {
    /* Each amendment can bring code into view that needs another. */
    enum { MOST_PARSES = 6 };
    struct arena arena = {0};
    /* Leaving out the precompiled declarations also makes libclang list each instantiation that it made. */
    CXIndex index = clang_createIndex(/*excludeDeclarationsFromPCH=*/1, /*displayDiagnostics=*/0);
    struct amendments amendments = amendments_for(&arena, unit);
    CXTranslationUnit parsed = NULL;
    struct facts *facts = NULL;
    int count = 0;
    do {
        clang_disposeTranslationUnit(parsed);
        facts_free(facts);
        parsed = run_parser(index, &amendments);
        facts = parsed ? extract_facts(parsed, unit) : NULL;
    } while (facts && ++count < MOST_PARSES && !skims_includes(unit) && amendments_learn(&amendments, facts));
    if (facts && skims_includes(unit) && !skim_finish(facts, unit)) {
        facts_free(facts);
        facts = NULL;
    }
    if (facts) facts->counter = final_counter(parsed, unit);
    if (facts) admit_wrong_guesses(facts);
    if (facts && unit->mode == UNIT_PRECOMPILE) amendments_mark_headers(&amendments, facts);
    if (facts && unit->skips_bodies) keep_only_missing_headers(facts);
    /* A warm layer's text is no part of the program. */
    if (facts && unit->mode == UNIT_WARM) facts->files.count = facts->pragmas.count = 0;
    if (facts && unit->output_path && can_be_precompiled(unit, facts) &&
        clang_saveTranslationUnit(parsed, unit->output_path, 0) != CXSaveError_None) {
        facts_free(facts);
        facts = NULL;
    }
    clang_disposeTranslationUnit(parsed);
    clang_disposeIndex(index);
    arena_release(&arena);
    return facts;
}
