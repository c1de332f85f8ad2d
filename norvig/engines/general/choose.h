/* Where to guess. solver.py takes the square with the fewest candidates. This also weighs how often
 * a square has had a part in a contradiction, which leads the search to the hard part of the grid.
 * The figures were tuned for few guesses on rotated copies of public killers and 16x16s. */

/* A guess places a digit. Once all that follows is searched, it is reversed: the digit goes. */
typedef struct {
    uint16_t square;
    uint8_t digit;
    bool is_reversed;
} Guess;

static const double FOR_EACH_LEVEL = 0.8; /* a contradiction near the root saves the most search */
static const double FOR_SINGLES = 8;      /* the guess and the broken rule get 1 share each */

typedef struct {
    double of[MOST_SQUARES];
    double for_count[MOST_DIGITS + 1]; /* what a weight is worth, by the square's candidates */
} Weights;

static void start_weights(Weights *weights) {
    for (int square = 0; square < MOST_SQUARES; square++)
        weights->of[square] = 1;
    for (int count = 1; count <= MOST_DIGITS; count++)
        weights->for_count[count] = 1.0 / (count * (count + 2));
}

/* Share out the blame for a contradiction, `depth` guesses deep: to the last guess, to the singles
 * that followed from it, and to the squares of the rule that was broken. */
static void blame(Weights *weights, const Grid *grid, Guess last, int depth) {
    double whole = 1;
    while (depth--)
        whole *= FOR_EACH_LEVEL;
    double for_a_single = whole * FOR_SINGLES / (grid->agenda.single_count + 1);
    double for_a_culprit = whole / (size_of(grid->culprits) + 1);
    weights->of[last.square] += whole;
    for (int n = 0; n < grid->agenda.single_count; n++)
        weights->of[grid->agenda.singles[n]] += for_a_single;
    EACH_SQUARE(square, grid->culprits) weights->of[square] += for_a_culprit;
}

/* The open square with most weight for its candidates. Of equals, the first. */
static int choose(const Weights *weights, const Board *board) {
    int best = 0;
    double most = 0;
    EACH_SQUARE(square, board->open) {
        double worth = weights->of[square] * weights->for_count[board->candidate_count[square]];
        if (worth > most)
            most = worth, best = square;
    }
    return best;
}
