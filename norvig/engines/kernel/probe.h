/* How well a puzzle resists probing: assume a candidate, propagate, and see whether that fails.
 * The generator climbs on this, so other rules here would change the puzzle that a seed makes. */

static Outcome singles_and_locked_candidates(Grid *grid) {
    Grid before = *grid;
    Outcome outcome = sweep(grid, LOCKED_CANDIDATES, LOCKED_CANDIDATES);
    for (int square = 0; square < SQUARES; square++)
        outcome.changed |= grid->squares[square] ^ before.squares[square];
    return outcome;
}

/* Remove the candidates that fail, all judged against the node as it was. Return how many stay. */
static int probe_once(Node *node) {
    if (!settle_node(node, singles_and_locked_candidates))
        return 0;
    const Node before = *node;
    Candidate candidates[9 * SQUARES];
    int count = open_candidates(node, candidates), survivors = count;
    for (Candidate *tried = candidates; count > 0; tried += LANES, count -= LANES) {
        int lanes = count < LANES ? count : LANES;
        EACH_BIT(lane, failures(&before, tried, lanes, singles_and_locked_candidates)) {
            node->squares[tried[lane].square] &= ~tried[lane].digit;
            survivors--;
        }
    }
    return survivors;
}

/* The number of candidates that survive each round, added up. */
static int probe(const Node *puzzle, int rounds) {
    Node node = *puzzle;
    int total = 0;
    while (rounds--)
        total += probe_once(&node);
    return total;
}
