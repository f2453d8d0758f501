#include "analysis/model/instantiations.h"

/* clang names the instantiation only with the first of its errors. But code that depends on no parameter fails while
 * its template is read, before any instantiation of it does. */
static bool may_depend_in(const struct program *program, struct place place) {
    const struct node *node = node_around(program, place);
    bool is_in_template = !node;
    for (const struct node *around = node; around; around = around->enclosing)
        is_in_template |=
            around->function->template_role != NO_TEMPLATE || (around->lambda && around->lambda->is_generic);
    bool follows_instantiation = false;
    array_each (error, &program->facts->errors) {
        bool names_instantiation = false;
        array_each (note, &error->notes) names_instantiation |= note->role == NOTE_INSTANTIATION;
        follows_instantiation |= names_instantiation;
        if (same_start(error->place, place) && (names_instantiation || (follows_instantiation && is_in_template)))
            return true;
    }
    return false;
}

bool may_depend_on_instantiation(const struct model *model, struct place error) {
    return may_depend_in(model->device, error) || may_depend_in(model->host, error);
}
