/* The shapes of C++ that the link recognises in text that has not been parsed. Nothing here owns memory. */
#ifndef XSPACED_ANALYSIS_DIAGNOSTICS_LINK_TOKENS_H
#define XSPACED_ANALYSIS_DIAGNOSTICS_LINK_TOKENS_H

#include "support/lexer.h"
#include "support/map.h"

/* The result is empty if no identifier or number starts here. */
struct text word_at(struct text text, uint32_t at);
/* Whether the word is empty, a number, or a keyword that may stand before `(` or as an argument. */
bool is_no_name(struct text word);
bool is_arrow_at(struct text text, uint32_t at);
/* Returns the token after a name, and after the template arguments that a call gives it. */
uint32_t after_name(struct text text, uint32_t name);

enum { LONGEST_KEY = 256 };

/* Returns the word that starts here, and sets `end` past it. An operator's key also has its symbols, and is built in
 * `room`. */
struct text name_key_at(struct text text, uint32_t at, char room[static LONGEST_KEY], uint32_t *end);
/* Returns the key of a qualified name, and sets `scope` to the class or namespace just around it, which may be empty.
 */
struct text name_key_of(const char *name, char room[static LONGEST_KEY], struct text *scope);
/* Skips a function's parameters, and the words and attributes after them. */
uint32_t after_declarator(struct text text, uint32_t parameters);
/* Skips the block that opens here. Each branch of a conditional may open a brace that only one `}` closes. */
uint32_t end_of_block(struct text text, uint32_t at);
/* Adds the words that may name parameters in the text to a set. */
void add_parameter_names(struct arena *arena, struct map *words, struct text text);

/* The token in turn of a scan, with the two before it. */
struct token_window {
    struct text text;
    uint32_t at, previous, before_previous; /* UINT32_MAX where there is none */
};

struct token_window first_token(struct text text);
void advance(struct token_window *token);
bool is_member_access(const struct token_window *token);
/* Whether the name in turn follows a type, as a variable's does where it is declared. */
bool is_declared(const struct token_window *token);

#endif
