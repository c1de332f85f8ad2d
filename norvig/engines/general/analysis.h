/* From a contradiction to a new clause.
 *
 * Start with the clause that was broken. While it has several literals of the latest level, replace
 * the newest by the literals that forced it. What is left is true of every solution, and after
 * going back to its second-latest level, it forces its one remaining literal.
 */

typedef enum { UNSEEN, IN_CLAUSE, FOLLOWS, DOES_NOT_FOLLOW } Mark;

enum { DEEPEST_PROOF = 30 }; /* longer proofs that a literal is needless are rare */

typedef struct {
    Literal *literals; /* first the one to force, then one of the latest level among the rest */
    int count;
    uint8_t *mark; /* of each variable */
    int *marked, marked_count;
    bool *has_level; /* whether any of the literals is of that level */
} Lesson;

typedef struct {
    const Literal *literals;
    int count;
} Causes;

/* The false literals of a reason. `pair` is room for one. */
static inline Causes causes_of(const Clauses *clauses, Reason reason, Literal *pair) {
    if (reason & PAIR) {
        *pair = (Literal)reason;
        return (Causes){pair, 1};
    }
    const Clause *clause = clause_at(clauses, reason);
    return (Causes){clause->literals + 1, clause->count - 1};
}

static inline void mark(Lesson *lesson, int variable, Mark kind) {
    lesson->mark[variable] = kind;
    lesson->marked[lesson->marked_count++] = variable;
}

/* Whether the lesson's other literals force this variable's value anyway. */
static bool is_needless(Lesson *lesson, const Trail *trail, const Clauses *clauses, int variable,
                        int depth) {
    Reason reason = trail->origin[variable].reason;
    if (reason == GUESSED || depth > DEEPEST_PROOF)
        return false;
    Literal pair;
    Causes causes = causes_of(clauses, reason, &pair);
    for (int n = 0; n < causes.count; n++) {
        int cause = VARIABLE(causes.literals[n]), level = trail->origin[cause].level;
        if (level > 0 && lesson->mark[cause] == UNSEEN) {
            bool follows =
                lesson->has_level[level] && is_needless(lesson, trail, clauses, cause, depth + 1);
            mark(lesson, cause, follows ? FOLLOWS : DOES_NOT_FOLLOW);
        }
        if (lesson->mark[cause] == DOES_NOT_FOLLOW)
            return false;
    }
    return true;
}

/* Put a false literal in the lesson. Returns 1 if it is a new one of the latest level. */
static inline int include(Lesson *lesson, const Trail *trail, Activity *activity, Literal literal) {
    int variable = VARIABLE(literal), level = trail->origin[variable].level;
    if (level == 0 || lesson->mark[variable] != UNSEEN)
        return 0;
    mark(lesson, variable, IN_CLAUSE);
    bump(activity, variable);
    if (level == trail->level)
        return 1;
    /* One placed digit rules out many candidates. Naming it, not them, keeps clauses short. */
    Reason reason = trail->origin[variable].reason;
    if (reason != GUESSED && reason & PAIR) {
        lesson->mark[variable] = FOLLOWS;
        return include(lesson, trail, activity, (Literal)reason);
    }
    lesson->literals[lesson->count++] = literal;
    lesson->has_level[level] = true;
    return 0;
}

/* Replace literals of the latest level by their causes, newest first, until one is left. */
static void trace_back(Lesson *lesson, const Trail *trail, Clauses *clauses, Activity *activity) {
    lesson->count = 1;
    int latest = include(lesson, trail, activity, trail->broken), place = trail->length;
    for (Reason reason = trail->broken_by;;) {
        if (!(reason & PAIR))
            clause_at(clauses, reason)->was_used = true;
        Literal pair;
        Causes causes = causes_of(clauses, reason, &pair);
        for (int n = 0; n < causes.count; n++)
            latest += include(lesson, trail, activity, causes.literals[n]);
        while (lesson->mark[VARIABLE(trail->literals[--place])] == UNSEEN)
            ;
        if (--latest == 0)
            break;
        reason = trail->origin[VARIABLE(trail->literals[place])].reason;
    }
    lesson->literals[0] = NOT(trail->literals[place]);
}

static inline int level_of(const Trail *trail, Literal literal) {
    return trail->origin[VARIABLE(literal)].level;
}

/* Work out the lesson of the trail's contradiction, and return the level to go back to. */
static int analyse(Lesson *lesson, const Trail *trail, Clauses *clauses, Activity *activity) {
    trace_back(lesson, trail, clauses, activity);
    Literal *literals = lesson->literals;
    int kept = 1;
    for (int n = 1; n < lesson->count; n++)
        if (!is_needless(lesson, trail, clauses, VARIABLE(literals[n]), 0))
            literals[kept++] = literals[n];
    lesson->count = kept;
    for (int n = 2; n < kept; n++)
        if (level_of(trail, literals[n]) > level_of(trail, literals[1])) {
            Literal later = literals[n];
            literals[n] = literals[1], literals[1] = later;
        }
    while (lesson->marked_count)
        lesson->mark[lesson->marked[--lesson->marked_count]] = UNSEEN;
    memset(lesson->has_level, false, trail->level + 1);
    return kept > 1 ? level_of(trail, literals[1]) : 0;
}
