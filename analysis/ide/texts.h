/* The Markdown of hovers. The first line holds the space in effect and no other specifier, since editors clip the rest.
 * Names from the source stay text. The strings are in the model's arena. */
#ifndef XSPACED_ANALYSIS_IDE_TEXTS_H
#define XSPACED_ANALYSIS_IDE_TEXTS_H

#include "analysis/report/markdown.h"
#include "analysis/semantics/model/model.h"

/* A code span, which no name can break out of. */
const char *code(const struct model *model, const char *name);

/* The label, as a link if the place is in a file that the user can open. */
const char *linked(const struct model *model, const char *label, struct place place);
const char *linked_name(const struct model *model, const struct node *node, struct place place);

/* `launcher` may be NULL. */
const char *function_text(const struct model *model, const struct node *node, const struct node *launcher);
/* What is particular to one call, to follow the callee's text; or NULL. */
const char *call_text(const struct model *model, struct occurrence call);
const char *variable_text(const struct model *model, const struct variable *variable);
/* NULL unless the two sides see the type differently. */
const char *type_text(const struct model *model, const struct type_facts *on_host, const struct type_facts *on_device);
const char *half_cast_text(const struct model *model, struct occurrence cast);

/* One sentence of Markdown. */
const char *reason_text(const struct model *model, const struct node *node);
/* The space to show: that of a template's instantiation where only that has one. */
enum execution_space shown_space(const struct node *node);
/* For the line of the model's `need`. */
const char *need_text(const struct model *model);

#endif
