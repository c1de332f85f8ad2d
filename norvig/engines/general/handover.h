/* Stating a board as clauses, for the learner. There is a variable for each candidate. */

typedef struct {
    Learner *learner;
    Board board; /* as it was before any guess */
    uint16_t variable[MOST_SQUARES][MOST_DIGITS];
} Handover;

/* The two cannot both hold. */
static void exclude(Learner *learner, Literal one, Literal other) {
    require(learner, (Literal[]){NOT(one), NOT(other)}, 2);
}

/* List the literals for this digit in these squares, and return how many there are. */
static int literals_of(const Handover *handover, Squares squares, int digit, Literal *literals) {
    int count = 0;
    Squares places = both(squares, handover->board.places[digit]);
    EACH_SQUARE(square, places) literals[count++] = IS(handover->variable[square][digit]);
    return count;
}

/* A square holds one digit, which its peers do not, and its neighbours hold none next to it. */
static void state_square(const Handover *handover, const Layout *layout, int square) {
    Literal own[MOST_DIGITS], others[MOST_SQUARES];
    int count = 0;
    EACH_DIGIT(digit, handover->board.candidates[square]) {
        Literal literal = IS(handover->variable[square][digit]);
        for (int n = 0; n < count; n++)
            exclude(handover->learner, literal, own[n]);
        own[count++] = literal;
        for (int n = literals_of(handover, layout->peers[square], digit, others); n--;)
            if (others[n] < literal)
                exclude(handover->learner, literal, others[n]);
        if (digit > 0)
            for (int n = literals_of(handover, layout->neighbours[square], digit - 1, others); n--;)
                exclude(handover->learner, literal, others[n]);
    }
    require(handover->learner, own, count);
}

/* Start a learner on the board. It is propagated, so no clause has just one literal. False if
 * memory ran out. */
static bool hand_over(Handover *handover, const Layout *layout) {
    const Board *board = &handover->board;
    int variables = 0;
    EACH_SQUARE(square, board->open)
        EACH_DIGIT(digit, board->candidates[square])
            handover->variable[square][digit] = variables++;
    if (!(handover->learner = new_learner(variables)))
        return false;
    EACH_SQUARE(square, board->open) state_square(handover, layout, square);
    for (int unit = 0; unit < layout->unit_count; unit++)
        for (int digit = 0; digit < layout->size; digit++) {
            Literal places[MOST_DIGITS];
            int count = literals_of(handover, layout->units[unit], digit, places);
            if (count)
                require(handover->learner, places, count);
        }
    return true;
}

/* The digit that the learner's solution has in a square. */
static int learnt_digit(const Handover *handover, int square) {
    Digits digits = handover->board.candidates[square];
    while (has_several(digits) &&
           !holds(handover->learner, IS(handover->variable[square][lowest(digits)])))
        digits &= digits - 1;
    return lowest(digits);
}
