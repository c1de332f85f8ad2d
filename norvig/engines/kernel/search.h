/* A depth-first search in every lane. Each round propagates the top node of all the lanes at once;
 * then each lane, on its own, backtracks, counts a solution, guesses, or just carries on. */

static void start_lane(Batch *batch, int index, size_t puzzle) {
    Lane *lane = &batch->lanes[index];
    lane->top = lane->bottom = lane->nodes + 1;
    lane->puzzle = puzzle;
    batch->busy |= 1u << index;
}

static void take_puzzle(Batch *batch, int index) {
    size_t puzzle = batch->started++;
    start_lane(batch, index, puzzle);
    Node *root = batch->lanes[index].top;
    memset(&root->squares[80], 0, 8 * sizeof(uint16_t));
    if (batch->lines)
        read_line(root, batch->lines + puzzle * LINE);
    else
        memcpy(root, batch->marks + puzzle * SQUARES * 2, SQUARES * 2);
}

/* With no puzzles left to start, idle lanes take over waiting nodes, the oldest first, as those
 * hold the most work. So one puzzle alone still fills the vectors. */
static void share_work(Batch *batch) {
    EACH_BIT(giver, batch->busy) {
        Lane *lane = &batch->lanes[giver];
        if (batch->busy == ALL_LANES)
            return;
        if (lane->top > lane->bottom) {
            int taker = __builtin_ctz(~batch->busy);
            start_lane(batch, taker, lane->puzzle);
            *batch->lanes[taker].top = *lane->bottom++;
        }
    }
}

static void fill_lanes(Batch *batch) {
    EACH_BIT(idle, ALL_LANES & ~batch->busy) {
        if (batch->started == batch->size) {
            share_work(batch);
            return;
        }
        take_puzzle(batch, idle);
    }
}

static void count_solution(Batch *batch, int index) {
    size_t puzzle = batch->lanes[index].puzzle;
    if (batch->counts[puzzle] == batch->limit)
        return; /* another lane reached it in this same round */
    if (batch->counts[puzzle]++ == 0)
        write_line(batch->lanes[index].top, batch->solutions + puzzle * LINE);
    if (batch->counts[puzzle] < batch->limit)
        return;
    batch->busy &= ~(1u << index);
    if (batch->started == batch->size) /* only then can a puzzle be in several lanes */
        EACH_BIT(other, batch->busy)
            batch->busy &= ~((uint32_t)(batch->lanes[other].puzzle == puzzle) << other);
}

static void backtrack(Batch *batch, int index) {
    Lane *lane = &batch->lanes[index];
    batch->busy &= ~((uint32_t)(lane->top-- == lane->bottom) << index);
}

/* Try one candidate, and leave a node without it waiting. */
static void guess(Batch *batch, int index, int square, bool is_pair) {
    Node *waiting = batch->lanes[index].top++, *trying = waiting + 1;
    Candidate choice = {square, waiting->squares[square] & -waiting->squares[square]};
    if (!is_pair && is_sparse(waiting))
        choice = two_places(waiting, choice);
    *trying = *waiting;
    trying->squares[choice.square] = choice.digit;
    waiting->squares[choice.square] &= ~choice.digit;
    batch->guesses++;
}

static void play_round(Batch *batch) {
    Grid grid;
    Node *tops[LANES], spare = {{0}}; /* idle lanes work on this, to no effect */
    EACH(lane, LANES) tops[lane] = batch->busy >> lane & 1 ? batch->lanes[lane].top : &spare;
    load_lanes(&grid, tops);
    Musts musts;
    Outcome outcome = propagate(&grid, &musts);
    Choice choice = choose(&grid, &musts);
    store_lanes(&grid, tops);

    /* A full grid is a solution only once a whole sweep has found nothing wrong with it. */
    uint32_t dead = batch->busy & lane_bits((outcome.missing != 0) | choice.has_empty);
    uint32_t settled = batch->busy & ~dead & lane_bits(outcome.changed == 0);
    uint32_t solved = settled & lane_bits(choice.is_full);
    EACH_BIT(lane, settled & ~solved) guess(batch, lane, choice.square[lane], choice.is_pair[lane]);
    EACH_BIT(lane, solved) count_solution(batch, lane);
    EACH_BIT(lane, dead | solved) backtrack(batch, lane);
}

static bool search(Batch *batch, long rounds) {
    for (fill_lanes(batch); batch->busy && rounds--; fill_lanes(batch))
        play_round(batch);
    return !batch->busy;
}
