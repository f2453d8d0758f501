#include "support/utf8.h"

#include <stdlib.h>

size_t utf8_character_size(const char *bytes, size_t length) {
    static const uint32_t smallest_of_size[] = {0, 0, 0x80, 0x800, 0x10000};
    if (length == 0) return 0;
    unsigned char lead = (unsigned char)bytes[0];
    if (lead < 0x80) return 1;
    size_t size = 2 + (size_t)(lead >= 0xE0) + (size_t)(lead >= 0xF0);
    if (lead < 0xC0 || lead > 0xF4 || size > length) return 0;
    uint32_t code = lead & (0x7Fu >> size);
    for (size_t index = 1; index < size; index++) {
        unsigned char next = (unsigned char)bytes[index];
        if ((next & 0xC0) != 0x80) return 0;
        code = code << 6 | (next & 0x3F);
    }
    bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < smallest_of_size[size] || code > 0x10FFFF || is_surrogate ? 0 : size;
}

size_t ascii_length(const char *bytes, size_t length) {
    enum { BLOCK_SIZE = 4 * sizeof(uint64_t) };
    size_t at = 0;
    for (uint64_t words[4]; length - at >= BLOCK_SIZE; at += BLOCK_SIZE) {
        memcpy(words, bytes + at, sizeof words);
        if ((words[0] | words[1] | words[2] | words[3]) & 0x8080808080808080U) break;
    }
    while (at < length && (unsigned char)bytes[at] < 0x80) at++;
    return at;
}

size_t utf8_encode(char *bytes, uint32_t character) {
    static const uint32_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    size_t following = (size_t)(character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    bytes[0] = (char)(leads[following] | character >> 6 * following);
    for (size_t index = 1; index <= following; index++)
        bytes[index] = (char)(0x80 | (character >> 6 * (following - index) & 0x3F));
    return following + 1;
}

long escaped_unit(const char *bytes, size_t length) {
    char digits[5] = "";
    if (length < strlen("\\uXXXX") || bytes[0] != '\\' || bytes[1] != 'u') return -1;
    memcpy(digits, bytes + 2, 4);
    return strspn(digits, "0123456789abcdefABCDEF") == 4 ? strtol(digits, NULL, 16) : -1;
}

void utf8_add_valid(struct buffer *out, struct text text) {
    for (size_t at = 0; at < text.length;) {
        size_t size = utf8_character_size(text.bytes + at, text.length - at);
        buffer_add(out, size ? text.bytes + at : "\xEF\xBF\xBD", size ? size : 3);
        at += size ? size : 1;
    }
}
