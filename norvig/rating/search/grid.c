/* The tables of the classic grid, numbered as in layout.py. */
#include <string.h>

#include "search.h"

uint16_t members[GROUPS][SIZE];
Side sides[CANDIDATES][SIDES];
Set group_sets[GROUPS];
Set unit_rivals[CANDIDATES], all_rivals[CANDIDATES];

static void join(int candidate, int side, int group, int place) {
    members[group][place] = candidate;
    sides[candidate][side] = (Side){group, 1 << place};
    put(&group_sets[group], candidate);
}

void make_tables(void) {
    for (int candidate = 0; candidate < CANDIDATES; candidate++) {
        int square = candidate / SIZE, digit = candidate % SIZE;
        int row = square / SIZE, column = square % SIZE, box = row / 3 * 3 + column / 3;
        join(candidate, 0, FIRST_SQUARE_GROUP + square, digit);
        join(candidate, 1, box * SIZE + digit, row % 3 * 3 + column % 3);
        join(candidate, 2, (FIRST_ROW + row) * SIZE + digit, column);
        join(candidate, 3, (FIRST_COLUMN + column) * SIZE + digit, row);
    }
    for (unsigned candidate = 0; candidate < CANDIDATES; candidate++)
        for (int side = 0; side < SIDES; side++)
            EACH_MEMBER(rival, &group_sets[sides[candidate][side].group]) {
                if (rival != candidate)
                    put(&all_rivals[candidate], rival);
                if (rival != candidate && side > 0)
                    put(&unit_rivals[candidate], rival);
            }
}

void read_marks(Grid *grid, const uint16_t marks[SQUARES]) {
    memset(grid, 0, sizeof *grid);
    for (int square = 0; square < SQUARES; square++)
        EACH_BIT(digit, marks[square]) {
            int candidate = square * SIZE + digit;
            put(&grid->live, candidate);
            for (int side = 0; side < SIDES; side++)
                grid->masks[sides[candidate][side].group] |= sides[candidate][side].bit;
        }
}
