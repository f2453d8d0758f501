/* Turns Markdown into plain text, for clients that can show nothing else. */
#ifndef XSPACED_PROTOCOL_MARKDOWN_H
#define XSPACED_PROTOCOL_MARKDOWN_H

#include "support/buffer.h"

/* Appends the text without its code marks, strong emphasis, escapes and hard line breaks. Code stays as it is. */
void markdown_to_plain_text(struct buffer *out, const char *markdown);

#endif
