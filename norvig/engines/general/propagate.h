/* Propagation. A rule that returns false has met a contradiction. */

/* A board in play, with all that its rules need. */
typedef struct {
    Grid grid;
    Sums sums;
    Combinations combinations;
    bool locks_candidates; /* a scripted search does not */
} Play;

/* A square is down to one digit, so its peers cannot hold that digit. */
static bool naked_single(Grid *grid, int square) {
    Board *board = &grid->board;
    if (!board->candidates[square]) {
        Squares alone = {0};
        add(&alone, square);
        return fail(grid, alone);
    }
    int digit = lowest(board->candidates[square]);
    drop(&board->open, square);
    drop(&board->places[digit], square);
    const UnitsOf *of = &grid->layout.units_of[square];
    for (int n = 0; n < of->count; n++)
        board->place_count[of->units[n]][digit] = PLACED;
    eliminate_from(grid, grid->layout.peers[square], digit);
    return true;
}

/* If a digit is down to one place in a unit, that place can hold no other. */
static bool hidden_single(Grid *grid, Scarce scarce) {
    if (grid->board.place_count[scarce.unit][scarce.digit] > 1)
        return true;
    Squares unit = grid->layout.units[scarce.unit];
    Squares places = both(unit, grid->board.places[scarce.digit]);
    if (is_empty(places))
        return fail(grid, unit);
    keep_only(grid, first_of(places), DIGIT(scarce.digit));
    return true;
}

/* The digit must go in one of these squares, so a square that is or touches each of them cannot
 * hold the digit above or below it. */
static void lock_neighbours(Grid *grid, Squares places, int digit) {
    Squares common = grid->board.open;
    EACH_SQUARE(square, places) {
        Squares near = grid->layout.neighbours[square];
        add(&near, square);
        common = both(common, near);
    }
    EACH_SQUARE(square, common) keep_only(grid, square, ~(DIGIT(digit) << 1 | DIGIT(digit) >> 1));
}

/* A digit must take one of its few places in a unit. A cage that has them all must hold it. */
static void locked_candidates(Grid *grid, Sums *sums, Scarce scarce) {
    Board *board = &grid->board;
    if (board->place_count[scarce.unit][scarce.digit] != scarce.place_count)
        return; /* it has been placed since, or is on the agenda again */
    Squares places = both(grid->layout.units[scarce.unit], board->places[scarce.digit]);
    lock(grid, places, scarce.digit);
    if (grid->layout.has_neighbours)
        lock_neighbours(grid, places, scarce.digit);
    int cage = sums->count ? sums->cage_of[first_of(places)] : NO_CAGE;
    if (cage == NO_CAGE || board->needed[cage] & DIGIT(scarce.digit))
        return;
    if (is_empty(without(places, sums->all[cage].squares))) {
        board->needed[cage] |= DIGIT(scarce.digit);
        make_pending(sums, cage);
    }
}

/* A neighbour cannot hold a digit that is within 1 of every candidate of this square. */
static void non_consecutive(Grid *grid, int square) {
    Digits digits = grid->board.candidates[square];
    Digits near = digits ? digits_between(highest(digits) - 1, lowest(digits) + 1) : 0;
    if (near)
        EACH_SQUARE(neighbour, grid->layout.neighbours[square]) keep_only(grid, neighbour, ~near);
}

/* Tell the constraints of each square that has lost a digit. */
static void follow_changes(Grid *grid, Sums *sums) {
    Squares changed = grid->agenda.changed;
    grid->agenda.changed = (Squares){0};
    EACH_SQUARE(square, changed) {
        for (int word = 0; word < SUM_WORDS; word++)
            sums->pending.words[word] |= sums->sums_of[square].words[word];
        if (grid->layout.has_neighbours)
            non_consecutive(grid, square);
    }
}

static bool follow_sum(Play *play, int number) {
    const Sum *sum = &play->sums.all[number];
    if (!sum->is_cage)
        return bound_sum(&play->grid, sum);
    Digits none = 0, *needed = &none;
    if (number < play->sums.cage_count)
        needed = &play->grid.board.needed[number];
    return fill_cage(&play->grid, &play->combinations, sum, needed);
}

/* Apply the rules until none has more to say, always the cheapest that has work waiting. So no rule
 * but the first ever meets a square with no candidate, or a single that is not placed. */
static bool propagate(Play *play) {
    Grid *grid = &play->grid;
    Agenda *agenda = &grid->agenda;
    Sums *sums = &play->sums;
    bool has_constraints = sums->count || grid->layout.has_neighbours, survives = true;
    int naked = 0, hidden = 0, locked = 0, sum; /* how far each rule has read the agenda */
    while (survives) {
        while (hidden < agenda->scarce_count && agenda->scarce[hidden].place_count > 1)
            hidden++;
        if (naked < agenda->single_count)
            survives = naked_single(grid, agenda->singles[naked++]);
        else if (hidden < agenda->scarce_count)
            survives = hidden_single(grid, agenda->scarce[hidden++]);
        else if (has_constraints && !is_empty(agenda->changed))
            follow_changes(grid, sums);
        else if (sums->count && (sum = take_pending(sums, sums->cage_count)) >= 0)
            survives = follow_sum(play, sum);
        else if (locked < agenda->scarce_count && play->locks_candidates)
            locked_candidates(grid, sums, agenda->scarce[locked++]);
        else if (sums->count && (sum = take_pending(sums, sums->count)) >= 0)
            survives = follow_sum(play, sum);
        else
            break;
    }
    return survives;
}
