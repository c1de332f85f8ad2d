/* Trial-and-error depth. rating/depth.py is the readable definition; here the innermost trials
 * run side by side. */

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

/* The digits that a unit has in at least one and at least two of its squares. */
typedef struct {
    Vector once, twice;
} Tally;

INLINE Tally tally(const Grid *grid, int unit) {
    Tally seen = {0};
    EACH(n, 9) {
        Vector digits = grid->squares[square_in(unit, n)];
        seen.twice |= seen.once & digits;
        seen.once |= digits;
    }
    return seen;
}

/* Naked and hidden singles and nothing else, as the definition demands. */
static Outcome singles(Grid *grid) {
    Outcome outcome = {0};
    Grid solved;
    Vector placed[UNITS], hidden[UNITS];
    for (int square = 0; square < SQUARES; square++)
        solved.squares[square] = if_solved(grid->squares[square]);
    EACH_UNIT(unit) {
        Tally places = tally(grid, unit), digits = tally(&solved, unit);
        outcome.failed |= (places.once ^ ANY_DIGIT) | digits.twice;
        placed[unit] = digits.once;
        hidden[unit] = ~places.twice;
    }
    for (int row = 0; row < 9; row++)
        EACH(column, 9) {
            Vector *square = &grid->squares[9 * row + column];
            Vector taken = OF_ITS_UNITS(placed, |, row, column);
            Vector only_here = *square & OF_ITS_UNITS(hidden, |, row, column);
            /* Of two digits that both have only this place, one goes missing in the next sweep. */
            Vector kept = if_shared(only_here, only_here, only_here & -only_here, *square & ~taken);
            kept |= solved.squares[9 * row + column];
            outcome.failed |= kept == 0;
            outcome.changed |= *square ^ kept;
            *square = kept;
        }
    return outcome;
}

/* Whether a trial of the candidate could still remove it. One of the solution's digits cannot. */
static bool is_worth_trying(const Node *node, Candidate candidate, const Node *solution) {
    uint16_t digits = node->squares[candidate.square];
    bool is_true = solution && solution->squares[candidate.square] == candidate.digit;
    return (digits & candidate.digit) && digits != candidate.digit && !is_true;
}

static bool survives(Node *node, int depth, const Node *solution, Watch *watch);

static bool trial_fails(Node node, Candidate candidate, int depth, Watch *watch) {
    node.squares[candidate.square] = candidate.digit;
    return !survives(&node, depth, NULL, watch);
}

/* Run the procedure of that depth on the node. False if it reaches a contradiction. The solution
 * is given only for the puzzle itself, and not inside a trial. */
static bool survives(Node *node, int depth, const Node *solution, Watch *watch) {
    if (depth == 0)
        return settle_node(node, singles);
    if (!survives(node, depth - 1, solution, watch)) /* the cheaper trials first */
        return false;
    int most_at_once = depth == 1 ? LANES : 1;
    for (bool has_removed = true; has_removed && !must_stop(watch);) {
        Candidate open[9 * SQUARES], tried[LANES];
        int total = open_candidates(node, open);
        has_removed = false;
        for (int next = 0; next < total;) {
            int count = 0;
            for (; next < total && count < most_at_once; next++)
                if (is_worth_trying(node, open[next], solution))
                    tried[count++] = open[next];
            if (count == 0)
                break;
            uint32_t failed = depth == 1 ? failures(node, tried, count, singles)
                                         : trial_fails(*node, tried[0], depth - 1, watch);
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
