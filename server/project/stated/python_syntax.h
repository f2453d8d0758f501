/* The tokens of a Python script, with just enough of its structure to read a setup.py. It takes any bytes. */
#ifndef XSPACED_SERVER_PROJECT_STATED_PYTHON_SYNTAX_H
#define XSPACED_SERVER_PROJECT_STATED_PYTHON_SYNTAX_H

#include "support/array.h"
#include "support/text.h"

/* The block of an `if`, an `elif`, an `else` or an `except`, with its heading. */
struct python_block {
    size_t first, end; /* indices of tokens */
    size_t indent;
    struct python_block *outer;
};

struct python_token {
    enum python_token_kind { PYTHON_NAME, PYTHON_STRING, PYTHON_SIGN } kind;
    const char *text; /* a string's is without its quotes, and has UNKNOWN for each field if it is formatted */
    unsigned depth;   /* of the brackets around it; a bracket counts as outside itself */
    const struct python_block *condition; /* the innermost around it; or NULL */
};

typedef ARRAY(struct python_token) python_tokens;

/* `script` is a string. */
python_tokens python_tokenize(struct arena *arena, const char *script);

#endif
