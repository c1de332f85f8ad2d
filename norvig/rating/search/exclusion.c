/* Whether aligned exclusion can remove anything. It seldom can, and finding that out took Python
 * longer than all the other patterns together. ../techniques/exclusion.py explains the words. */
#include "search.h"

typedef struct {
    int count;
    uint8_t squares[SQUARES];
} Squares;

static bool sees(int one, int other) { return has(&house_rivals[one * SIZE], other * SIZE); }

static void keep_seen_by(Squares *seen, const Squares *from, int square) {
    seen->count = 0;
    for (int n = 0; n < from->count; n++) {
        seen->squares[seen->count] = from->squares[n];
        seen->count += sees(square, from->squares[n]);
    }
}

static unsigned houses_of(int square) {
    unsigned houses = 0;
    for (int side = 1; side < SIDES; side++)
        houses |= 1u << sides[square * SIZE][side].group / SIZE;
    return houses;
}

enum { LARGEST_TEAM = 3 };

/* A team, and a way to fill its first few squares. */
typedef struct {
    const uint16_t *marks;
    int size, squares[LARGEST_TEAM];
    int excluder_count;
    unsigned excluders[SQUARES]; /* the digits of each */
    unsigned way[LARGEST_TEAM];     /* the digit that each square has now, as a mask */
    unsigned working[LARGEST_TEAM]; /* its digits in all the ways that have worked */
} Team;

/* Try every way to fill the team from its square `filled` on, beside the digits that are `used`. */
static void try_ways(Team *team, int filled, unsigned used) {
    for (int n = 0; n < team->excluder_count; n++)
        if (!(team->excluders[n] & ~used))
            return;
    if (filled == team->size || filled == LARGEST_TEAM) {
        for (int n = 0; n < filled; n++)
            team->working[n] |= team->way[n];
        return;
    }
    unsigned digits = team->marks[team->squares[filled]];
    for (int n = 0; n < filled; n++)
        if (sees(team->squares[n], team->squares[filled]))
            digits &= ~team->way[n];
    EACH_BIT(digit, digits) {
        team->way[filled] = 1u << digit;
        try_ways(team, filled + 1, used | 1u << digit);
    }
}

/* Whether the team loses a candidate, given the small squares that see all of it. */
static bool loses(Team *team, const Squares *near) {
    unsigned digits = 0, common_houses = ~0u;
    for (int n = 0; n < team->size; n++) {
        digits |= team->marks[team->squares[n]];
        common_houses &= houses_of(team->squares[n]);
        team->working[n] = 0;
    }
    team->excluder_count = 0;
    for (int n = 0; n < near->count; n++)
        if (!(team->marks[near->squares[n]] & ~digits)) {
            team->excluders[team->excluder_count++] = team->marks[near->squares[n]];
            common_houses &= houses_of(near->squares[n]);
        }
    if (team->excluder_count < 2 || common_houses)
        return false;
    try_ways(team, 0, 0);
    for (int n = 0; n < team->size; n++)
        if (team->working[n] != team->marks[team->squares[n]])
            return true;
    return false;
}

static bool loses_with_a_third(Team *team, const Squares *small, const Squares *near_both) {
    int first = team->squares[0], second = team->squares[1];
    for (int n = 0; n < small->count; n++) {
        int third = team->squares[2] = small->squares[n];
        if (third == first || third == second || !(sees(first, third) || sees(second, third)))
            continue;
        Squares near_all;
        keep_seen_by(&near_all, near_both, third);
        if (near_all.count > 1 && loses(team, &near_all))
            return true;
    }
    return false;
}

bool has_exclusion(const Grid *grid, int size) {
    Team team = {.marks = &grid->masks[FIRST_SQUARE_GROUP], .size = size};
    Squares small = {0}, near_first, near_both;
    for (int square = 0; square < SQUARES; square++)
        if (team.marks[square] && __builtin_popcount(team.marks[square]) <= size)
            small.squares[small.count++] = square;
    for (int first = 0; first < SQUARES; first++) {
        keep_seen_by(&near_first, &small, team.squares[0] = first);
        for (int second = first + 1; team.marks[first] && second < SQUARES; second++) {
            keep_seen_by(&near_both, &near_first, team.squares[1] = second);
            if (team.marks[second] && near_both.count > 1 &&
                (size == 2 ? loses(&team, &near_both)
                           : loses_with_a_third(&team, &small, &near_both)))
                return true;
        }
    }
    return false;
}
