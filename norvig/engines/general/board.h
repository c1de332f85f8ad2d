/* The candidates at one node of the search, and the one way in which they are taken away. */

/* This is solver.py's `values`, kept in several forms so that no rule has to search for anything.
 * It is copied at each guess. */
typedef struct {
    Digits candidates[MOST_SQUARES];
    uint8_t candidate_count[MOST_SQUARES];
    Squares open;                                 /* the squares not yet placed as singles */
    Squares places[MOST_DIGITS];                  /* the open squares that may hold each digit */
    uint8_t place_count[MOST_UNITS][MOST_DIGITS]; /* how many of those are in each unit */
    Digits needed[MOST_SQUARES];                  /* for each cage, digits that it must hold */
} Board;

enum {
    /* A digit is looked at once it has so few places in a unit. More seldom have a peer in common,
     * even where a line shares four or five squares with a box. */
    FEW_PLACES = 3,
    PLACED = 100, /* a place count that stays above FEW_PLACES, however many are then lost */
};

/* A digit that is down to few places in a unit. */
typedef struct {
    uint8_t unit, digit;
    uint16_t place_count;
} Scarce;

/* What has happened to the board that the rules have yet to look at. Each list has room to spare,
 * since an entry is written before it is known to count: a branch would often be mispredicted. */
typedef struct {
    uint16_t singles[2 * MOST_SQUARES + 1]; /* squares down to one candidate, and then to none */
    Scarce scarce[MOST_UNITS * MOST_DIGITS * (FEW_PLACES + 1) + 1];
    int single_count, scarce_count;
    Squares changed; /* squares that lost a candidate */
} Agenda;

/* A board in play. */
typedef struct {
    Board board;
    Agenda agenda;
    Layout layout;
    Squares culprits; /* after a contradiction: the squares of the rule that met it */
} Grid;

INLINE void clear_agenda(Agenda *agenda) {
    agenda->single_count = agenda->scarce_count = 0;
    agenda->changed = (Squares){0};
}

/* Take away a digit that the square has. Whatever follows, a contradiction too, is left on the
 * agenda. */
INLINE void eliminate_one(Grid *grid, unsigned square, unsigned digit) {
    Board *board = &grid->board;
    Agenda *agenda = &grid->agenda;
    board->candidates[square] ^= DIGIT(digit);
    drop(&board->places[digit], square);
    add(&agenda->changed, square);
    agenda->singles[agenda->single_count] = square;
    agenda->single_count += --board->candidate_count[square] <= 1;

    const UnitsOf *of = &grid->layout.units_of[square];
    int scarce_count = agenda->scarce_count;
    for (int n = 0, count = of->count; n < count; n++) {
        int unit = of->units[n], left = --board->place_count[unit][digit];
        agenda->scarce[scarce_count] = (Scarce){unit, digit, left};
        scarce_count += left <= FEW_PLACES;
    }
    agenda->scarce_count = scarce_count;
}

/* Leave the square only these digits, of those that it has. */
INLINE void keep_only(Grid *grid, int square, Digits digits) {
    EACH_DIGIT(digit, grid->board.candidates[square] & ~digits) eliminate_one(grid, square, digit);
}

/* Take the digit from whichever of these squares are open and have it. */
INLINE void eliminate_from(Grid *grid, Squares squares, int digit) {
    Squares losers = both(squares, grid->board.places[digit]);
    EACH_SQUARE(square, losers) eliminate_one(grid, square, digit);
}

/* Note which squares a contradiction is about. Returns false, for the rule to pass on. */
static bool fail(Grid *grid, Squares culprits) {
    grid->culprits = culprits;
    return false;
}

/* Count the candidates that a puzzle starts with, and put all that is scarce on the agenda. */
static void set_up(Grid *grid, const uint32_t *candidates) {
    const Layout *layout = &grid->layout;
    Board *board = &grid->board;
    Agenda *agenda = &grid->agenda;
    memset(board, 0, sizeof *board);
    clear_agenda(agenda);

    /* Most candidates go at once, for a clue among their peers. They are never counted. */
    Squares barred[MOST_DIGITS] = {0};
    for (int square = 0; square < layout->squares; square++)
        if (candidates[square] && !has_several(candidates[square])) {
            int clue = lowest(candidates[square]);
            barred[clue] = either(barred[clue], layout->peers[square]);
        }
    for (int square = 0; square < layout->squares; square++) {
        const UnitsOf *of = &layout->units_of[square];
        EACH_DIGIT(digit, candidates[square]) {
            if (has(&barred[digit], square))
                continue;
            board->candidates[square] |= DIGIT(digit);
            board->candidate_count[square]++;
            add(&board->places[digit], square);
            for (int n = 0; n < of->count; n++)
                board->place_count[of->units[n]][digit]++;
        }
        add(&board->open, square);
        if (board->candidate_count[square] <= 1)
            agenda->singles[agenda->single_count++] = square;
    }
    for (int unit = 0; unit < layout->unit_count; unit++)
        for (int digit = 0; digit < layout->size; digit++)
            if (board->place_count[unit][digit] <= FEW_PLACES)
                agenda->scarce[agenda->scarce_count++] =
                    (Scarce){unit, digit, board->place_count[unit][digit]};
    agenda->changed = board->open;
}

/* The digit must go in one of these open squares, so their common peers cannot hold it. */
INLINE void lock(Grid *grid, Squares places, int digit) {
    Squares common = grid->board.places[digit];
    EACH_SQUARE(square, places) common = both(common, grid->layout.peers[square]);
    EACH_SQUARE(square, common) eliminate_one(grid, square, digit);
}
