/* Findings as a compiler prints them. */
#include "server/cli/results.h"

#include "server/cli/characters.h"

enum {
    TAB_STOP = 4,
    /* Of a longer line, only this many characters are shown, starting a little before the caret. */
    LONGEST_EXCERPT = 200,
    CHARACTERS_BEFORE_CARET = 60,
};

struct excerpt {
    struct buffer text;
    size_t caret, caret_end; /* in terminal columns */
};

static void add_shown(struct buffer *text, size_t *width, uint32_t character) {
    if (character == '\t') {
        size_t blanks = TAB_STOP - *width % TAB_STOP;
        buffer_format(text, "%*s", (int)blanks, "");
        *width += blanks;
    } else {
        add_harmless(text, character);
        *width += character_width(character);
    }
}

static struct excerpt excerpt_of(const struct location *place) {
    bool is_cut =
        place->begin.column + CHARACTERS_BEFORE_CARET > LONGEST_EXCERPT && place->line.length > LONGEST_EXCERPT;
    unsigned first = is_cut ? place->begin.column - CHARACTERS_BEFORE_CARET : 1;
    struct excerpt excerpt = {0};
    if (is_cut) buffer_add_string(&excerpt.text, "...");
    size_t width = excerpt.text.length;
    const char *at = place->line.bytes, *end = at + place->line.length;
    skip_characters(&at, end, first - 1);
    excerpt.caret = excerpt.caret_end = width;
    for (unsigned column = first; at < end && column < first + LONGEST_EXCERPT; column++) {
        add_shown(&excerpt.text, &width, next_character(&at, end));
        if (column < place->begin.column) excerpt.caret = width;
        if (column < place->end.column || place->end.line > place->begin.line) excerpt.caret_end = width;
    }
    if (at < end) buffer_add_string(&excerpt.text, "...");
    return excerpt;
}

void print_excerpt(const struct location *place) {
    if (place->line.length == 0) return;
    struct excerpt excerpt = excerpt_of(place);
    int gutter = printf("%5u", place->begin.line);
    printf(" | %s\n%*s | %*s", buffer_string(&excerpt.text), gutter, "", (int)excerpt.caret, "");
    struct buffer marks = {0};
    buffer_add_byte(&marks, '^');
    while (excerpt.caret + marks.length < excerpt.caret_end) buffer_add_byte(&marks, '~');
    paint(stdout, TONE_GOOD, "%s", marks.bytes);
    putchar('\n');
    buffer_release(&marks);
    buffer_release(&excerpt.text);
}

void print_label(const struct location *place, enum tone tone, const char *label) {
    /* GitHub's runner obeys a line that starts with two colons, after any blanks. */
    bool is_like_command = place->path[0] != '/' && contains(place->path, "::");
    paint(stdout, TONE_STRONG, "%s%s:%u:%u: ", is_like_command ? "./" : "", place->path, place->begin.line,
          place->begin.column);
    paint(stdout, tone, "%s: ", label);
}

static enum tone tone_of(enum severity severity) {
    if (severity == SEVERITY_ERROR) return TONE_ERROR;
    return severity == SEVERITY_WARNING ? TONE_WARNING : TONE_NOTE;
}

static bool is_same_place(const struct location *a, const struct location *b) {
    return a->line.bytes == b->line.bytes && a->begin.column == b->begin.column;
}

void print_as_text(const struct results *results) {
    array_each (finding, &results->findings) {
        print_label(&finding->place, tone_of(finding->severity), severity_name(finding->severity));
        paint(stdout, TONE_STRONG, "%s", finding->message);
        printf(" [%s]\n", finding->rule->name);
        print_excerpt(&finding->place);
        const struct location *shown = &finding->place;
        array_each (note, &finding->notes) {
            print_label(&note->place, TONE_NOTE, "note");
            paint(stdout, TONE_PLAIN, "%s", note->message);
            putchar('\n');
            if (!is_same_place(shown, &note->place)) print_excerpt(&note->place);
            shown = &note->place;
        }
    }
}
