/* Trial-and-error depth. rating/depth.py is the readable definition; here the innermost trials
 * run side by side. */

/* Naked and hidden singles and nothing else, as the definition demands. */
static Outcome singles(Grid *grid) {
    Outcome outcome = {{0}, {0}, {0}};
    Grid solved;
    Vector placed[UNITS], hidden[UNITS];
    for (int square = 0; square < SQUARES; square++)
        solved.squares[square] = if_solved(grid->squares[square]);
    EACH_UNIT(unit) {
        Tally places = tally(grid, unit), digits = tally(&solved, unit);
        outcome.missing |= (places.once ^ ANY_DIGIT) | digits.twice;
        placed[unit] = digits.once;
        hidden[unit] = ~places.twice;
    }
    for (int row = 0; row < 9; row++)
        EACH(column, 9) {
            Vector *square = &grid->squares[9 * row + column];
            Vector taken = OF_ROW(placed, row, column) | OF_COLUMN(placed, row, column) |
                           OF_BOX(placed, row, column);
            Vector only_here = *square & (OF_ROW(hidden, row, column) |
                                          OF_COLUMN(hidden, row, column) | OF_BOX(hidden, row, column));
            /* Of two digits that both have only this place, one goes missing in the next sweep. */
            Vector kept = where(only_here, only_here & -only_here, *square & ~taken) |
                          solved.squares[9 * row + column];
            outcome.missing |= kept == 0;
            outcome.changed |= *square ^ kept;
            *square = kept;
        }
    return outcome;
}

static bool survives(Node *node, int depth, const Node *solution, Watch *watch);

/* Try these candidates, each with the procedure of that depth. Return a bit for each that failed. */
static uint32_t failures_at(int depth, const Node *node, const Candidate *tried, int count, Watch *watch) {
    if (depth == 0)
        return failures(node, tried, count, singles);
    Node copy = *node;
    copy.squares[tried->square] = tried->digit;
    return !survives(&copy, depth, NULL, watch);
}

/* Run the procedure of that depth on the node. False if it reaches a contradiction. A trial of one
 * of the solution's own digits cannot fail, so it is skipped where the solution is given. */
static bool survives(Node *node, int depth, const Node *solution, Watch *watch) {
    if (depth == 0)
        return settle_node(node, singles);
    if (!survives(node, depth - 1, solution, watch))
        return false;
    int most_at_once = depth == 1 ? LANES : 1;
    for (bool has_removed = true; has_removed && !must_stop(watch);) {
        Candidate open[9 * SQUARES], tried[LANES];
        int total = open_candidates(node, open);
        has_removed = false;
        for (int next = 0; next < total;) {
            int count = 0;
            for (; next < total && count < most_at_once; next++) {
                uint16_t digits = node->squares[open[next].square], digit = open[next].digit;
                bool is_true = solution && solution->squares[open[next].square] == digit;
                if ((digits & digit) && digits != digit && !is_true)
                    tried[count++] = open[next];
            }
            uint32_t failed = count ? failures_at(depth - 1, node, tried, count, watch) : 0;
            EACH_BIT(lane, failed) node->squares[tried[lane].square] &= ~tried[lane].digit;
            if (failed && !survives(node, depth - 1, solution, watch))
                return false;
            has_removed |= failed != 0;
        }
    }
    return true;
}

/* The least depth whose procedure fills the grid. The puzzle must have just this one solution. */
static int depth(const Node *puzzle, const Node *solution, Watch *watch) {
    Node node = *puzzle;
    for (int depth = 0; survives(&node, depth, solution, watch) && !must_stop(watch); depth++)
        if (memcmp(&node, solution, sizeof node) == 0)
            return depth;
    return UNFINISHED;
}
