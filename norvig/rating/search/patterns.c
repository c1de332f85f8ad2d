/* The inner rules that are not chains: locked candidates, hidden and naked pairs, and X-wings.
 *
 * All four have one shape. Some base groups have candidates only where they meet as many cover
 * groups, so the covers' other candidates go. Any other candidate of a base would spoil that. */
#include "search.h"

/* Locked candidates have one base and one cover, and give each twice. */
static void add_pattern(const Grid *grid, Finds *finds, int base, int other_base, int cover,
                        int other_cover) {
    Set bases = group_sets[base], covers = group_sets[cover];
    put_all(&bases, &group_sets[other_base]);
    put_all(&covers, &group_sets[other_cover]);
    Set victims = covers, spoilers = bases;
    take_out(&spoilers, &covers);
    take_out(&victims, &bases);
    take_out(&victims, &finds->victims);
    keep_only(&victims, &grid->live);
    put_all(&finds->victims, &victims);
    EACH_MEMBER(victim, &victims)
        finds->finds[finds->count++] = (Find){.premises = spoilers, .victim = victim};
}

/* Where a box and a line meet, as places in each. */
typedef struct {
    int base, cover;
    unsigned base_places, cover_places;
} Crossing;

enum { CROSSINGS = 4 * UNITS }; /* box to column, box to row, and the reverse of each */
static Crossing crossings[CROSSINGS];

static unsigned places_within(int unit, int other) {
    unsigned places = 0;
    for (int place = 0; place < SIZE; place++)
        places |= has(&group_sets[other * SIZE], members[unit * SIZE][place]) << place;
    return places;
}

void make_crossings(void) {
    static const int firsts[4][2] = {
        {0, FIRST_COLUMN}, {0, FIRST_ROW}, {FIRST_COLUMN, 0}, {FIRST_ROW, 0}};
    Crossing *next = crossings;
    for (int way = 0; way < 4; way++)
        for (int base = firsts[way][0]; base < firsts[way][0] + SIZE; base++)
            for (int cover = firsts[way][1]; cover < firsts[way][1] + SIZE; cover++)
                if (places_within(base, cover))
                    *next++ = (Crossing){base, cover, places_within(base, cover),
                                         places_within(cover, base)};
}

static void find_locked_candidates(const Grid *grid, Finds *finds) {
    for (const Crossing *at = crossings; at < crossings + CROSSINGS; at++)
        for (int digit = 0; digit < SIZE; digit++) {
            int base = at->base * SIZE + digit, cover = at->cover * SIZE + digit;
            unsigned places = grid->masks[base];
            /* `&`, not `&&`: one branch that is seldom taken is quicker than three. */
            if (several_bits(places) & !(places & ~at->base_places) &
                !!(grid->masks[cover] & ~at->cover_places))
                add_pattern(grid, finds, base, base, cover, cover);
        }
}

/* Which of nine masks have just two bits. */
static unsigned with_two_bits(const uint16_t masks[SIZE]) {
    unsigned which = 0;
    for (int n = 0; n < SIZE; n++)
        which |= two_bits(masks[n]) << n;
    return which;
}

/* Loops over each two numbers of a mask, in the order of subsets.py. */
#define EACH_PAIR(first, second, mask) \
    EACH_BIT(second, mask) EACH_BIT(first, (mask) & ((1u << second) - 1))

static int lowest(unsigned mask) { return __builtin_ctz(mask); }
static int highest(unsigned mask) { return 31 - __builtin_clz(mask); }

static int square_group(int unit, int place) {
    return sides[members[unit * SIZE][place]][0].group;
}

static int count_nonzero(const uint16_t masks[SIZE]) {
    int count = 0;
    for (int n = 0; n < SIZE; n++)
        count += masks[n] != 0;
    return count;
}

/* The three searches below keep the limits of subsets.py on how empty a unit must be. Nothing is
 * placed in a working grid, so a unit has as many empty squares as it has digits with places. */

static void find_hidden_pairs(const Grid *grid, Finds *finds) {
    for (int unit = 0; unit < UNITS; unit++) {
        const uint16_t *places = &grid->masks[unit * SIZE];
        unsigned digits = with_two_bits(places);
        EACH_PAIR(a, b, digits)
            if (places[a] == places[b] && count_nonzero(places) > 4)
                add_pattern(grid, finds, unit * SIZE + a, unit * SIZE + b,
                            square_group(unit, lowest(places[a])),
                            square_group(unit, highest(places[a])));
    }
}

static void find_naked_pairs(const Grid *grid, Finds *finds) {
    for (int unit = 0; unit < UNITS; unit++) {
        uint16_t digits[SIZE];
        for (int place = 0; place < SIZE; place++)
            digits[place] = grid->masks[square_group(unit, place)];
        unsigned places = with_two_bits(digits);
        EACH_PAIR(a, b, places)
            if (digits[a] == digits[b] && count_nonzero(digits) >= 4)
                add_pattern(grid, finds, square_group(unit, a), square_group(unit, b),
                            unit * SIZE + lowest(digits[a]), unit * SIZE + highest(digits[a]));
    }
}

static void find_x_wings(const Grid *grid, Finds *finds, int lines, int crossing) {
    unsigned digits[SIZE]; /* for each line, those that have two places in it */
    for (int line = 0; line < SIZE; line++)
        digits[line] = with_two_bits(&grid->masks[(lines + line) * SIZE]);
    EACH_PAIR(a, b, (1u << SIZE) - 1)
        EACH_BIT(digit, digits[a] & digits[b]) {
            uint16_t places[SIZE];
            for (int line = 0; line < SIZE; line++)
                places[line] = grid->masks[(lines + line) * SIZE + digit];
            if (places[a] == places[b] && count_nonzero(places) >= 4)
                add_pattern(grid, finds, (lines + a) * SIZE + digit, (lines + b) * SIZE + digit,
                            (crossing + lowest(places[a])) * SIZE + digit,
                            (crossing + highest(places[a])) * SIZE + digit);
        }
}

/* List all that the first pattern to find anything removes. */
void find_patterns(const Grid *working, Finds *finds) {
    finds->count = 0;
    finds->victims = (Set){{0}};
    find_locked_candidates(working, finds);
    if (!finds->count)
        find_hidden_pairs(working, finds);
    if (!finds->count)
        find_naked_pairs(working, finds);
    if (!finds->count) {
        find_x_wings(working, finds, FIRST_COLUMN, FIRST_ROW);
        find_x_wings(working, finds, FIRST_ROW, FIRST_COLUMN);
    }
}
