#include "server/cli/characters.h"

#include "support/array.h"
#include "support/text.h"
#include "support/utf8.h"

#include <locale.h>
#include <stdlib.h>
#include <wchar.h>

enum { ESCAPE_WIDTH = sizeof "<U+001B>" - 1 };

uint32_t next_character(const char **at, const char *end) {
    size_t size = utf8_character_size(*at, (size_t)(end - *at));
    uint32_t character = (unsigned char)*(*at)++;
    if (size > 1) character &= 0x7FU >> size;
    for (; size > 1; size--) character = character << 6 | ((unsigned char)*(*at)++ & 0x3FU);
    return character;
}

size_t skip_characters(const char **at, const char *end, size_t most) {
    size_t count = 0;
    while (*at < end && count < most) {
        size_t left = (size_t)(end - *at), ascii = ascii_length(*at, left < most - count ? left : most - count);
        *at += ascii;
        count += ascii ? ascii : 1;
        if (!ascii) next_character(at, end);
    }
    return count;
}

static bool is_harmful(uint32_t character) {
    static const uint32_t ranges[][2] = {
        {0x00, 0x1F},     {0x7F, 0x9F},     /* controls */
        {0x061C, 0x061C}, {0x200E, 0x200F}, /* direction marks */
        {0x2028, 0x202E}, {0x2066, 0x2069}, /* line separators; direction overrides and isolates */
        {0x200B, 0x200B}, {0xFEFF, 0xFEFF}, /* spaces with no width */
    };
    for (size_t index = 0; index < COUNT_OF(ranges); index++)
        if (character >= ranges[index][0] && character <= ranges[index][1]) return true;
    return false;
}

/* The runners of GitHub and Azure obey `##[name]` and `##vso[name]` anywhere in a line of the log. */
static bool opens_log_command(const struct buffer *before, uint32_t character) {
    if (character != '[' || !before->length) return false;
    const char *end = before->bytes + before->length;
    return (before->length >= strlen("##") && equals(end - strlen("##"), "##")) ||
           (before->length >= strlen("##vso") && equals(end - strlen("##vso"), "##vso"));
}

void add_harmless(struct buffer *buffer, uint32_t character) {
    char bytes[UTF8_LONGEST_CHARACTER];
    if (is_harmful(character) || opens_log_command(buffer, character))
        buffer_format(buffer, "<U+%04X>", character);
    else
        buffer_add(buffer, bytes, utf8_encode(bytes, character));
}

unsigned character_width(uint32_t character) {
    if (is_harmful(character)) return ESCAPE_WIDTH;
    if (character < 0x80) return 1;
    /* The output is UTF-8 whatever the user's locale, which in CI is often plain C. */
    static locale_t unicode;
    if (!unicode) unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    locale_t usual = uselocale(unicode);
    int width = wcwidth((wchar_t)character);
    uselocale(usual);
    return width < 0 ? 1 : (unsigned)width;
}

const char *harmless(struct arena *arena, const char *text) {
    struct buffer buffer = {0};
    for (const char *end = text + strlen(text); text < end;) add_harmless(&buffer, next_character(&text, end));
    return buffer_finish(&buffer, arena);
}

void print_json(json_t *value) {
    char *text = json_dumps(value, JSON_INDENT(2) | JSON_ENSURE_ASCII);
    struct buffer out = {0};
    for (const char *at = text; at && *at; at++) {
        if (opens_log_command(&out, (unsigned char)*at))
            buffer_add_string(&out, "\\u005B");
        else
            buffer_add_byte(&out, *at);
    }
    puts(buffer_string(&out));
    buffer_release(&out);
    free(text);
    json_decref(value);
}
