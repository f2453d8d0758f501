/* The statements that instantiate a template. libclang's tree has no node for one that names a function, so they are
 * read from the text. */
#ifndef XSPACED_ANALYSIS_SOURCES_EXPLICIT_INSTANTIATIONS_H
#define XSPACED_ANALYSIS_SOURCES_EXPLICIT_INSTANTIATIONS_H

#include "support/lexer.h"

struct explicit_instantiation {
    uint32_t begin; /* the offset of the token after `template` */
    uint32_t end;   /* the offset of the `(` of a function, or of the `;` of a class or a variable */
    bool is_extern;
};

/* Moves on to the next statement of the text, and returns false if there is none. Start with a zeroed one. */
bool next_explicit_instantiation(struct text text, struct explicit_instantiation *statement);

#endif
