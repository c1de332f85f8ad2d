/* A depth-first search of many puzzles at once. Nodes move between groups, so that propagating and
 * choosing each work on a full set of lanes:
 *
 *                 dead, or a solution
 *                         ^
 *     puzzles -----> [ working ] ---- nothing changed ----> [ settled ]
 *                      ^     ^                                  | once it is full
 *                      |     +- [ the queue ] <--- with a guess-+
 *                      +------- [ the stack ] <----- without it-+
 *
 * Puzzles are started in waves, and the queue makes them take turns at guessing. That spreads each
 * puzzle's nodes out on the stack: one may reach the limit of solutions before the next is taken,
 * and the next can then be dropped unsearched.
 */

enum {
    TURN_WORDS = 4,              /* 64 guesses deep: an empty grid is filled in about 50 */
    ROUNDS_BETWEEN_CLOCKS = 256, /* about a tenth of a millisecond */
    WAVE = 8 * LANES,            /* puzzles started together; more would crowd the cache */
    /* Room for a wave and what is left of the last. Only the first group can be partly empty. */
    QUEUE_GROUPS = WAVE / LANES + 2,
};

/* Up to LANES nodes, each with its puzzle and its place in that puzzle's search tree. */
typedef struct Group {
    Grid grid;
    Vector puzzle;
    Vector depth;             /* how many guesses lead to the node */
    Vector turns[TURN_WORDS]; /* a bit for each: 0 if the candidate was placed, 1 if removed */

    uint32_t lanes; /* a bit for each lane that holds a node */
    struct Group *below, *above;
} Group;

enum { VECTORS_A_NODE = offsetof(Group, lanes) / sizeof(Vector) };

typedef struct {
    Group working, settled;
    Group floor, *top; /* the stack. Its floor holds no node, and groups above its top are spare */
    Batch *batch;
    size_t started, wave_end;
    bool any_at_limit;
    size_t front, back; /* of the queue */
    Group queue[QUEUE_GROUPS];
    uint64_t solution_rank[LARGEST_BATCH];
} Search;

static void *allocate(size_t size) {
    void *memory;
    return posix_memalign(&memory, sizeof(Vector), size) ? NULL : memory;
}

/* The lowest `count` of these lanes. */
INLINE uint32_t first_lanes(uint32_t lanes, int count) {
#ifdef __BMI2__
    return _pdep_u32((1ull << count) - 1, lanes);
#else
    uint32_t others = lanes;
    while (count--)
        others &= others - 1;
    return lanes ^ others;
#endif
}

/* Move the nodes in these lanes to the other group, or as many as it has room for. */
static void move(Group *from, uint32_t lanes, Group *to) {
    if (!lanes)
        return;
    uint32_t vacant = ALL_LANES & ~to->lanes;
    uint32_t sources = first_lanes(lanes, __builtin_popcount(vacant));
    uint32_t targets = first_lanes(vacant, __builtin_popcount(lanes));
    copy_lanes((Vector *)to, targets, (Vector *)from, sources, VECTORS_A_NODE);
    from->lanes ^= sources;
    to->lanes ^= targets;
}

static void start_puzzle(Search *search, int lane) {
    Group *group = &search->working;
    const Batch *batch = search->batch;
    size_t puzzle = search->started++;
    if (batch->marked) {
        Node node;
        memcpy(&node, batch->puzzles + puzzle * sizeof node, sizeof node);
        for (int square = 0; square < SQUARES; square++)
            LANE(group->grid.squares[square], lane) = node.squares[square];
    } else {
        const unsigned char *line = batch->puzzles + puzzle * LINE;
        EACH(square, SQUARES) LANE(group->grid.squares[square], lane) = candidates_of(line[square]);
    }
    LANE(group->puzzle, lane) = puzzle;
    LANE(group->depth, lane) = 0;
    EACH(word, TURN_WORDS) LANE(group->turns[word], lane) = 0;
    group->lanes |= 1u << lane;
}

/* A plain depth-first search would visit nodes in order of rank. Of a puzzle's solutions we keep
 * the one that it would find first, so the result does not depend on which lanes were free. */
static uint64_t rank(const Group *group, int lane) {
    uint64_t turns = 0;
    EACH(word, TURN_WORDS) turns = turns << 16 | (uint16_t)LANE(group->turns[word], lane);
    return turns;
}

static bool comes_before_solution(const Search *search, const Group *group, int lane) {
    return rank(group, lane) < search->solution_rank[LANE(group->puzzle, lane)];
}

static void write_solution(const Grid *grid, int lane, char *line) {
    static const char symbols[ANY_DIGIT + 1] = {
        [1] = '1', [2] = '2', [4] = '3', [8] = '4', [16] = '5', [32] = '6', [64] = '7', [128] = '8',
        [256] = '9',
    };
    EACH(square, SQUARES) line[square] = symbols[(uint16_t)LANE(grid->squares[square], lane)];
}

static void count_solution(Search *search, int lane) {
    const Group *group = &search->working;
    Batch *batch = search->batch;
    int puzzle = LANE(group->puzzle, lane);
    if (batch->counts[puzzle] == 0 || comes_before_solution(search, group, lane)) {
        write_solution(&group->grid, lane, batch->solutions + puzzle * LINE);
        search->solution_rank[puzzle] = rank(group, lane);
    }
    batch->counts[puzzle] += batch->counts[puzzle] < batch->limit;
    search->any_at_limit |= batch->counts[puzzle] == batch->limit;
}

/* Move nodes to the working group, but drop those that can change no count and no solution. */
static void resume(Search *search, Group *group) {
    const Batch *batch = search->batch;
    uint32_t needless = 0;
    EACH_BIT(lane, search->any_at_limit ? group->lanes : 0) {
        bool is_needless = (batch->counts[LANE(group->puzzle, lane)] == batch->limit) &
                           !comes_before_solution(search, group, lane);
        needless |= (uint32_t)is_needless << lane;
    }
    group->lanes ^= needless;
    move(group, group->lanes, &search->working);
}

static Group *in_queue(Search *search, size_t index) {
    return &search->queue[index % QUEUE_GROUPS];
}

static void resume_from_queue(Search *search) {
    Group *front = in_queue(search, search->front);
    resume(search, front);
    if (!front->lanes && ++search->front == search->back)
        search->front = search->back = 0; /* empty: reuse the groups still in the cache */
}

static void resume_from_stack(Search *search) {
    resume(search, search->top);
    if (!search->top->lanes)
        search->top = search->top->below;
}

/* A new group on top of the stack, or NULL if memory ran out. */
static Group *push(Search *search) {
    Group *top = search->top;
    if (!top->above) {
        if (!(top->above = allocate(sizeof(Group))))
            return NULL;
        top->above->below = top;
        top->above->above = NULL;
    }
    return search->top = top->above;
}

/* Split each settled node in two: one with a candidate placed, and one with it removed. */
static bool guess(Search *search) {
    Group *settled = &search->settled, *removed = push(search);
    if (!removed)
        return false;
    Group *placed = in_queue(search, search->back++);
    Choice choice = choose(&settled->grid);
    settled->depth += 1;
    EACH(n, VECTORS_A_NODE) ((Vector *)placed)[n] = ((Vector *)removed)[n] = ((Vector *)settled)[n];
    EACH_BIT(lane, settled->lanes) {
        Candidate tried = first_try(&settled->grid, &choice, lane);
        unsigned turn = LANE(settled->depth, lane) - 1;
        LANE(placed->grid.squares[tried.square], lane) = tried.digit;
        LANE(removed->grid.squares[tried.square], lane) ^= tried.digit;
        if (turn < 16 * TURN_WORDS)
            LANE(removed->turns[turn / 16], lane) |= 0x8000 >> turn % 16;
    }
    placed->lanes = removed->lanes = settled->lanes;
    search->batch->guesses += __builtin_popcount(placed->lanes);
    settled->lanes = 0;
    return true;
}

/* Fill the working group, for as long as there is any node to be had. */
static bool fill_lanes(Search *search) {
    while (search->working.lanes != ALL_LANES) {
        bool has_puzzles = search->started < search->batch->size;
        if (has_puzzles && search->started < search->wave_end)
            start_puzzle(search, __builtin_ctz(~search->working.lanes));
        else if (search->front < search->back)
            resume_from_queue(search);
        else if (search->top != &search->floor)
            resume_from_stack(search);
        else if (has_puzzles)
            search->wave_end += WAVE;
        else if (!search->settled.lanes)
            break;
        else if (!guess(search))
            return false;
    }
    return true;
}

/* Propagate, and take away the nodes that are dead, solved or settled. The others stay. */
static bool play_round(Search *search) {
    Group *working = &search->working;
    Outcome outcome = propagate(&working->grid);
    uint32_t alive = working->lanes & lane_bits(outcome.failed == 0);
    uint32_t solved = alive & lane_bits(outcome.open == 0);
    uint32_t settled = alive & ~solved & lane_bits(outcome.changed == 0);
    working->lanes = alive & ~solved;
    EACH_BIT(lane, solved) count_solution(search, lane);

    move(working, settled, &search->settled);
    if (search->settled.lanes != ALL_LANES)
        return true;
    settled &= working->lanes; /* those that found no room */
    if (!guess(search))
        return false;
    move(working, settled, &search->settled);
    return true;
}

static void mark_unfinished(Batch *batch, const Group *group) {
    EACH_BIT(lane, group->lanes)
        if (batch->counts[LANE(group->puzzle, lane)] < batch->limit)
            batch->counts[LANE(group->puzzle, lane)] = UNFINISHED;
}

/* Mark the puzzles that still have nodes or were not started, and free the search. */
static void finish(Search *search) {
    Batch *batch = search->batch;
    mark_unfinished(batch, &search->working);
    mark_unfinished(batch, &search->settled);
    for (size_t index = search->front; index < search->back; index++)
        mark_unfinished(batch, in_queue(search, index));
    for (size_t puzzle = search->started; puzzle < batch->size; puzzle++)
        batch->counts[puzzle] = UNFINISHED;
    for (Group *group = search->floor.above, *next; group; group = next) {
        mark_unfinished(batch, group);
        next = group->above;
        free(group);
    }
    free(search);
}

static bool search(Batch *batch, Watch *watch) {
    Search *search = allocate(sizeof(Search));
    if (!search)
        return false;
    memset(search, 0, offsetof(Search, queue));
    search->top = &search->floor;
    search->batch = batch;
    bool has_memory = fill_lanes(search);
    for (unsigned round = 1; has_memory && search->working.lanes; round++) {
        if (round % ROUNDS_BETWEEN_CLOCKS == 0 && must_stop(watch))
            break;
        has_memory = play_round(search) && fill_lanes(search);
    }
    finish(search);
    return has_memory;
}
