/* The learner's search. See learner.h. */
#include "learner.h"

#include "clauses.h"
#include "activity.h"
#include "trail.h"
#include "analysis.h"

/* After so many contradictions the search starts over, with better guesses, and forgets a tenth of
 * its clauses. So it keeps at most ten times as many as the longest run learns. */
enum { FIRST_RUN = 200, RUN_GROWTH = 10, LONGEST_RUN = 10000 };

enum { STEPS_A_MICROSECOND = 200 };

struct Learner {
    int variables;
    Clauses clauses;
    Activity activity;
    Trail trail;
    Lesson lesson;
    int run, contradictions; /* how many this run may have, and has had */

    /* The part of the tree that is being searched. These turns are made before any guess, also
     * after starting over, and so no solution is ever found twice. */
    Turn *path;
    int path_length;
    bool is_at_solution, is_over;
};

Learner *new_learner(int variables) {
    Learner *learner = calloc(1, sizeof *learner);
    if (!learner)
        return NULL;
    bool has_all = true;
#define ALLOCATE(array, count) \
    (has_all &= (learner->array = calloc((count) + 2, sizeof *learner->array)) != NULL)
    ALLOCATE(clauses.of, 2 * variables);
    ALLOCATE(activity.of, variables);
    ALLOCATE(activity.heap, variables);
    ALLOCATE(activity.place, variables);
    ALLOCATE(trail.value, 2 * variables);
    ALLOCATE(trail.origin, variables);
    ALLOCATE(trail.was_true, variables);
    ALLOCATE(trail.literals, variables);
    ALLOCATE(trail.level_start, variables);
    ALLOCATE(lesson.literals, variables);
    ALLOCATE(lesson.mark, variables);
    ALLOCATE(lesson.marked, variables);
    ALLOCATE(lesson.has_level, variables);
    ALLOCATE(path, variables);
    if (!has_all) {
        free_learner(learner);
        return NULL;
    }
    learner->variables = learner->activity.variables = learner->activity.queued = variables;
    learner->activity.bump = 1;
    for (int variable = 0; variable < variables; variable++) {
        put(&learner->activity, variable, variable + 1);
        learner->trail.was_true[variable] = true;
    }
    learner->run = FIRST_RUN;
    return learner;
}

void free_learner(Learner *learner) {
    if (!learner)
        return;
    for (int literal = 0; literal < 2 * learner->variables; literal++) {
        free(learner->clauses.of[literal].watches);
        free(learner->clauses.of[literal].forced);
    }
    const Clauses *clauses = &learner->clauses;
    const Activity *activity = &learner->activity;
    const Trail *trail = &learner->trail;
    const Lesson *lesson = &learner->lesson;
    void *arrays[] = {
        clauses->of, clauses->store, activity->of, activity->heap, activity->place,
        trail->value, trail->origin, trail->was_true, trail->literals, trail->level_start,
        lesson->literals, lesson->mark, lesson->marked, lesson->has_level, learner->path,
    };
    for (size_t n = 0; n < sizeof arrays / sizeof *arrays; n++)
        free(arrays[n]);
    free(learner);
}

void require(Learner *learner, const Literal *literals, int count) {
    if (count == 2) {
        force(&learner->clauses, literals[0], literals[1]);
        force(&learner->clauses, literals[1], literals[0]);
    } else
        store(&learner->clauses, literals, count, false);
}

void follow(Learner *learner, Turn turn) {
    learner->path[learner->path_length++] = turn;
}

bool holds(const Learner *learner, Literal literal) {
    return learner->trail.value[literal] > 0;
}

/* All below the first `length` turns is searched, so go on to the next part of the tree. */
static void reverse_last_turn(Learner *learner, int length) {
    Turn *path = learner->path;
    while (length > 0 && path[length - 1].is_reversed)
        length--;
    learner->path_length = length;
    learner->is_over = length == 0;
    if (length > 0) {
        path[length - 1] = (Turn){NOT(path[length - 1].literal), true};
        back_to(&learner->trail, &learner->activity, length - 1);
    }
}

/* The guesses that led to a solution become turns, as a depth-first search would have them. */
static void leave_solution(Learner *learner) {
    const Trail *trail = &learner->trail;
    for (int level = learner->path_length + 1; level <= trail->level; level++)
        follow(learner, (Turn){trail->literals[trail->level_start[level]], false});
    reverse_last_turn(learner, learner->path_length);
    learner->is_at_solution = false;
}

static void learn_from_contradiction(Learner *learner) {
    Trail *trail = &learner->trail;
    Lesson *lesson = &learner->lesson;
    if (trail->level == 0) {
        learner->is_over = true;
        return;
    }
    int level = analyse(lesson, trail, &learner->clauses, &learner->activity);
    back_to(trail, &learner->activity, level);
    Reason reason = GUESSED; /* at level 0, where no reason is ever asked for */
    if (lesson->count > 1)
        reason = store(&learner->clauses, lesson->literals, lesson->count, true);
    assign(trail, lesson->literals[0], reason);
    fade(&learner->activity);
    learner->contradictions++;
}

static void start_over(Learner *learner) {
    back_to(&learner->trail, &learner->activity, 0);
    forget(&learner->clauses, learner->variables, learner->trail.value);
    learner->trail.steps += learner->clauses.length;
    learner->contradictions = 0;
    if (learner->run < LONGEST_RUN)
        learner->run += RUN_GROWTH;
}

/* Open a level with a literal that is not false. */
static void assume(Trail *trail, Literal literal) {
    trail->level_start[++trail->level] = trail->length;
    if (trail->value[literal] == 0)
        assign(trail, literal, GUESSED);
}

static void take_next_turn(Learner *learner) {
    Trail *trail = &learner->trail;
    Literal literal = learner->path[trail->level].literal;
    if (trail->value[literal] < 0)
        reverse_last_turn(learner, trail->level + 1);
    else
        assume(trail, literal);
}

static void guess(Learner *learner) {
    Trail *trail = &learner->trail;
    int variable;
    do
        variable = most_active(&learner->activity);
    while (trail->value[IS(variable)]);
    assume(trail, trail->was_true[variable] ? IS(variable) : NOT(IS(variable)));
}

static void step(Learner *learner, int64_t *guesses) {
    Trail *trail = &learner->trail;
    if (!propagate(trail, &learner->clauses))
        learn_from_contradiction(learner);
    else if (learner->clauses.is_out_of_memory)
        return; /* a watch was lost, so propagation may be unfinished */
    else if (learner->contradictions >= learner->run)
        start_over(learner);
    else if (trail->level < learner->path_length)
        take_next_turn(learner);
    else if (trail->length == learner->variables)
        learner->is_at_solution = true;
    else {
        guess(learner);
        ++*guesses;
    }
}

Outcome learn(Learner *learner, int64_t *guesses, int64_t *work) {
    if (learner->is_at_solution)
        leave_solution(learner);
    while (!learner->clauses.is_out_of_memory) {
        if (learner->is_at_solution)
            return SOLVED;
        if (learner->is_over)
            return FINISHED;
        if (*work <= 0)
            return PAUSED;
        learner->trail.steps = 0;
        step(learner, guesses);
        *work -= 1 + learner->trail.steps / STEPS_A_MICROSECOND;
    }
    return OUT_OF_MEMORY;
}
