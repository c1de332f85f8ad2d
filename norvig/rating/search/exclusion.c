/* The first team that loses a candidate by aligned exclusion. There seldom is one, and finding that
 * out takes Python longer than all the other patterns together. ../techniques/exclusion.py explains
 * the words. */
#include <string.h>

#include "search.h"

/* A set of squares. */
typedef struct {
    uint64_t words[2];
} Squares;

static Squares peers[SQUARES];

#define EACH_SQUARE(square, set) EACH_IN_WORDS(square, (set).words, 2)

static void add_square(Squares *set, int square) {
    set->words[square / 64] |= UINT64_C(1) << square % 64;
}

static Squares in_both(Squares one, Squares other) {
    return (Squares){{one.words[0] & other.words[0], one.words[1] & other.words[1]}};
}

static Squares in_either(Squares one, Squares other) {
    return (Squares){{one.words[0] | other.words[0], one.words[1] | other.words[1]}};
}

static bool has_several(Squares set) {
    uint64_t low = set.words[0], high = set.words[1];
    return (low & (low - 1)) || (high & (high - 1)) || (low && high);
}

static bool sees(int one, int other) { return has(&unit_rivals[one * SIZE], other * SIZE); }

void make_peers(void) {
    for (int square = 0; square < SQUARES; square++)
        for (int other = 0; other < SQUARES; other++)
            if (sees(square, other))
                add_square(&peers[square], other);
}

static unsigned units_of(int square) {
    unsigned units = 0;
    for (int side = 1; side < SIDES; side++)
        units |= 1u << sides[square * SIZE][side].group / SIZE;
    return units;
}

/* A team, and a way to fill its first few squares. */
typedef struct {
    const uint16_t *marks;
    int size, squares[LARGEST_TEAM];
    int excluder_count;
    unsigned excluders[SQUARES];    /* the digits of each */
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
static bool loses(Team *team, Squares near) {
    unsigned digits = 0, common_units = ~0u;
    for (int n = 0; n < team->size; n++) {
        digits |= team->marks[team->squares[n]];
        common_units &= units_of(team->squares[n]);
        team->working[n] = 0;
    }
    team->excluder_count = 0;
    EACH_SQUARE(square, near)
        if (!(team->marks[square] & ~digits)) {
            team->excluders[team->excluder_count++] = team->marks[square];
            common_units &= units_of(square);
        }
    if (team->excluder_count < 2 || common_units)
        return false; /* a wing or a set would have done it */
    try_ways(team, 0, 0);
    for (int n = 0; n < team->size; n++)
        if (team->working[n] != team->marks[team->squares[n]])
            return true;
    return false;
}

static bool loses_with_a_third(Team *team, Squares small, Squares near_both) {
    unsigned first = team->squares[0], second = team->squares[1];
    Squares thirds = in_both(small, in_either(peers[first], peers[second]));
    EACH_SQUARE(third, thirds) {
        Squares near_all = in_both(near_both, peers[third]);
        team->squares[2] = third;
        if (has_several(near_all) && third != first && third != second && loses(team, near_all))
            return true;
    }
    return false;
}

/* Find the squares of the first team that loses a candidate. False if there is none. */
bool first_team(const Grid *grid, int size, int squares[LARGEST_TEAM]) {
    Team team = {.marks = &grid->masks[FIRST_SQUARE_GROUP], .size = size};
    Squares small = {{0}};
    for (int square = 0; square < SQUARES; square++)
        if (team.marks[square] && __builtin_popcount(team.marks[square]) <= size)
            add_square(&small, square);
    for (int second = 0; second < SQUARES; second++)
        for (int first = 0; team.marks[second] && first < second; first++) {
            Squares near = in_both(small, in_both(peers[first], peers[second]));
            if (!team.marks[first] || !has_several(near))
                continue;
            team.squares[0] = first;
            team.squares[1] = second;
            if (size == 2 ? loses(&team, near) : loses_with_a_third(&team, small, near)) {
                memcpy(squares, team.squares, sizeof team.squares);
                return true;
            }
        }
    return false;
}
