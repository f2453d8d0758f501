/* Only libclang's indexer can skip some bodies and parse others in one run. It skips those of system headers, and all
 * that a system header includes is one too. */
#include "analysis/frontend/skim.h"

#include "support/system.h"

#include <unistd.h>

#define END_OF_SKIM EMBEDDED_ROOT "/end-of-skim"
#define SYSTEM_WRAPPER EMBEDDED_ROOT "/skim.h"

/* The indexer cannot be told to instantiate nothing, but clang does so by itself after a fatal error. */
const char skim_ending[] = "\n\n;\n#include \"" END_OF_SKIM "\"\n";

static void add_option(struct arena *arena, string_list *arguments, const char *name, const char *value) {
    const char *const words[] = {"-Xclang", name, "-Xclang", value};
    for (size_t index = 0; index < COUNT_OF(words); index++) array_push(arena, arguments, words[index]);
}

static CXTranslationUnit run_indexer(CXIndex index, const char *path, const string_list *arguments) {
    CXIndexAction action = clang_IndexAction_create(index);
    IndexerCallbacks callbacks = {0};
    CXTranslationUnit parsed = NULL;
    int error = clang_indexSourceFile(action, NULL, &callbacks, sizeof callbacks, CXIndexOpt_SkipParsedBodiesInSession,
                                      path, arguments->items, (int)arguments->count, NULL, 0, &parsed, 0);
    clang_IndexAction_dispose(action);
    if (error) clang_disposeTranslationUnit(parsed);
    return error ? NULL : parsed;
}

CXTranslationUnit skim_parse(CXIndex index, struct arena *arena, const struct unit *unit, string_list arguments,
                             unsaved_files files) {
    add_file(arena, &files, SYSTEM_WRAPPER, as_text("#pragma clang system_header\n#include \"" SKIMMED_PATH "\"\n"));
    add_file(arena, &files, SKIMMED_PATH, unit->skimmed.text);
    add_option(arena, &arguments, "-include", SYSTEM_WRAPPER);
    /* The indexer frees unsaved files twice, so it gets them as files in memory. */
    ARRAY(struct memory_file) opened = {0};
    array_each (file, &files) {
        struct memory_file copy;
        if (strchr(file->Filename, ';') || !system_open_memory_file(file->Contents, file->Length, &copy)) break;
        array_push(arena, &opened, copy);
        add_option(arena, &arguments, "-remap-file", arena_format(arena, "%s;%s", file->Filename, copy.path));
    }
    CXTranslationUnit parsed = opened.count == files.count ? run_indexer(index, unit->path, &arguments) : NULL;
    array_each (copy, &opened) close(copy->descriptor);
    return parsed;
}

static bool is_end_of_skim(const struct parser_error *error) {
    return error->kind == ERROR_MISSING_HEADER && error->subject && equals(error->subject, END_OF_SKIM);
}

bool skim_finish(struct facts *facts, const struct unit *unit) {
    bool has_ended = facts->errors.count && is_end_of_skim(array_last(&facts->errors));
    fact_key subject = file_key(unit->request->path), main_file = file_key(unit->path);
    array_retain(error, &facts->errors,
                 !is_end_of_skim(error) && (error->place.file == subject || error->place.file == main_file));
    return has_ended;
}
