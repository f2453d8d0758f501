#include "server/cli/terminal.h"

#include "server/cli/characters.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"

static enum colour_choice colour_choice = COLOUR_AUTO;
static bool shows_progress;
static int output_error;

void terminal_choose_colour(enum colour_choice choice) { colour_choice = choice; }

static bool takes_escapes(FILE *stream) {
    const char *type = getenv("TERM");
    return isatty(fileno(stream)) && !(type && equals(type, "dumb"));
}

static bool takes_colour(FILE *stream) {
    if (colour_choice != COLOUR_AUTO) return colour_choice == COLOUR_ALWAYS;
    const char *no_colour = getenv("NO_COLOR");
    return !(no_colour && *no_colour) && takes_escapes(stream);
}

__attribute__((format(printf, 3, 0))) static void paint_list(FILE *stream, enum tone tone, const char *format,
                                                             va_list arguments) {
    static const char *const codes[] = {
        [TONE_STRONG] = "1",     [TONE_FAINT] = "2",   [TONE_ERROR] = "1;31",
        [TONE_WARNING] = "1;35", [TONE_NOTE] = "1;36", [TONE_GOOD] = "1;32",
    };
    struct arena arena = {0};
    const char *text = harmless(&arena, arena_vformat(&arena, format, arguments));
    if (tone != TONE_PLAIN && takes_colour(stream))
        fprintf(stream, "\033[%sm%s\033[0m", codes[tone], text);
    else
        fputs(text, stream);
    arena_release(&arena);
}

void paint(FILE *stream, enum tone tone, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    paint_list(stream, tone, format, arguments);
    va_end(arguments);
}

int flush_output(void) {
    if (fflush(stdout) != 0 && !output_error) output_error = errno;
    return output_error || !ferror(stdout) ? output_error : EIO;
}

void say(enum tone tone, const char *format, ...) {
    static const char *const labels[TONE_GOOD + 1] = {
        [TONE_ERROR] = "error", [TONE_WARNING] = "warning", [TONE_NOTE] = "note"};
    progress_clear();
    /* Standard output is flushed first, since the two streams often share a log. */
    flush_output();
    fputs("xspaced: ", stderr);
    if (labels[tone]) paint(stderr, tone, "%s: ", labels[tone]);
    va_list arguments;
    va_start(arguments, format);
    paint_list(stderr, labels[tone] ? TONE_PLAIN : tone, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
}

void progress_show(size_t done, size_t total, const char *name) {
    if (!takes_escapes(stderr)) return;
    struct winsize size = {0};
    size_t columns = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
    struct arena arena = {0};
    const char *line = harmless(&arena, arena_format(&arena, "[%zu/%zu] %s", done, total, name));
    /* A line that wraps cannot be erased. */
    const char *end = line, *limit = line + strlen(line);
    for (size_t width = 0; end < limit && width + 3 <= columns;) width += character_width(next_character(&end, limit));
    fprintf(stderr, ERASE_LINE "%.*s", (int)(end - line), line);
    shows_progress = true;
    arena_release(&arena);
}

void progress_clear(void) {
    if (shows_progress) fputs(ERASE_LINE, stderr);
    shows_progress = false;
}
