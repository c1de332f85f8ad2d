/* Between nodes, where a lane's squares are together, and the grid, where a square's lanes are.
 * Moving all the lanes, in blocks of 8 squares by 8 lanes, costs less than moving a few singly. */

/* Three perfect shuffles transpose eight rows of eight. */
INLINE void transpose(Vector rows[8]) {
    EACH(shuffle, 3) {
        Vector zipped[8];
        EACH(n, 4) {
            zipped[2 * n] = zip_low(rows[n], rows[n + 4]);
            zipped[2 * n + 1] = zip_high(rows[n], rows[n + 4]);
        }
        EACH(n, 8) rows[n] = zipped[n];
    }
}

static void load_lanes(Grid *restrict grid, Node *const nodes[LANES]) {
    for (int square = 0; square < SQUARES; square += 8) {
        Vector rows[8];
        EACH(n, 8) rows[n] = load_blocks(nodes + n, square);
        transpose(rows);
        EACH(n, 8) grid->squares[square + n] = rows[n];
    }
}

static void store_lanes(const Grid *restrict grid, Node *const nodes[restrict LANES]) {
    for (int square = 0; square < SQUARES; square += 8) {
        Vector rows[8];
        EACH(n, 8) rows[n] = grid->squares[square + n];
        transpose(rows);
        EACH(n, 8) store_blocks(nodes + n, square, rows[n]);
    }
}
