#include "server/project/stated/statements.h"

#include "support/file.h"
#include "support/path.h"

bool statements_read(struct statements *statements, const char *path, struct text *text) {
    if (!string_list_has(&statements->files, path)) array_push(statements->arena, &statements->files, path);
    if (file_read(statements->arena, path, SCRIPT_SIZE_LIMIT, text)) return false;
    *text = text_without_bom(*text);
    return true;
}

void statements_add(struct statements *statements, struct stated_flags flags) {
    if (flags.words.count > SCRIPT_WORDS_LIMIT) flags.words.count = SCRIPT_WORDS_LIMIT;
    if (flags.words.count) array_push(statements->arena, &statements->flags, flags);
}

static void add_folders(struct statements *statements, const char *folder, string_list *folders) {
    if (!equals(folder, statements->root) && !equals(folder, "/"))
        add_folders(statements, path_parent(statements->arena, folder), folders);
    array_push(statements->arena, folders, folder);
}

static void suggest(struct statements *statements, const char *folder, const char *command) {
    if (statements->database_command) return;
    statements->database_command = command;
    statements->database_folder = folder;
}

static bool has_file(const struct statements *statements, const char *folder, const char *name) {
    return file_is_regular(path_resolve(statements->arena, folder, name));
}

void statements_gather_from_editors(struct statements *statements) {
    string_list folders = {0};
    add_folders(statements, path_parent(statements->arena, statements->path), &folders);
    array_each (folder, &folders) {
        read_cpptools_settings(statements, *folder);
        read_compile_flags(statements, *folder);
        read_clangd_settings(statements, *folder);
    }
}

void statements_gather(struct statements *statements, enum gpu_language language) {
    string_list folders = {0};
    add_folders(statements, path_parent(statements->arena, statements->path), &folders);
    array_each (folder, &folders) {
        if (has_file(statements, *folder, "CMakeLists.txt"))
            suggest(statements, *folder, "cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON");
        if (has_file(statements, *folder, "meson.build")) suggest(statements, *folder, "meson setup build");
        if (has_file(statements, *folder, "xmake.lua"))
            suggest(statements, *folder, "xmake project -k compile_commands");
        if (read_setup_py(statements, *folder))
            suggest(statements, *folder, "bear -- python setup.py build_ext --force");
        if (has_file(statements, *folder, "Makefile") || has_file(statements, *folder, "makefile") ||
            has_file(statements, *folder, "GNUmakefile"))
            suggest(statements, *folder, "bear -- make -B");
    }
    /* What was written for editors is about the code as it is, so it has the last word. */
    statements_gather_from_editors(statements);
    if (statements->uses_torch) add_pytorch_flags(statements, &folders, language);
}
