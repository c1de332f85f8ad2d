/* The clauses. A clause can force nothing while two of its literals are not false, so only its
 * first two are watched: it is looked at when one of those turns false. */

typedef struct {
    uint16_t count;
    uint8_t is_learnt;
    uint8_t was_used; /* to explain a contradiction, since `forget` last ran */
    Literal literals[];
} Clause;

typedef uint32_t Place; /* of a clause in the store */

typedef struct {
    Place clause;
    Literal other; /* one more of its literals. If that is true, the clause need not be read */
} Watch;

/* For one literal: what to do when it turns false. */
typedef struct {
    Watch *watches;
    Literal *forced; /* the other halves of its clauses of two, which need no store */
    uint32_t watch_count, watch_room, forced_count, forced_room;
} Watchers;

typedef struct {
    uint16_t *store; /* the clauses, one after another */
    uint32_t length, room;
    Watchers *of;
    bool is_out_of_memory;
} Clauses;

enum { HEADER = sizeof(Clause) / sizeof(uint16_t) };

static inline Clause *clause_at(const Clauses *clauses, Place place) {
    return (Clause *)(clauses->store + place);
}

#define EACH_CLAUSE(place, clauses) \
    for (Place place = 0; place < (clauses)->length; \
         place += HEADER + clause_at(clauses, place)->count)

/* A larger copy of the array, with room for at least so many items; or NULL. */
static void *grown(Clauses *clauses, void *items, size_t size, uint32_t *room, uint32_t least) {
    void *larger = realloc(items, (2 * (size_t)least + 8) * size);
    if (larger)
        *room = 2 * least + 8;
    else
        clauses->is_out_of_memory = true;
    return larger;
}

static inline void watch(Clauses *clauses, Literal literal, Watch added) {
    Watchers *of = &clauses->of[literal];
    if (of->watch_count == of->watch_room) {
        Watch *larger =
            grown(clauses, of->watches, sizeof(Watch), &of->watch_room, of->watch_count);
        if (!larger)
            return;
        of->watches = larger;
    }
    of->watches[of->watch_count++] = added;
}

static void watch_first_two(Clauses *clauses, Place place) {
    const Literal *literals = clause_at(clauses, place)->literals;
    watch(clauses, literals[0], (Watch){place, literals[1]});
    watch(clauses, literals[1], (Watch){place, literals[0]});
}

static void force(Clauses *clauses, Literal if_false, Literal then_true) {
    Watchers *of = &clauses->of[if_false];
    if (of->forced_count == of->forced_room) {
        Literal *larger =
            grown(clauses, of->forced, sizeof(Literal), &of->forced_room, of->forced_count);
        if (!larger)
            return;
        of->forced = larger;
    }
    of->forced[of->forced_count++] = then_true;
}

/* Add a clause of two literals or more, and return its place. */
static Place store(Clauses *clauses, const Literal *literals, int count, bool is_learnt) {
    Place place = clauses->length, end = place + HEADER + count;
    if (end > clauses->room) {
        uint16_t *larger = grown(clauses, clauses->store, sizeof(uint16_t), &clauses->room, end);
        if (!larger)
            return 0;
        clauses->store = larger;
    }
    clauses->length = end;
    Clause *clause = clause_at(clauses, place);
    *clause = (Clause){count, is_learnt, .was_used = true};
    memcpy(clause->literals, literals, count * sizeof(Literal));
    watch_first_two(clauses, place);
    return place;
}

/* Short clauses are worth most, as they force soonest. */
enum { COST_IF_UNUSED = 6, HIGHEST_COST = 255 };

static inline int cost_of(const Clause *clause) {
    int cost = clause->count + (clause->was_used ? 0 : COST_IF_UNUSED);
    return !clause->is_learnt ? 0 : cost < HIGHEST_COST ? cost : HIGHEST_COST;
}

/* How many clauses of each cost to forget: the dearest tenth of the learnt ones. */
static void choose_to_forget(const Clauses *clauses, int doomed[HIGHEST_COST + 1]) {
    int learnt = 0;
    EACH_CLAUSE(place, clauses) {
        doomed[cost_of(clause_at(clauses, place))]++;
        learnt += clause_at(clauses, place)->is_learnt;
    }
    for (int cost = HIGHEST_COST, left = learnt / 10; cost >= 0; left -= doomed[cost--])
        if (doomed[cost] > left)
            doomed[cost] = left;
}

/* Store a clause again, at or before its place, without its false literals; unless it is true. */
static void move_down(Clauses *clauses, const Clause *clause, const int8_t *value) {
    Clause *moved = clause_at(clauses, clauses->length), kept = {0, clause->is_learnt, false};
    for (int n = 0, count = clause->count; n < count; n++) {
        Literal literal = clause->literals[n];
        if (value[literal] > 0)
            return;
        if (value[literal] == 0)
            moved->literals[kept.count++] = literal;
    }
    *moved = kept;
    watch_first_two(clauses, clauses->length);
    clauses->length += HEADER + kept.count;
}

/* Drop some learnt clauses, and close the gaps. No guess may stand, and all must be propagated. */
static void forget(Clauses *clauses, int variables, const int8_t *value) {
    int doomed[HIGHEST_COST + 1] = {0};
    choose_to_forget(clauses, doomed);
    for (int literal = 0; literal < 2 * variables; literal++)
        clauses->of[literal].watch_count = 0;
    Place end = clauses->length;
    clauses->length = 0;
    for (Place place = 0, next; place < end; place = next) {
        const Clause *clause = clause_at(clauses, place);
        next = place + HEADER + clause->count;
        if (doomed[cost_of(clause)]-- <= 0) /* of equals, the oldest go */
            move_down(clauses, clause, value);
    }
}
