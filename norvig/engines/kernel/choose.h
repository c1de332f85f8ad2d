/* Where to guess: a square with the fewest candidates. Of those, prefer one whose row, column and
 * box hold many, and one whose digits are not already locked into its triads: placing a locked
 * digit tells the rest of the band nothing new. The second preference saves a quarter of guesses. */

typedef uint16_t Unsigned __attribute__((vector_size(sizeof(Vector))));

typedef struct {
    Vector square;
    Vector has_empty; /* some square has no candidate */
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
    return (Choice){where, lowest <= 0, lowest > SOLVED};
}
