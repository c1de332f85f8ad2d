/* Where to guess: the square with the fewest candidates, and of those, the one whose row, column
 * and box hold the most. */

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

static Choice choose(const Grid *grid) {
    enum { SOLVED = 0x4000 };
    Vector counts[SQUARES], rows[9] = {{0}}, columns[9] = {{0}}, boxes[9] = {{0}};
    for (int row = 0; row < 9; row++)
        EACH(column, 9) {
            Vector count = counts[9 * row + column] = count_bits(grid->squares[9 * row + column]);
            rows[row] += count;
            columns[column] += count;
            boxes[row / 3 * 3 + column / 3] += count;
        }
    Vector best = (Vector){0} + INT16_MAX, where = {0}, square = {0};
    for (int row = 0; row < 9; row++)
        EACH(column, 9) {
            Vector count = counts[9 * row + column];
            Vector around = rows[row] + columns[column] + boxes[row / 3 * 3 + column / 3];
            Vector key = ((count << 8) + (SOLVED & (count == 1))) - around;
            where ^= (where ^ square) & (key < best);
            best = minimum(best, key);
            square += 1;
        }
    return (Choice){where, best <= 0, best > SOLVED};
}
