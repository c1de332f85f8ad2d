/* Trials: copy one node to every lane, assume another candidate in each, and see which fail. */

/* One pass of some rules over the grid. */
typedef Outcome Sweep(Grid *grid);

static void fill_all_lanes(Grid *grid, const Node *node) {
    for (int square = 0; square < SQUARES; square++)
        grid->squares[square] = in_all_lanes(node->squares[square]);
}

/* Sweep until nothing changes, and return the lanes that failed. The result does not depend on the
 * number of lanes, as a lane that has settled or failed stays so. */
static uint32_t settle(Grid *grid, Sweep *rules) {
    for (;;) {
        Outcome outcome = rules(grid);
        Vector failed = outcome.failed != 0;
        if (!lane_bits((outcome.changed != 0) & ~failed))
            return lane_bits(failed);
    }
}

/* Apply the rules to one node. False if it failed. */
static bool settle_node(Node *node, Sweep *rules) {
    Grid grid;
    fill_all_lanes(&grid, node);
    if (settle(&grid, rules))
        return false;
    for (int square = 0; square < SQUARES; square++)
        node->squares[square] = grid.squares[square][0];
    return true;
}

/* Try up to LANES candidates, and return a bit for each that failed. */
static uint32_t failures(const Node *node, const Candidate *candidates, int count, Sweep *rules) {
    Grid grid;
    fill_all_lanes(&grid, node);
    for (int lane = 0; lane < count; lane++)
        LANE(grid.squares[candidates[lane].square], lane) = candidates[lane].digit;
    return settle(&grid, rules) & ALL_LANES >> (LANES - count);
}

/* List the candidates of the unsolved squares, those of the squares with fewest first. */
static int open_candidates(const Node *node, Candidate *candidates) {
    int next[11] = {0}; /* where the candidates of squares with that many go */
    for (int square = 0; square < SQUARES; square++) {
        int count = __builtin_popcount(node->squares[square]);
        next[count + 1] += count > 1 ? count : 0;
    }
    for (int count = 1; count <= 10; count++)
        next[count] += next[count - 1];
    for (int square = 0; square < SQUARES; square++) {
        int count = __builtin_popcount(node->squares[square]);
        EACH_BIT(bit, count > 1 ? node->squares[square] : 0)
            candidates[next[count]++] = (Candidate){square, 1 << bit};
    }
    return next[10];
}
