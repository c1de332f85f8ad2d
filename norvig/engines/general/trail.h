/* What is true so far, in the order that it became so, and why. A level is a guess with all that
 * follows from it; level 0 is what needs no guess. */

/* Why a literal is true: the place of a clause whose other literals are false; or, for a clause of
 * two, PAIR plus the other literal. */
typedef uint32_t Reason;
#define PAIR 0x80000000u
#define GUESSED 0xffffffffu

typedef struct {
    Reason reason;
    int level;
} Origin;

typedef struct {
    int8_t *value;   /* of each literal: 1 if true, -1 if false, 0 if open */
    Origin *origin;  /* of each variable */
    bool *was_true;  /* each variable's last value, which is the one to guess */
    Literal *literals;
    int length, propagated;
    int *level_start, level;
    int64_t steps; /* a measure of the work done */

    /* After a contradiction: a literal that is false, and a reason why it must be true. */
    Literal broken;
    Reason broken_by;
} Trail;

static inline void assign(Trail *trail, Literal literal, Reason reason) {
    trail->value[literal] = 1;
    trail->value[NOT(literal)] = -1;
    trail->origin[VARIABLE(literal)] = (Origin){reason, trail->level};
    trail->literals[trail->length++] = literal;
}

/* Undo every level after this one. */
static void back_to(Trail *trail, Activity *activity, int level) {
    if (trail->level <= level)
        return;
    while (trail->length > trail->level_start[level + 1]) {
        Literal literal = trail->literals[--trail->length];
        trail->value[literal] = trail->value[NOT(literal)] = 0;
        trail->was_true[VARIABLE(literal)] = literal == IS(VARIABLE(literal));
        enqueue(activity, VARIABLE(literal));
    }
    trail->propagated = trail->length;
    trail->level = level;
}

/* Make a literal true for this reason, unless it is. False if it is false. */
static inline bool imply(Trail *trail, Literal literal, Reason reason) {
    if (trail->value[literal] == 0)
        assign(trail, literal, reason);
    else if (trail->value[literal] < 0) {
        trail->broken = literal, trail->broken_by = reason;
        return false;
    }
    return true;
}

/* A literal has turned false, so the other half of each of its clauses of two is true. */
static inline bool follow_pairs(Trail *trail, const Clauses *clauses, Literal lost) {
    const Watchers *of = &clauses->of[lost];
    const int8_t *value = trail->value;
    const Literal *forced = of->forced, *end = forced + of->forced_count;
    for (; forced != end; forced++)
        if (value[*forced] <= 0 && !imply(trail, *forced, PAIR + lost))
            return false;
    return true;
}

/* Each clause that watches a literal that has turned false watches another, or forces its last. */
static inline bool follow_watches(Trail *trail, Clauses *clauses, Literal lost) {
    Watchers *of = &clauses->of[lost];
    const int8_t *value = trail->value;
    Watch *next = of->watches, *kept = next, *end = next + of->watch_count;
    bool survives = true;
    trail->steps += 4 + of->watch_count;
    while (next != end) {
        Watch old = *kept++ = *next++;
        if (value[old.other] > 0 || !survives)
            continue;
        Clause *clause = clause_at(clauses, old.clause);
        Literal *literals = clause->literals, first = literals[0] ^ literals[1] ^ lost;
        kept[-1].other = first;
        if (value[first] > 0)
            continue;
        int n = 2, count = clause->count;
        while (n < count && value[literals[n]] < 0)
            n++;
        literals[0] = first, literals[1] = lost;
        if (n < count) {
            literals[1] = literals[n], literals[n] = lost;
            watch(clauses, literals[1], (Watch){old.clause, first});
            kept--;
        } else
            survives = imply(trail, first, old.clause);
    }
    of->watch_count = kept - of->watches;
    return survives;
}

/* Make true all that the clauses force, the clauses of two first. False on a contradiction. */
static bool propagate(Trail *trail, Clauses *clauses) {
    int paired = trail->propagated;
    while (trail->propagated < trail->length) {
        bool is_pairs_turn = paired < trail->length;
        Literal lost = NOT(trail->literals[is_pairs_turn ? paired++ : trail->propagated++]);
        bool survives = is_pairs_turn ? follow_pairs(trail, clauses, lost)
                                      : follow_watches(trail, clauses, lost);
        if (!survives)
            return false;
    }
    return true;
}
