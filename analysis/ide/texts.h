/* The Markdown of hovers. The first line holds the space in effect and no other specifier, since editors clip the rest.
 * Names from the source stay text. The strings are in the model's arena. */
#ifndef XSPACED_ANALYSIS_IDE_TEXTS_H
#define XSPACED_ANALYSIS_IDE_TEXTS_H

#include "analysis/report/markdown.h"
#include "analysis/semantics/model/model.h"

/* Wraps the name in a code span that it cannot break out of. */
const char *code(const struct model *model, const char *name);

/* Returns the label as a link if the user can open the place's file, and otherwise unchanged. */
const char *linked(const struct model *model, const char *label, struct place place);
const char *linked_name(const struct model *model, const struct node *node, struct place place);

/* The lines that say what reaches the function are added later: see reach_text.h. */
const char *function_text(const struct model *model, const struct node *node);
/* Returns what is particular to this call, to follow the callee's text, or NULL if there is nothing. */
const char *call_text(const struct model *model, struct occurrence call);
const char *variable_text(const struct model *model, const struct variable *variable);
/* Returns NULL unless the two sides lay the type out differently. */
const char *type_text(const struct model *model, const struct type_facts *on_host, const struct type_facts *on_device);
const char *half_cast_text(const struct model *model, struct occurrence cast);

/* Says in one sentence why the function has its space. */
const char *reason_text(const struct model *model, const struct node *node);
/* Returns the space to show. A defaulted member of a template shows that of an instantiation. */
enum execution_space shown_space(const struct node *node);
/* Returns the hover for the line that needs a flag, which is the model's `need`. */
const char *need_text(const struct model *model);

struct placed_text {
    struct place place; /* in the subject */
    const char *text;
};
typedef ARRAY(struct placed_text) placed_texts;

/* Gathers the shapes of the subject's launches, for the next function. */
struct map launch_shapes(const struct model *model);
/* Returns the lines that give the shape of the launch whose expression is there, which may be none. */
const char *shape_text(const struct model *model, const struct map *shapes, struct place launch);
/* Returns, for the call of each barrier, whether all threads reach it. */
placed_texts hovers_of_barriers(const struct model *model);
/* Returns a hover for each place that names a pointer. */
placed_texts hovers_of_pointers(const struct model *model);
/* Returns the hovers on keywords, and may give one place more than once. For the specifiers of a function, it puts that
 * function into `described`, by their offsets. */
placed_texts hovers_of_keywords(const struct model *model, struct map *described);

#endif
