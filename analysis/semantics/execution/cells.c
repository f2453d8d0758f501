/* The objects of a run, and the values in them. */
#include "analysis/semantics/execution/run.h"

enum { MOST_CELLS = 64, MOST_VERSIONS = 8 };

static const struct term no_bytes = {TERM_CONSTANT, .type = SCALAR_I64, .origin = UINT32_MAX};

struct object *new_run_object(struct run *run, enum object_kind kind) {
    struct object *object = arena_new(run->arena, struct object);
    object->whole = object;
    object->kind = kind;
    object->serial = ++run->serial;
    return object;
}

const struct term *start_of(struct run *run, struct object *object) {
    return address_term(run->arena, object, &no_bytes);
}

const struct term *given_pointer(struct run *run) {
    struct term *pointer = unknown_term(run->arena, SCALAR_POINTER, 0);
    pointer->object = new_run_object(run, OBJECT_EXPOSED);
    return pointer;
}

const struct term *offset_of(const struct term *pointer) {
    return pointer->kind == TERM_ADDRESS ? pointer->a : &no_bytes;
}

static struct object *member_object(struct run *run, struct object *object, uint64_t key) {
    for (struct object *member = object->first_member; member; member = member->next_member, run->steps_left--)
        if (member->key == key) return member;
    struct object *member = arena_new(run->arena, struct object);
    *member = (struct object){object->whole, object, .next_member = object->first_member, .key = key,
                              .is_opaque = object->is_opaque};
    return object->first_member = member;
}

const struct term *member_of(struct run *run, const struct term *pointer, uint64_t key, bool is_opaque) {
    if (!pointer->object) return unknown_term(run->arena, SCALAR_POINTER, pointer->traits);
    /* The object has been written as a number, so a cast has given it two shapes. */
    if (pointer->object->cells && !is_opaque) lose(run, pointer, false);
    struct object *member = member_object(run, pointer->object, key);
    member->is_opaque |= is_opaque;
    return address_term(run->arena, member, offset_of(pointer));
}

static bool is_within(const struct object *part, const struct object *object) {
    while (part && part != object) part = part->parent;
    return part != NULL;
}

bool are_nested(const struct object *one, const struct object *other) {
    return is_within(one, other) || is_within(other, one);
}

const struct term *moved_by(struct run *run, const struct term *pointer, const struct term *bytes) {
    if (!pointer->object) return unknown_term(run->arena, SCALAR_POINTER, pointer->traits | bytes->traits);
    return address_term(run->arena, pointer->object,
                        operation_term(run->arena, OP_ADD, SCALAR_I64, offset_of(pointer), bytes));
}

static bool is_followed(const struct run *run, const struct object *object) {
    const struct object *whole = object->whole;
    /* Other threads write to whatever a thread does not own. */
    bool is_private = whole->kind == OBJECT_VARIABLE || (whole->kind == OBJECT_EXPOSED && run->pass == PASS_HOST);
    return is_private && !object->is_opaque && !whole->is_lost && whole->serial > run->lost_up_to;
}

static void lose_contents(struct run *run, const struct object *object) {
    for (const struct cell *cell = object->cells; cell && !has_ended_early(run); cell = cell->next, run->steps_left--)
        for (const struct version *version = cell->newest; version; version = version->older)
            if (version->value->kind == TERM_ADDRESS) lose(run, version->value, false);
    for (const struct object *member = object->first_member; member; member = member->next_member)
        lose_contents(run, member);
}

void lose(struct run *run, const struct term *pointer, bool is_const) {
    struct object *whole = whole_at(pointer);
    if (!whole || whole->is_lost || (is_const && whole->is_being_visited)) return;
    whole->is_lost = !is_const;
    /* What it holds may lead back here. */
    whole->is_being_visited = true;
    lose_contents(run, whole);
    whole->is_being_visited = false;
}

/* Returns NULL if the object has too many cells. */
static struct cell *cell_at(struct run *run, struct object *object, int64_t offset) {
    size_t count = 0;
    struct cell *cell = object->cells;
    for (; cell && cell->offset != offset; cell = cell->next) count++;
    if (!cell && count < MOST_CELLS) {
        cell = arena_new(run->arena, struct cell);
        *cell = (struct cell){object, offset, .clobbers = run->clobbers, .next = object->cells};
        object->cells = cell;
    }
    if (cell && object->whole->kind == OBJECT_EXPOSED && cell->clobbers != run->clobbers) {
        cell->newest = NULL;
        cell->clobbers = run->clobbers;
    }
    return cell;
}

static const struct version *new_version(struct run *run, struct version version) {
    struct version *copy = arena_new(run->arena, struct version);
    *copy = version;
    return copy;
}

static const struct term *unknown_content(struct run *run, const struct term *pointer, enum scalar_type type) {
    const struct object *whole = whole_at(pointer);
    bool is_own = whole && whole->kind == OBJECT_VARIABLE && !(whole->is_uniform && !whole->is_lost);
    unsigned traits = is_own && run->pass == PASS_DEVICE ? BY_THREAD_DATA : 0;
    return unknown_term(run->arena, type, traits | (pointer->traits & ~(unsigned)FROM_TENSOR));
}

/* A scalar local has no value before its first store, so nothing can depend on what it held. */
static bool starts_undefined(const struct cell *cell) {
    const struct object *object = cell->object;
    return object->kind == OBJECT_VARIABLE && object == object->whole && !object->is_given && object->cells == cell &&
           !cell->next && !cell->offset;
}

/* Returns NULL if no version applies. `left` is the condition on which the newer versions do not. */
static const struct term *resolve(struct run *run, const struct cell *cell, const struct version *version,
                                  const struct term *left, unsigned count) {
    if (!version) return NULL;
    const struct term *value = version->value;
    const struct term *condition = condition_given(run->arena, version->guard, run->guard);
    if ((is_constant(condition) && condition->constant) || (left && are_opposite(left, condition))) return value;
    const struct term *older =
        count < MOST_VERSIONS ? resolve(run, cell, version->older, is_constant(condition) ? left : condition, count + 1)
                              : unknown_term(run->arena, value->type, BY_THREAD_DATA);
    run->steps_left--;
    if (is_constant(condition)) return older;
    if (!older && starts_undefined(cell)) return value;
    if (!older) older = unknown_content(run, start_of(run, cell->object), value->type);
    if (!are_same(value, older)) {
        /* A store through the result could reach either. */
        lose(run, value, false);
        lose(run, older, false);
    }
    return choice_term(run->arena, condition, value, older);
}

const struct term *read_cell(struct run *run, const struct term *pointer, enum scalar_type type) {
    struct object *object = pointer->object;
    if (!object || !is_followed(run, object)) return unknown_content(run, pointer, type);
    if (!is_constant(offset_of(pointer))) {
        if (type == SCALAR_POINTER) lose(run, pointer, true);
        return unknown_content(run, pointer, type);
    }
    struct cell *cell = cell_at(run, object, offset_of(pointer)->constant);
    const struct term *value = cell ? resolve(run, cell, cell->newest, NULL, 1) : NULL;
    if (value) return value->type == type ? value : unknown_term(run->arena, type, value->traits);
    bool is_given = object->whole->kind == OBJECT_EXPOSED || (object->whole->is_given && object->whole->is_uniform);
    if (!cell || cell->newest || !is_given) return unknown_content(run, pointer, type);
    /* The next read gives the same term, so that two uses of one member are known to be of the same memory. */
    value = type == SCALAR_POINTER ? given_pointer(run) : unknown_content(run, pointer, type);
    if (value->object && object->is_given && !object->owner->caller) value->object->name = object->name;
    cell->newest = new_version(run, (struct version){.value = value});
    return value;
}

const struct term *scalar_at(struct run *run, const struct term *pointer) {
    const struct cell *cell = pointer->object ? pointer->object->cells : NULL;
    return cell && cell->newest ? read_cell(run, pointer, cell->newest->value->type) : NULL;
}

static void set_version(struct run *run, struct cell *cell, const struct term *value) {
    const struct version *older = cell->newest;
    while (older && implies(older->guard, run->guard)) older = older->older;
    if (run->open_loops) array_push(run->arena, &run->writes, (struct write){cell, cell->newest});
    cell->newest = new_version(run, (struct version){run->guard, value, older});
}

void write_cell(struct run *run, const struct term *pointer, const struct term *value) {
    struct object *object = pointer->object;
    bool is_number = is_integer(value->type) || value->type == SCALAR_POINTER;
    if (!object) run->clobbers += is_number;
    bool is_exact = object && is_followed(run, object) && is_constant(offset_of(pointer)) && !object->first_member;
    struct cell *cell = is_exact ? cell_at(run, object, offset_of(pointer)->constant) : NULL;
    if (cell)
        set_version(run, cell, value);
    else if (object && !object->is_opaque)
        lose(run, pointer, false);
    if (value->kind == TERM_ADDRESS && (!cell || object->whole->kind != OBJECT_VARIABLE)) lose(run, value, false);
}

/* Makes unknown all that the object holds at any offset, since the size of what is overwritten is not known. */
static void overwrite(struct run *run, struct object *object) {
    for (struct cell *cell = object->cells; cell; cell = cell->next)
        if (cell->newest) set_version(run, cell, unknown_term(run->arena, cell->newest->value->type, BY_THREAD_DATA));
    for (struct object *member = object->first_member; member; member = member->next_member) overwrite(run, member);
}

struct copied_value {
    const struct term *target, *value;
};

typedef ARRAY(struct copied_value) copied_values;

static void gather_values(struct run *run, const struct term *target, const struct term *source,
                          copied_values *values) {
    for (const struct cell *cell = source->object->cells; cell; cell = cell->next) {
        if (!cell->newest) continue;
        if (cell->offset != offset_of(source)->constant) {
            lose(run, cell->newest->value, false);
            continue;
        }
        array_push(run->arena, values,
                   (struct copied_value){target, read_cell(run, source, cell->newest->value->type)});
    }
    for (struct object *member = source->object->first_member; member; member = member->next_member, run->steps_left--)
        if (!member->is_opaque)
            gather_values(run, member_of(run, target, member->key, false),
                          address_term(run->arena, member, offset_of(source)), values);
}

void copy_cells(struct run *run, const struct term *target, const struct term *source) {
    copied_values values = {0};
    if (source->object && is_followed(run, source->object) && is_constant(offset_of(source)))
        gather_values(run, target, source, &values);
    else
        lose(run, source, true);
    if (!target->object) run->clobbers++;
    if (target->object && is_followed(run, target->object)) {
        struct object *whole = target->object->whole;
        bool is_fresh = target->object == whole && !whole->cells;
        const struct object *from = whole_at(source);
        bool is_alike = is_uniform(source) && (!from || from->kind != OBJECT_VARIABLE || from->is_uniform);
        whole->is_uniform = is_alike && (is_fresh || whole->is_uniform);
        overwrite(run, target->object);
    }
    array_each (copied, &values) write_cell(run, copied->target, copied->value);
}

bool widen_writes(struct run *run, size_t mark, unsigned loop) {
    bool is_news = false;
    unsigned visit = ++run->serial;
    for (size_t index = mark, end = run->writes.count; index < end; index++) {
        struct write write = run->writes.items[index];
        struct cell *cell = write.cell;
        if (cell->object->whole->serial > loop || cell->visit == visit) continue;
        cell->visit = visit;
        const struct term *value = resolve(run, cell, cell->newest, NULL, 1);
        const struct term *before = write.replaced ? write.replaced->value : NULL;
        if (!value) continue;
        lose(run, value, false);
        is_news |= before && (before->kind != TERM_UNKNOWN || before->object || is_uniform(before) > is_uniform(value));
        set_version(run, cell, unknown_term(run->arena, value->type, value->traits | (before ? before->traits : 0)));
    }
    return is_news;
}
