/* Where to guess: a square with the fewest candidates. Of those, prefer one whose row, column and
 * box hold many, and one whose digits are not already locked into its triads: placing a locked
 * digit tells the rest of the band nothing new. That saves a quarter of the guesses. */

typedef uint16_t Unsigned __attribute__((vector_size(sizeof(Vector))));

typedef struct {
    Vector square;
    Vector has_empty; /* some square has no candidate */
    Vector is_pair;   /* the chosen square has two */
    Vector is_full;   /* every square has just one */
} Choice;

INLINE Vector count_bits(Vector digits) {
    Unsigned n = (Unsigned)digits;
    n -= (n >> 1) & 0x5555;
    n = (n & 0x3333) + ((n >> 2) & 0x3333);
    return (Vector)(n * 0x1111 >> 12);
}

typedef struct {
    Vector squares[9][9], rows[9], columns[9], boxes[3][3];
} Counts;

INLINE void count_candidates(const Grid *grid, Counts *counts) {
    EACH(n, 9) counts->columns[n] = counts->boxes[n / 3][n % 3] = (Vector){0};
    for (int row = 0; row < 9; row++) {
        counts->rows[row] = (Vector){0};
        EACH(column, 9) {
            Vector count = count_bits(grid->squares[9 * row + column]);
            counts->squares[row][column] = count;
            counts->rows[row] += count;
            counts->columns[column] += count;
            counts->boxes[row / 3][column / 3] += count;
        }
    }
}

/* The lowest cost wins. Only an empty square's is not above 0; only a solved one's above SOLVED. */
enum { UNLOCKED = 16, A_CANDIDATE = 512, SOLVED = 0x4000 };

static Choice choose(const Grid *grid, const Musts *musts) {
    Counts counts;
    count_candidates(grid, &counts);
    Vector lowest = (Vector){0} + INT16_MAX, where = {0}, square = {0};
    for (int row = 0; row < 9; row++)
        EACH(column, 9) {
            Vector count = counts.squares[row][column];
            Vector locked = AT(musts->bands[row / 3], row, column / 3) |
                            AT(musts->stacks[column / 3], column, row / 3);
            Vector merit = counts.rows[row] + counts.columns[column] +
                           counts.boxes[row / 3][column / 3] +
                           (UNLOCKED & ((grid->squares[9 * row + column] & locked) == 0));
            Vector cost = count * A_CANDIDATE + (SOLVED & (count == 1)) - merit;
            where ^= (where ^ square) & (cost < lowest);
            lowest = minimum(lowest, cost);
            square += 1;
        }
    return (Choice){where, lowest <= 0, lowest <= 2 * A_CANDIDATE, lowest > SOLVED};
}

typedef struct {
    uint16_t square, digit;
} Candidate;

/* The nth square of a unit: 0 to 8 are the rows, then the columns, then the boxes. */
INLINE int square_in(int unit, int n) {
    int k = unit % 9;
    if (unit < 18)
        return unit < 9 ? 9 * k + n : 9 * n + k;
    return 9 * (k / 3 * 3 + n / 3) + k % 3 * 3 + n % 3;
}

/* Even the hardest proper puzzles hold fewer candidates, and they do better without two_places. */
static bool is_sparse(const Node *node) {
    int total = 0;
    for (int square = 0; square < SQUARES; square++)
        total += __builtin_popcount(node->squares[square]);
    return total > 290;
}

/* In a sparse grid with no square down to two candidates, a digit with two places in a unit is the
 * better guess: without it, some grids with no solution take 300,000. As Solver.two_places does,
 * take the one whose squares hold most. It is rarely needed, so it is not worth vectors. */
static Candidate two_places(const Node *node, Candidate otherwise) {
    Candidate best = otherwise;
    int most = 0;
    for (int unit = 0; unit < 27; unit++) {
        uint16_t once = 0, twice = 0, thrice = 0;
        EACH(n, 9) {
            uint16_t digits = node->squares[square_in(unit, n)];
            thrice |= twice & digits;
            twice |= once & digits;
            once |= digits;
        }
        EACH_BIT(bit, twice & ~thrice) {
            int held = 0, place = 0;
            for (int n = 0; n < 9; n++)
                if (node->squares[square_in(unit, n)] >> bit & 1) {
                    place = square_in(unit, n);
                    held += __builtin_popcount(node->squares[place]);
                }
            if (held > most) {
                most = held;
                best = (Candidate){place, 1 << bit};
            }
        }
    }
    return best;
}
