/* How well a puzzle resists probing: assume a candidate, propagate, and see whether that fails.
 * The generator climbs on this towards extreme puzzles. */

/* Propagate until nothing changes, and return the lanes that failed. The result must not depend
 * on the number of lanes, and does not: a lane that has settled or failed stays so. */
static uint32_t settle(Grid *grid) {
    for (;;) {
        Musts musts;
        Outcome outcome = propagate(grid, &musts);
        Vector failed = outcome.missing != 0;
        for (int square = 0; square < SQUARES; square++)
            failed |= grid->squares[square] == 0;
        if (!lane_bits((outcome.changed != 0) & ~failed))
            return lane_bits(failed);
    }
}

static void fill_all_lanes(Grid *grid, const Node *node) {
    for (int square = 0; square < SQUARES; square++)
        grid->squares[square] = (Vector){0} + (int16_t)node->squares[square];
}

/* Settle the node, and list the candidates of its unsolved squares. */
static int open_candidates(Node *node, Candidate *candidates) {
    Grid grid;
    int count = 0;
    fill_all_lanes(&grid, node);
    if (settle(&grid))
        return 0;
    for (int square = 0; square < SQUARES; square++) {
        uint16_t digits = node->squares[square] = grid.squares[square][0];
        if (digits & (digits - 1))
            EACH_BIT(bit, digits) candidates[count++] = (Candidate){square, 1 << bit};
    }
    return count;
}

/* Remove the candidates that fail, all judged against the node as it was. Return how many stay. */
static int remove_failures(Node *node, const Candidate *candidates, int count) {
    const Node before = *node;
    int survivors = count;
    for (; count > 0; candidates += LANES, count -= LANES) {
        Grid grid;
        fill_all_lanes(&grid, &before);
        for (int lane = 0; lane < LANES && lane < count; lane++)
            grid.squares[candidates[lane].square][lane] = candidates[lane].digit;
        EACH_BIT(lane, settle(&grid)) {
            node->squares[candidates[lane].square] &= ~candidates[lane].digit;
            survivors--;
        }
    }
    return survivors;
}

/* The number of candidates that survive each round, added up. */
static int probe(const unsigned char *line, int rounds) {
    Node node = {{0}};
    Candidate candidates[9 * SQUARES];
    int total = 0;
    read_line(&node, line);
    while (rounds--)
        total += remove_failures(&node, candidates, open_candidates(&node, candidates));
    return total;
}
