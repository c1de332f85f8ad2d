/* A search that learns: from each contradiction it works out a clause, a short list of options of
 * which one must hold, and so never makes the same mistake in another part of the tree. That costs
 * more for each guess than search.h does, and pays on large grids, where a plain search thrashes.
 * The textbooks call it conflict-driven clause learning, here with watched literals, first-UIP
 * clauses, VSIDS, phase saving and restarts.
 *
 * It knows nothing of Sudoku; handover.h states the puzzle as clauses. learner.c includes:
 *
 *     clauses.h     the clauses, and forgetting the less useful ones
 *     activity.h    which variable to guess
 *     trail.h       what is true so far, and propagation
 *     analysis.h    from a contradiction to a new clause
 */
#ifndef NORVIG_LEARNER_H
#define NORVIG_LEARNER_H

#include "general.h"

/* Variable n is true if literal 2n holds, and false if literal 2n + 1 does. */
typedef uint16_t Literal;
enum { MOST_VARIABLES = 32767 };

#define IS(variable) ((Literal)(2 * (variable)))
#define NOT(literal) ((Literal)((literal) ^ 1))
#define VARIABLE(literal) ((literal) >> 1)

/* A guess on the way to a node. Once all that follows from it is searched, it is reversed. */
typedef struct {
    Literal literal;
    bool is_reversed;
} Turn;

typedef struct Learner Learner;

/* NULL if memory ran out. If it runs out later, `learn` says so. */
Learner *new_learner(int variables);
void free_learner(Learner *learner);

/* Before the first `learn`: at least one of these literals, two or more, must hold. */
void require(Learner *learner, const Literal *literals, int count);

/* Before the first `learn`: take up another search where it stands, one turn at a time. */
void follow(Learner *learner, Turn turn);

/* As `Engine.advance`, but a solution is left to be read by `holds`. */
Outcome learn(Learner *learner, int64_t *guesses, int64_t *work);
bool holds(const Learner *learner, Literal literal);

#endif
