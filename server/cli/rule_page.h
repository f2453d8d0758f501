/* A rule's explanation as Markdown, for `explain`, docs/rules.md and the editors. */
#ifndef XSPACED_SERVER_CLI_RULE_PAGE_H
#define XSPACED_SERVER_CLI_RULE_PAGE_H

#include "analysis/report/rule.h"
#include "support/buffer.h"

/* Appends the page. Its first line, `# NAME`, is its only heading. */
void rule_page(struct buffer *page, const struct rule *rule);
/* Appends all of docs/rules.md. */
void rule_manual(struct buffer *manual);

/* Appends a sentence or two with the rule's severity, kind and compilers. */
void rule_facts(struct buffer *text, const struct rule *rule);

#endif
