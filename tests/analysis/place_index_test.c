#include "analysis/ir/place_index.h"

#include "tests/toolchain/scratch.h"

enum { FILES = 3, LENGTH = 40, PLACES = 60 };

static uint32_t next_number(uint32_t *seed, uint32_t limit) {
    *seed = (*seed * 1103515245U) + 12345U;
    return (*seed >> 16) % limit;
}

/* Some of these are nowhere or empty, and they nest, cross and repeat. */
static struct place any_place(uint32_t *seed) {
    uint32_t file = next_number(seed, FILES), begin = next_number(seed, LENGTH);
    return (struct place){file, begin, begin + next_number(seed, next_number(seed, 4) ? 4 : LENGTH), false};
}

static bool shares_a_byte(struct place one, struct place other) {
    return one.begin < one.end && other.begin < other.end && (place_contains(one, other) || place_contains(other, one));
}

static void a_search_finds_each_overlap_once(void **state) {
    (void)state;
    for (uint32_t count = 0, seed = 1; count <= PLACES; count++) {
        struct place places[PLACES];
        struct place_index index = {0};
        for (uint32_t at = 0; at < count; at++) {
            places[at] = any_place(&seed);
            place_index_add(&scratch_arena, &index, places[at], &places[at]);
        }
        place_index_sort(&index);
        for (unsigned round = 0; round < 200; round++) {
            struct place sought = any_place(&seed);
            unsigned times_found[PLACES] = {0};
            uint32_t last_begin = UINT32_MAX;
            each_overlap (entry, &index, sought) {
                times_found[(const struct place *)entry->item - places]++;
                assert_true(entry->place.begin <= last_begin);
                last_begin = entry->place.begin;
            }
            for (uint32_t at = 0; at < count; at++)
                assert_int_equal(times_found[at], shares_a_byte(places[at], sought));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(a_search_finds_each_overlap_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
