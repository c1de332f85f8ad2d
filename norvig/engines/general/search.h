/* Depth-first search. It keeps its own stack, so it can pause at any node and go on later. */

enum {
    /* After so many contradictions with no solution between them, the learner takes over. The
     * larger the grid, the sooner that pays. */
    PATIENCE = MOST_DIGITS <= 9 ? 300000 : MOST_DIGITS <= 16 ? 20000 : 500,
    /* The learner knows no cages. A killer with no solution yet starts over instead, with the
     * weights that it has gained, and this many times the patience. */
    PATIENCE_GROWTH = 4,
    SQUARES_A_MICROSECOND = 12, /* of the grid, at a typical node */
};

struct Search {
    Play play;
    Weights weights;
    Handover handover;
    const uint8_t *script, *script_end;
    int64_t contradictions, patience; /* since the last solution or restart; and the most allowed */
    bool has_implied_sums, is_over;

    Guess path[MOST_SQUARES * MOST_DIGITS]; /* from the root to the node in play */
    Board before[MOST_SQUARES];             /* the board before each guess that is not reversed */
    int path_length, depth;
};

static Search *start(const Problem *problem) {
    Search *search = malloc(sizeof *search); /* not calloc, as most of it is never touched */
    if (!search)
        return NULL;
    Play *play = &search->play;
    lay_out(&play->grid.layout, problem);
    set_up(&play->grid, problem->candidates);
    search->is_over = !add_cages(&play->sums, problem);
    if (play->sums.count)
        list_combinations(&play->combinations, problem->size);
    play->locks_candidates = !problem->script;
    start_weights(&search->weights);
    search->handover.learner = NULL;
    search->script = problem->script;
    search->script_end = problem->script ? problem->script + problem->script_length : NULL;
    search->contradictions = search->path_length = search->depth = 0;
    search->patience = PATIENCE;
    search->has_implied_sums = false;
    return search;
}

static void finish(Search *search) {
    free_learner(search->handover.learner);
    free(search);
}

/* Place a digit, and keep the board as it was to come back to. */
static void guess(Search *search) {
    Grid *grid = &search->play.grid;
    int square = choose(&search->weights, &grid->board);
    Digits digits = grid->board.candidates[square];
    if (search->script)
        digits ^= lowest_few(digits, *search->script++ % grid->board.candidate_count[square]);
    if (search->path_length == 0)
        search->handover.board = grid->board;
    search->before[search->depth++] = grid->board;
    search->path[search->path_length++] = (Guess){square, lowest(digits), false};
    clear_agenda(&grid->agenda);
    keep_only(grid, square, DIGIT(lowest(digits)));
}

static void go_back_to(Play *play, const Board *board) {
    play->grid.board = *board;
    clear_agenda(&play->grid.agenda);
    play->sums.pending = (SumSet){0};
}

/* Reverse the latest guess that has not been. If there is none, the search is over. */
static void backtrack(Search *search) {
    search->is_over = search->depth == 0;
    if (search->is_over)
        return;
    while (search->path[search->path_length - 1].is_reversed)
        search->path_length--;
    Guess *last = &search->path[search->path_length - 1];
    last->is_reversed = true;
    go_back_to(&search->play, &search->before[--search->depth]);
    eliminate_one(&search->play.grid, last->square, last->digit);
}

/* Let the learner go on from here; or from the root, if no solution could then be found twice. */
static bool call_learner(Search *search, bool has_solutions) {
    Handover *handover = &search->handover;
    if (!hand_over(handover, &search->play.grid.layout))
        return false;
    for (int n = 0; has_solutions && n < search->path_length; n++) {
        Guess step = search->path[n];
        Literal placed = IS(handover->variable[step.square][step.digit]);
        Turn turn = {step.is_reversed ? NOT(placed) : placed, step.is_reversed};
        follow(handover->learner, turn);
    }
    return true;
}

static void start_over(Search *search) {
    go_back_to(&search->play, &search->handover.board);
    search->contradictions = search->path_length = search->depth = 0;
    search->patience *= PATIENCE_GROWTH;
}

/* Learn what can be learnt from a contradiction, and leave its node. False if memory ran out. */
static bool recover(Search *search, bool has_solutions) {
    if (search->depth > 0 && !search->script) {
        Guess last = search->path[search->path_length - 1];
        blame(&search->weights, &search->play.grid, last, search->depth);
        search->contradictions++;
    }
    backtrack(search);
    if (search->is_over || search->contradictions < search->patience)
        return true;
    if (!search->play.sums.count)
        return call_learner(search, has_solutions);
    if (!has_solutions)
        start_over(search);
    return true;
}

static Outcome note_solution(Search *search, Progress *progress) {
    const Grid *grid = &search->play.grid;
    const Handover *handover = &search->handover;
    for (int square = 0; square < grid->layout.squares; square++) {
        int digit = handover->learner ? learnt_digit(handover, square)
                                      : lowest(grid->board.candidates[square]);
        progress->solution[square] = 1 + digit;
    }
    progress->found++;
    search->contradictions = 0;
    return SOLVED;
}

/* Propagate at the node in play, and move on to the next. PAUSED if there is nothing to report. */
static Outcome visit(Search *search, Progress *progress) {
    Play *play = &search->play;
    if (!propagate(play))
        return recover(search, progress->found > 0) ? PAUSED : OUT_OF_MEMORY;
    if (is_empty(play->grid.board.open)) {
        note_solution(search, progress);
        backtrack(search);
        return SOLVED;
    }
    if (play->sums.count && !search->has_implied_sums) { /* many a killer is done without them */
        clear_agenda(&play->grid.agenda);
        add_implied_sums(&play->sums, &play->grid.layout);
        search->has_implied_sums = true;
    } else if (search->script && search->script == search->script_end) {
        clear_agenda(&play->grid.agenda);
        return OUT_OF_SCRIPT;
    } else {
        guess(search);
        progress->guesses++;
    }
    return PAUSED;
}

static Outcome advance(Search *search, Progress *progress, int64_t *work) {
    Outcome outcome = PAUSED;
    while (outcome == PAUSED && *work > 0) {
        if (search->is_over)
            return FINISHED;
        if (search->handover.learner) {
            outcome = learn(search->handover.learner, &progress->guesses, work);
            return outcome == SOLVED ? note_solution(search, progress) : outcome;
        }
        outcome = visit(search, progress);
        *work -= search->play.grid.layout.squares / SQUARES_A_MICROSECOND;
    }
    return outcome;
}
