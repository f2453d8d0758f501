/* Barriers and warp calls that only some threads reach. That is a fault only if the others go on to something that
 * needs them to have met, since nothing waits for a thread that has ended. */
#include "analysis/semantics/execution/lanes.h"

/* This many later events are looked at, so that the cost is linear. */
enum { FARTHEST_SEQUEL = 96 };

static bool is_meeting(const struct event *event) {
    return event->kind == EVENT_BARRIER || event->kind == EVENT_WARP_CALL;
}

static bool is_alike_in_block(const struct guard *guard) {
    for (; guard; guard = guard->outer)
        if (!is_uniform(guard->condition) && !guard->is_survival) return false;
    return true;
}

/* Two threads of one group that `among` has, of which `crowd` has only the first. */
struct split {
    int present, absent; /* negative if there is none */
};

/* If no group has both, `absent` is still any thread that only `among` has. */
static struct split find_split(const struct block *block, int group_size, const bool *crowd, const bool *among) {
    struct split split = {-1, -1};
    for (int first = 0; first < block->thread_count; first += group_size) {
        int present = -1, absent = -1;
        for (int thread = first; thread < first + group_size && thread < block->thread_count; thread++) {
            if (crowd[thread] && (!among || among[thread]) && present < 0) present = thread;
            if (!crowd[thread] && (!among || among[thread]) && absent < 0) absent = thread;
        }
        if (present >= 0 && absent >= 0) return (struct split){present, absent};
        if (absent >= 0) split.absent = absent;
    }
    return split;
}

/* Returns the function that tests the outermost condition on which the threads differ. */
static const struct frame *frame_of_split(const struct event *meeting, const struct event *sequel) {
    const struct frame *frame = meeting->site.frame;
    const struct guard *common = common_guard(meeting->guard, sequel->guard);
    for (const struct guard *guard = meeting->guard; guard != common; guard = guard->outer)
        if (!is_uniform(guard->condition)) frame = guard->frame;
    return common_frame(frame, meeting->site.frame);
}

static bool needs_meeting(const struct event *meeting, const struct event *sequel) {
    if (sequel->kind == EVENT_READ)
        return meeting->kind == EVENT_BARRIER && whole_at(sequel->address)->kind == OBJECT_SHARED;
    if (sequel->kind == EVENT_WRITE) return meeting->kind == EVENT_WARP_CALL;
    return sequel->kind == EVENT_BARRIER || sequel->kind == meeting->kind;
}

/* `is_paired` marks each event at which the absent threads meet the present ones, as in the two arms of an `if`. */
static void check_meeting(const struct run *run, struct block *block, const struct event *meeting, bool *is_paired) {
    struct crowd crowd = crowd_under(block, meeting->guard, NULL);
    int group_size = meeting->kind == EVENT_BARRIER ? block->thread_count : warp_size_of(run);
    struct split whole = crowd.has ? find_split(block, group_size, crowd.has, NULL) : (struct split){-1, -1};
    const struct event *end = run->events.items + run->events.count;
    for (const struct event *sequel = meeting + 1;
         whole.present >= 0 && sequel != end && sequel - meeting < FARTHEST_SEQUEL; sequel++) {
        if (sequel->kind == EVENT_UNSEEN) return;
        bool is_late_round = sequel->is_vague && sequel->site.operation == meeting->site.operation;
        if (is_late_round || !needs_meeting(meeting, sequel) || implies(sequel->guard, meeting->guard)) continue;
        struct crowd later = crowd_under(block, sequel->guard, NULL);
        bool is_sure = later.has && implies(meeting->guard, later.undecided);
        struct split split = later.has ? find_split(block, group_size, crowd.has, later.has) : (struct split){-1, -1};
        if (sequel->kind == EVENT_READ && split.absent >= 0) split.present = whole.present;
        if (is_sure && split.present >= 0 && !(sequel->kind == EVENT_WRITE && crowd.is_cut_by_bound)) {
            struct thread_fault fault = {meeting->kind == EVENT_BARRIER ? THREADS_MISS_BARRIER : THREADS_MISS_WARP_CALL,
                                         .one = id_of_thread(block, split.present),
                                         .other = id_of_thread(block, split.absent),
                                         .is_past_bound = crowd.is_cut_by_bound};
            add_thread_fault(run, block, fault, meeting, sequel, frame_of_split(meeting, sequel));
            return;
        }
        if (sequel->kind != meeting->kind || (later.has && (split.absent < 0 || split.present >= 0))) continue;
        if (is_paired[sequel - run->events.items]) continue;
        is_paired[sequel - run->events.items] = true;
        return;
    }
}

/* Whether the threads that are absent may have been at an earlier meeting, or in code that we cannot see. */
static bool follows_other_arm(const struct run *run, const struct event *meeting) {
    for (const struct event *earlier = meeting; earlier != run->events.items && meeting - earlier < FARTHEST_SEQUEL;) {
        earlier--;
        bool may_meet = earlier->kind == EVENT_UNSEEN || earlier->kind == meeting->kind;
        if (may_meet && !implies(meeting->guard, earlier->guard) && !is_alike_in_block(earlier->guard) &&
            (earlier->kind == EVENT_UNSEEN || are_exclusive(meeting->guard, earlier->guard)))
            return true;
    }
    return false;
}

void find_divergence(const struct run *run, struct block *block) {
    bool *is_paired = arena_alloc(run->arena, run->events.count);
    array_each (event, &run->events)
        if (is_meeting(event) && !event->is_vague && !is_paired[event - run->events.items] &&
            !is_alike_in_block(event->guard) && !follows_other_arm(run, event))
            check_meeting(run, block, event, is_paired);
}

static struct barrier_sighting sight_barrier(struct block *block, const struct event *barrier) {
    struct barrier_sighting sighting = {place_of_site(barrier->site), .attendance = ALL_ATTEND};
    const struct guard *survivors = NULL;
    for (const struct guard *guard = barrier->guard; guard; guard = guard->outer) {
        if (is_uniform(guard->condition)) continue;
        if (guard->is_survival && !survivors) survivors = guard;
        sighting.attendance = SURVIVORS_ATTEND;
    }
    if (is_alike_in_block(barrier->guard)) return sighting;
    sighting.attendance = ATTENDANCE_UNKNOWN;
    struct crowd crowd = block ? crowd_under(block, barrier->guard, NULL) : (struct crowd){0};
    struct crowd alive = crowd.has ? crowd_under(block, survivors, NULL) : crowd;
    struct split split =
        alive.has ? find_split(block, block->thread_count, crowd.has, alive.has) : (struct split){-1, -1};
    if (split.present < 0 || crowd.is_cut_by_bound) return sighting;
    return (struct barrier_sighting){sighting.place, SOME_ATTEND, id_of_thread(block, split.present),
                                     id_of_thread(block, split.absent), axes_of(block)};
}

void sight_barriers(const struct run *run, struct block *block) {
    struct executor *executor = run->executor;
    array_each (event, &run->events) {
        if (event->kind != EVENT_BARRIER || place_of_site(event->site).file != executor->subject) continue;
        struct barrier_sighting sighting = sight_barrier(block, event);
        /* The run may have missed a later round or another call. */
        if (has_ended_early(run) && sighting.attendance < ATTENDANCE_UNKNOWN) sighting.attendance = ATTENDANCE_UNKNOWN;
        array_push(executor->arena, &executor->result.barriers, sighting);
    }
}
