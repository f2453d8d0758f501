/* What the commands of `$(shell ...)` would print. None is run. The few whose answer follows from the disk or from the
 * kind of machine are answered here, because a Makefile often finds its own folder and its sources that way. */
#include "server/project/scripts/make/shell.h"

#include "analysis/compilers/toolchain/words.h"
#include "support/path.h"

#include <ctype.h>
#include <sys/utsname.h>

/* A program that is not on our PATH may yet be on that of the shell that builds, and then its name tells its kind. */
static const char *program_path(struct make *make, const char *name) {
    const char *folders = getenv("PATH");
    for (; folders && *(folders += strspn(folders, ":")); folders += strcspn(folders, ":")) {
        const char *folder = arena_copy(make->arena, folders, strcspn(folders, ":"));
        const char *path = path_resolve(make->arena, *folder == '/' ? folder : "/", name);
        if (script_path_exists(make->run, path)) return path;
    }
    return arena_format(make->arena, UNKNOWN "/%s", path_name(name));
}

static const char *top_of_repository(struct make *make, const char *folder) {
    for (; !equals(folder, "/"); folder = path_parent(make->arena, folder))
        if (script_path_exists(make->run, path_resolve(make->arena, folder, ".git"))) return folder;
    return UNKNOWN;
}

/* It understands `find FOLDER... [-type f] -name PATTERN [-o -name PATTERN]...`. */
static const char *found_files(struct make *make, const string_list *words) {
    string_list folders = {0}, patterns = {0}, found = {0};
    struct word_cursor cursor = {words, 1};
    for (const char *word; (word = words_take(&cursor));) {
        const char *value = words_peek(&cursor);
        if (*word != '-' && !patterns.count)
            array_push(make->arena, &folders, word);
        else if (equals(word, "-name") && value)
            array_push(make->arena, &patterns, words_take(&cursor));
        else if (equals(word, "-type") && value && equals(value, "f"))
            words_take(&cursor);
        else if (!word_is_among(word, "-o -or -print"))
            return UNKNOWN;
    }
    array_each (folder, &folders)
        array_each (pattern, &patterns) {
            if (!script_spend(make->run, 1)) return UNKNOWN;
            const char *whole =
                arena_format(make->arena, "%s%s%s", *folder, ends_with(*folder, "/") ? "" : "/", *pattern);
            string_list names = make_glob(make, whole, true);
            array_each (name, &names) array_push(make->arena, &found, *name);
        }
    return folders.count && patterns.count ? make_joined(make, &found, 0) : UNKNOWN;
}

/* It understands `%s`, `%d` and `%02d`, with which a Makefile joins the parts of a version. */
static const char *printed(struct make *make, const string_list *words) {
    struct word_cursor arguments = {words, 2};
    struct buffer out = {0};
    bool is_understood = !strchr(words->items[1], '\\');
    for (const char *at = words->items[1]; is_understood && *at; at++) {
        if (*at != '%') {
            buffer_add_byte(&out, *at);
            continue;
        }
        int width = at[1] == '0' && isdigit((unsigned char)at[2]) ? at[2] - '0' : 0;
        at += width ? 3 : 1;
        const char *value = words_take(&arguments);
        is_understood = value && (*at == 's' ? !width : *at == 'd' && word_is_number(value));
        if (is_understood && *at == 's') buffer_add_string(&out, value);
        if (is_understood && *at == 'd') buffer_format(&out, "%0*ld", width, strtol(value, NULL, 0));
    }
    const char *text = buffer_finish(&out, make->arena);
    return is_understood && !words_peek(&arguments) ? text : UNKNOWN;
}

static const char *machine_name(struct arena *arena) {
    struct utsname names;
    return uname(&names) == 0 ? arena_string(arena, names.machine) : UNKNOWN;
}

static const char *output_of(struct make *make, const char *directory, const string_list *words) {
    if (!words->count) return "";
    const char *program = words->items[0], *last = *array_last(words), *whole = make_joined(make, words, 0);
    if (!is_known(whole)) return UNKNOWN;
    if (equals(program, "pwd")) return directory;
    if (equals(whole, "uname") || equals(whole, "uname -s")) return "Linux";
    if (equals(whole, "uname -m")) return machine_name(make->arena);
    if (equals(whole, "git rev-parse --show-toplevel")) return top_of_repository(make, directory);
    if (equals(program, "echo") && !strchr(whole, '*')) return make_joined(make, words, 1);
    if (equals(program, "printf") && words->count > 1) return printed(make, words);
    if (equals(program, "find") && equals(directory, make->directory)) return found_files(make, words);
    const char *command = arena_copy(make->arena, whole, strlen(whole) - strlen(last));
    if (equals(command, "which ") || equals(command, "command -v ")) return program_path(make, last);
    if (equals(command, "realpath ") || equals(command, "readlink -f "))
        return path_resolve(make->arena, directory, last);
    if (!equals(command, "dirname ") || ends_with(last, "/")) return UNKNOWN;
    return strchr(last, '/') ? arena_copy(make->arena, last, (size_t)(path_name(last) - last) - 1) : ".";
}

const char *shell_output(struct make *make, const char *directory, const char *command) {
    if (!script_enter(make->run)) return UNKNOWN;
    string_list commands = shell_commands(make, command);
    const char *output = "";
    array_each (simple, &commands) {
        string_list words = shell_words(make, directory, *simple);
        if (words.count == 2 && equals(words.items[0], "cd") && is_known(words.items[1])) {
            directory = path_resolve(make->arena, directory, words.items[1]);
            continue;
        }
        output = simple == array_last(&commands) ? output_of(make, directory, &words) : UNKNOWN;
        break;
    }
    script_leave(make->run);
    return output;
}
