/* A depth-first search of many puzzles at once. Propagating and choosing cost the same however few
 * lanes hold nodes, so after each round the nodes are sorted, and gathered into full groups:
 *
 *                      dead, or a solution
 *                               ^
 *     new puzzles --------> propagate ---- no change ----> [ settled ]
 *                            ^     |                            | once it is full
 *            once it is full |     | changed                    v
 *                            |     v                          guess
 *                         [ unsettled ] <-- [ queue ] <-- with the candidate placed
 *                                       <-- [ stack ] <-- with it removed
 *
 * A guess makes two full groups, so they usually pass `unsettled` by and are propagated in place.
 *
 * Puzzles are started in waves, and the queue makes them take turns at guessing. That spreads each
 * puzzle's nodes out on the stack: one may reach the limit of solutions before the next is taken,
 * and the next can then be dropped unsearched.
 */

enum {
    ROUNDS_BETWEEN_CLOCKS = 256,  /* about a tenth of a millisecond */
    WAVE = 256,                   /* puzzles started together; more would crowd the cache */
    NEARLY_FULL = LANES * 7 / 8,  /* a move costs about as much as the idle lanes do */
    SPARE_GROUPS = 5,             /* the most that one round takes: two guesses and a refill */
};

typedef struct {
    Group *unsettled, *settled;
    List queue, stack, spare;
    Solutions solutions;
    Batch *batch;
    size_t started, wave_end;
} Search;

static void release(Search *search, Group *group) {
    group->lanes = 0;
    add_first(&search->spare, group);
}

/* Set groups aside, so that no step of a round can run out of memory. False if this did. */
static bool reserve(Search *search) {
    while (search->spare.length < SPARE_GROUPS) {
        Group *group = new_group();
        if (!group)
            return false;
        release(search, group);
    }
    return true;
}

static Group *start_puzzles(Search *search) {
    const Batch *batch = search->batch;
    Group *group = take_first(&search->spare);
    size_t first = search->started;
    int count = batch->size - first < LANES ? batch->size - first : LANES;
    search->started += count;
    if (batch->marked)
        read_marks(&group->grid, batch->puzzles + first * sizeof(Node), count);
    else
        read_lines(&group->grid, batch->puzzles + first * LINE, count);
    for (int lane = 0; lane < count; lane++) {
        LANE(group->puzzle, lane) = first + lane;
        search->solutions.kept[first + lane].cutoff = UINT16_MAX;
    }
    group->depth = in_all_lanes(0);
    EACH(word, TURN_WORDS) group->turns[word] = in_all_lanes(0);
    group->lanes = ALL_LANES >> (LANES - count);
    quick_sweep(&group->grid); /* hardly any puzzle is done in two sweeps, but easy ones in three */
    return group;
}

/* Split each settled node in two: one with a candidate placed, and one with it removed. */
static void guess(Search *search) {
    Group *placed = search->settled, *removed = take_first(&search->spare);
    Choice choice;
    choose(&placed->grid, &choice);
    placed->depth += 1;
    copy_nodes(removed, placed);
    EACH_BIT(lane, placed->lanes) {
        Candidate tried = first_try(&placed->grid, &choice, lane);
        unsigned turn = LANE(placed->depth, lane) - 1;
        LANE(placed->grid.squares[tried.square], lane) = tried.digit;
        LANE(removed->grid.squares[tried.square], lane) ^= tried.digit;
        if (turn < 16 * TURN_WORDS)
            LANE(removed->turns[turn / 16], lane) |= 0x8000 >> turn % 16;
    }
    search->batch->guesses += size_of(placed);
    add_last(&search->queue, placed);
    add_first(&search->stack, removed);
    search->settled = take_first(&search->spare);
}

/* Join the group's nodes with the unsettled ones that wait. Return it if that makes it full enough
 * to propagate; if not, its nodes wait too. Either way it takes one move at most. */
static Group *gather(Search *search, Group *group) {
    Group *waiting = search->unsettled;
    if (size_of(group) >= NEARLY_FULL)
        return group;
    if (size_of(group) + size_of(waiting) >= NEARLY_FULL) {
        move(waiting, waiting->lanes, group);
        return group;
    }
    if (waiting->lanes) {
        move(group, group->lanes, waiting);
        release(search, group);
    } else {
        search->unsettled = group;
        release(search, waiting);
    }
    return NULL;
}

static Group *resume(Search *search, List *list) {
    Group *group = take_first(list);
    drop_needless(&search->solutions, group);
    return gather(search, group);
}

/* The group to propagate next, as full as it can be. NULL once the search is over. */
static Group *next_group(Search *search) {
    Group *group = NULL;
    while (!group) {
        bool has_puzzles = search->started < search->batch->size;
        if (has_puzzles && search->started < search->wave_end)
            group = start_puzzles(search);
        else if (search->queue.length)
            group = resume(search, &search->queue);
        else if (search->stack.length)
            group = resume(search, &search->stack);
        else if (has_puzzles)
            search->wave_end += WAVE;
        else if (search->settled->lanes)
            guess(search);
        else if (search->unsettled->lanes) {
            group = search->unsettled;
            search->unsettled = take_first(&search->spare);
        } else
            break;
    }
    return group;
}

/* Propagate, and take away the nodes that are dead, solved or settled. The others stay. */
static void play_round(Search *search, Group *group) {
    Outcome outcome = propagate(&group->grid);
    uint32_t alive = group->lanes & lane_bits(outcome.failed == 0);
    uint32_t solved = alive & lane_bits(outcome.open == 0);
    uint32_t unchanged = lane_bits(outcome.changed == 0);
    group->lanes = alive & ~solved;
    if (solved) {
        count_solutions(&search->solutions, group, solved);
        drop_needless(&search->solutions, group);
    }
    move(group, group->lanes & unchanged, search->settled);
    if (search->settled->lanes == ALL_LANES) {
        guess(search);
        move(group, group->lanes & unchanged, search->settled); /* those that found no room */
    }
}

/* Search until it is over or must stop. False if memory ran out. */
static bool play_rounds(Search *search, Watch *watch) {
    Group *group = NULL;
    bool has_memory;
    for (unsigned round = 1; (has_memory = reserve(search)); round++) {
        if (round % ROUNDS_BETWEEN_CLOCKS == 0 && must_stop(watch))
            break;
        if (!group && !(group = next_group(search)))
            break;
        play_round(search, group);
        group = gather(search, group);
    }
    if (group)
        add_first(&search->queue, group);
    return has_memory;
}

/* Free a group, and mark the puzzles that needed its nodes. */
static void abandon(Batch *batch, Group *group) {
    if (!group)
        return;
    EACH_BIT(lane, group->lanes)
        if (batch->counts[LANE(group->puzzle, lane)] < batch->limit)
            batch->counts[LANE(group->puzzle, lane)] = UNFINISHED;
    free(group->memory);
}

static void finish(Search *search) {
    Batch *batch = search->batch;
    abandon(batch, search->unsettled);
    abandon(batch, search->settled);
    List *lists[] = {&search->queue, &search->stack, &search->spare};
    EACH(n, 3)
        while (lists[n]->length)
            abandon(batch, take_first(lists[n]));
    for (size_t puzzle = search->started; puzzle < batch->size; puzzle++)
        batch->counts[puzzle] = UNFINISHED;
    free(search->solutions.kept);
}

static bool search(Batch *batch, Watch *watch) {
    Search search = {
        .unsettled = new_group(),
        .settled = new_group(),
        .solutions = {.batch = batch, .kept = malloc(batch->size * sizeof(Kept))},
        .batch = batch,
    };
    bool has_memory = search.unsettled && search.settled && search.solutions.kept &&
                      play_rounds(&search, watch);
    finish(&search);
    return has_memory;
}
