/* Checking a problem's data, so that no engine can be made to step outside its arrays. */
#include "general.h"

/* Whether each list has a length within these bounds, and names different squares of the grid. If
 * `are_disjoint`, no square may be in two lists. */
static bool are_right(Lists lists, int size, int shortest, int longest, bool are_disjoint) {
    const uint16_t *last_seen_in[LARGEST_SIZE * LARGEST_SIZE];
    for (int square = 0; square < size * size; square++)
        last_seen_in[square] = NULL;
    EACH_LIST(list, lists) {
        if (list[0] < shortest || list[0] > longest || list[0] >= lists.end - list)
            return false;
        EACH_IN_LIST(square, list) {
            if (square >= size * size || last_seen_in[square] == list)
                return false;
            if (are_disjoint && last_seen_in[square])
                return false;
            last_seen_in[square] = list;
        }
    }
    return true;
}

static size_t count_of(Lists lists) {
    size_t count = 0;
    EACH_LIST(list, lists) count++;
    return count;
}

const char *fault_in(const Problem *problem) {
    int size = problem->size, squares = size * size;
    for (int square = 0; square < squares; square++)
        if (problem->candidates[square] >> size)
            return "a square has a digit that the grid does not";
    if (!are_right(problem->units, size, size, size, false))
        return "each unit must be as many different squares as there are digits";
    if (!are_right(problem->groups, size, 1, squares, false))
        return "each group must be some different squares";
    if (!are_right(problem->neighbours, size, 2, 2, false))
        return "neighbours must be pairs of squares";
    if (!are_right(problem->cages, size, 1, squares, true))
        return "each cage must be some squares that are in no other cage";
    if (count_of(problem->cages) != problem->total_count)
        return "each cage must have one total";
    return NULL;
}

const Engine *engine_for(const Problem *problem) {
    const Engine *engines[] = {&small_engine, &medium_engine, &large_engine};
    size_t units = count_of(problem->units);
    for (int n = 0; n < 3; n++)
        if (problem->size <= engines[n]->most_digits && units <= (size_t)engines[n]->most_units)
            return engines[n];
    return NULL;
}
