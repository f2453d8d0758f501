/* The one reader of C++ text below the parser: comments, literals, directives and tokens, with no preprocessing.
 * It takes any bytes, and code that is half typed. Nothing here owns memory. */
#ifndef XSPACED_SUPPORT_LEXER_H
#define XSPACED_SUPPORT_LEXER_H

#include "support/arena.h"
#include "support/text.h"

#include <stdint.h>

enum lexeme_kind {
    LEXEME_LINE_BREAK,
    LEXEME_SPLICE, /* a backslash, and the line break that it cancels */
    LEXEME_SPACE,
    LEXEME_LINE_COMMENT,
    LEXEME_BLOCK_COMMENT,
    LEXEME_TOKEN, /* an identifier, a literal, or any other single byte */
};

struct lexeme {
    enum lexeme_kind kind;
    uint32_t end;
};

/* Reads the lexeme at the offset, which must be before the end of the text. */
struct lexeme lexeme_at(struct text text, uint32_t offset);

bool is_identifier_byte(char byte);
/* These take and give offsets. None goes past the end of the text. */
uint32_t identifier_end(struct text text, uint32_t offset);
/* Skips white space, line continuations and comments. */
uint32_t skip_blanks(struct text text, uint32_t offset);
/* Skips the identifier, literal or single byte that starts here. */
uint32_t skip_token(struct text text, uint32_t offset);
/* Skips the token that starts here, and the blanks after it. */
uint32_t next_token(struct text text, uint32_t offset);
/* Returns the end of the last token of the directive whose `#` is here. */
uint32_t directive_end(struct text text, uint32_t offset);
/* Finds the first line break from this token on that is in no comment or literal, and follows no backslash. */
uint32_t logical_line_end(struct text text, uint32_t offset);
/* Skips the line break that is here, if there is one. */
uint32_t skip_line_break(struct text text, uint32_t offset);
/* Skips past the bracket that matches the `(`, `[`, `{` or `<` that is here. */
uint32_t skip_brackets(struct text text, uint32_t offset);
uint32_t line_start(struct text text, uint32_t offset);
uint32_t line_end(struct text text, uint32_t offset);
/* Returns the line break that the text uses, which new lines should use too. */
const char *line_break_of(struct text text);
/* Lines count from 1. */
unsigned line_number(struct text text, uint32_t offset);
/* Returns NUL past the end of the text. */
char byte_at(struct text text, uint32_t offset);
/* Copies the identifier that starts here, which may be empty, into the arena. */
const char *copy_identifier(struct arena *arena, struct text text, uint32_t offset);
bool word_is_at(struct text text, uint32_t offset, const char *word);
/* Finds the word in the range, outside comments and literals. Returns `end` if it is not there. */
uint32_t find_word(struct text text, uint32_t begin, uint32_t end, const char *word);
bool text_contains(struct text text, const char *part);
struct text text_slice(struct text text, uint32_t begin, uint32_t end);

#endif
