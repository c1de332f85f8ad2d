/* Many search nodes at once: one vector for each square, one node in each 16-bit lane.
 *
 *                    lane 0      lane 1      lane 2
 *     squares[A1]  [ ...4.....   12...6...   ........9   ... ]
 *     squares[A2]  [ 1....67.9   ..3......   .2..5....   ... ]
 *        ...
 *
 * Every rule is then plain AND and OR between vectors, with no branch to mispredict.
 */

static const uint32_t ALL_LANES = UINT32_MAX >> (32 - LANES);

typedef struct {
    Vector squares[SQUARES];
} Grid;

typedef struct {
    uint16_t square, digit;
} Candidate;

/* The digit where there is just one, else 0. Taking 1 away flips the lowest digit's bit and those
 * below it; the flipped bits exceed what is left only if no higher digit is there. */
INLINE Vector if_solved(Vector digits) {
    return excess(digits ^ (digits - 1), digits - 1);
}

/* Units 0 to 8 are the rows, then come the columns, then the boxes. */
enum { UNITS = 27, FIRST_COLUMN = 9, FIRST_BOX = 18 };

INLINE int square_in(int unit, int n) {
    int k = unit % 9;
    if (unit < FIRST_BOX)
        return unit < FIRST_COLUMN ? 9 * k + n : 9 * n + k;
    return 9 * (k / 3 * 3 + n / 3) + k % 3 * 3 + n % 3;
}

/* Unrolled by kind, so that within the loop a unit's squares lie at constant distances. */
#define EACH_UNIT(unit) EACH(kind, 3) for (int k = 0, unit; unit = 9 * kind + k, k < 9; k++)

/* From an array with an entry for each unit, the entries of a square's three, joined by `op`. */
#define OF_ITS_UNITS(array, op, row, column)            \
    ((array)[row] op (array)[FIRST_COLUMN + (column)] op \
     (array)[FIRST_BOX + (row) / 3 * 3 + (column) / 3])

/* The digits that a unit has in at least one, two and three of its squares. */
typedef struct {
    Vector once, twice, thrice;
} Tally;

INLINE Tally tally(const Grid *grid, int unit) {
    Tally seen = {{0}, {0}, {0}};
    EACH(n, 9) {
        Vector digits = grid->squares[square_in(unit, n)];
        seen.thrice |= seen.twice & digits;
        seen.twice |= seen.once & digits;
        seen.once |= digits;
    }
    return seen;
}
