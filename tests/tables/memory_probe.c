/* Prints a line for each function that the table of memory gives letters: the number of its row, its name, whether the
 * letters are only for pointers, and the letters. */
#include "analysis/compilers/libraries/table.h"

#include <stdio.h>

int main(void) {
    struct arena arena = {0};
    for (size_t row = 0; row < memory_row_count; row++) {
        struct memory_use use = memory_table[row].use;
        string_list names = use.letters ? expand_names(&arena, memory_table[row].names) : (string_list){0};
        array_each (name, &names) printf("%zu\t%s\t%d\t%s\n", row, *name, use.role == ROLE_BY_POINTERS, use.letters);
    }
    arena_release(&arena);
    return 0;
}
