#include "server/cli/diff.h"

#include "server/cli/terminal.h"
#include "support/path.h"

#include <unistd.h>

enum { CONTEXT_LINES = 3 };

/* Each line includes its ending. In a diff, only LF ends a line. */
typedef ARRAY(struct text) line_list;

struct change {
    size_t first, end; /* the old lines that go, from 0 */
    line_list added;
};
typedef ARRAY(struct change) change_list;

static line_list lines_of(struct arena *arena, struct text text) {
    line_list lines = {0};
    for (size_t begin = 0, end = 1; end <= text.length; end++) {
        if (end < text.length && text.bytes[end - 1] != '\n') continue;
        array_push(arena, &lines, (struct text){text.bytes + begin, end - begin});
        begin = end;
    }
    return lines;
}

static size_t start_of(struct text text, const line_list *lines, size_t line) {
    return line < lines->count ? (size_t)(lines->items[line].bytes - text.bytes) : text.length;
}

/* Finds the line that holds the offset, starting from `line`. The end of the text is on the last line. */
static size_t line_at(struct text text, const line_list *lines, size_t line, size_t offset) {
    while (line + 1 < lines->count && start_of(text, lines, line + 1) <= offset) line++;
    return line;
}

/* Drops the unchanged lines from the end of a change, as when a whole line is added or removed. */
static void trim(struct change *change, const line_list *lines) {
    while (change->added.count && change->end > change->first &&
           text_equals(*array_last(&change->added), lines->items[change->end - 1])) {
        change->added.count--;
        change->end--;
    }
}

static change_list changes_of(struct arena *arena, struct text text, const line_list *lines,
                              const splice_list *splices) {
    change_list changes = {0};
    for (size_t next = 0, last = 0; next < splices->count;) {
        size_t first = last = line_at(text, lines, last, splices->items[next].begin);
        splice_list group = {.items = &splices->items[next]};
        for (; next < splices->count && line_at(text, lines, last, splices->items[next].begin) == last; group.count++)
            last = line_at(text, lines, last, splices->items[next++].end);
        struct change change = {first, .end = lines->count ? last + 1 : 0};
        change.added = lines_of(
            arena, spliced_part(arena, text, start_of(text, lines, first), start_of(text, lines, change.end), &group));
        trim(&change, lines);
        array_push(arena, &changes, change);
    }
    return changes;
}

static void print_lines(char mark, const line_list *lines, size_t first, size_t end) {
    bool is_for_eyes = isatty(STDOUT_FILENO);
    for (size_t index = first; index < end && index < lines->count; index++) {
        struct text line = lines->items[index];
        bool is_ended = line.bytes[line.length - 1] == '\n';
        line.length -= is_ended;
        putchar(mark);
        if (is_for_eyes) {
            line.length -= line.length && line.bytes[line.length - 1] == '\r';
            paint(stdout,
                  mark == ' '   ? TONE_PLAIN
                  : mark == '-' ? TONE_ERROR
                                : TONE_GOOD,
                  "%.*s", (int)line.length, line.bytes);
        } else {
            fwrite(line.bytes, 1, line.length, stdout);
        }
        fputs(is_ended ? "\n" : "\n\\ No newline at end of file\n", stdout);
    }
}

/* `growth` is how many lines the hunks so far have added. */
static void print_hunk(const line_list *lines, const change_list *changes, long *growth) {
    size_t first = changes->items[0].first, end = array_last(changes)->end + CONTEXT_LINES;
    first = first > CONTEXT_LINES ? first - CONTEXT_LINES : 0;
    if (end > lines->count) end = lines->count;
    long old_count = (long)(end - first), new_count = old_count;
    array_each (change, changes) new_count += (long)change->added.count - (long)(change->end - change->first);
    printf("@@ -%ld,%ld +%ld,%ld @@\n", (long)first + (old_count > 0), old_count,
           (long)first + *growth + (new_count > 0), new_count);
    *growth += new_count - old_count;
    array_each (change, changes) {
        print_lines(' ', lines, first, change->first);
        print_lines('-', lines, change->first, change->end);
        print_lines('+', &change->added, 0, change->added.count);
        first = change->end;
    }
    print_lines(' ', lines, first, end);
}

static bool needs_escape(unsigned char byte) { return byte < ' ' || byte > '~' || byte == '"' || byte == '\\'; }

/* An unusual name is quoted as in C. */
static void print_name(const char *before, const char *side, const char *name) {
    const char *quote = "";
    for (const char *at = name; *at; at++)
        if (*at == ' ' || needs_escape((unsigned char)*at)) quote = "\"";
    printf("%s %s%s/", before, quote, side);
    for (const unsigned char *at = (const unsigned char *)name; *at; at++) {
        if (needs_escape(*at))
            printf("\\%03o", *at);
        else
            putchar(*at);
    }
    fputs(quote, stdout);
}

/* This header tells git that the name starts at the top of the repository, and not in the current folder. */
static void print_git_header(const char *name) {
    print_name("diff --git", "a", name);
    print_name("", "b", name);
    putchar('\n');
}

static void print_diff(const char *name, struct text text, const splice_list *splices) {
    struct arena arena = {0};
    line_list lines = lines_of(&arena, text);
    change_list changes = changes_of(&arena, text, &lines, splices);
    print_name("---", "a", name);
    print_name("\n+++", "b", name);
    putchar('\n');
    long growth = 0;
    for (size_t first = 0, end = 1; end <= changes.count; end++) {
        if (end < changes.count && changes.items[end].first - changes.items[end - 1].end <= 2UL * CONTEXT_LINES)
            continue;
        print_hunk(&lines, &(change_list){changes.items + first, end - first, 0}, &growth);
        first = end;
    }
    arena_release(&arena);
}

static bool holds_all_files(const edited_files *files, const char *folder) {
    array_each (file, files)
        if (!path_is_inside((*file)->real_path, folder)) return false;
    return true;
}

void print_diffs(struct arena *arena, const edited_files *files, const char *directory, const char *root) {
    /* git takes no path that begins with `..`, so names start in a folder that holds every file. */
    bool is_elsewhere = !holds_all_files(files, directory);
    const char *folder = is_elsewhere ? root : directory;
    while (!holds_all_files(files, folder)) folder = path_parent(arena, folder);
    array_each (file, files) {
        const char *name = path_relative(arena, folder, (*file)->real_path);
        if (is_elsewhere) print_git_header(name);
        print_diff(name, (*file)->text, &(*file)->splices);
    }
    if (is_elsewhere) say(TONE_NOTE, "the diff has files outside this folder: apply it in '%s'", folder);
}
