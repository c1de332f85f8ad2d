/* The general engine: solver.py's propagation and depth-first search, for any geometry.
 *
 *     module.c        the boundary with Python
 *     problem.c       checking the data that comes in
 *     small.c,        the engine for grids up to 9x9, 16x16 and 25x25. Fixed sizes keep its arrays
 *     medium.c,       plain and its sets short. Each includes engine.h, which is:
 *     large.c
 *       sets.h          sets of digits and of squares, as bits
 *       layout.h        units, peers and neighbours
 *       board.h         the candidates, and taking them away
 *       sums.h          cages and other sums, and the rule that bounds any sum
 *       combinations.h  which digits of a cage's squares can still make its total
 *       cages.h         the rule for a cage
 *       implied.h       the sums that follow from the totals of whole units
 *       propagate.h     singles, locked candidates and neighbours, and the order of all the rules
 *       choose.h        where to guess
 *       handover.h      stating a board as clauses, for the learner
 *       search.h        depth-first search, which can pause and go on
 *     learner.c       for long searches: learning from each contradiction. See learner.h
 *
 * Digits and squares are numbered from 0 here.
 */
#ifndef NORVIG_GENERAL_H
#define NORVIG_GENERAL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { SMALLEST_SIZE = 4, LARGEST_SIZE = 25 };

/* Some lists of squares, one after another. Each is its length, and then its squares. */
typedef struct {
    const uint16_t *start, *end;
} Lists;

#define EACH_LIST(list, lists) \
    for (const uint16_t *list = (lists).start; list < (lists).end; list += 1 + list[0])
#define EACH_IN_LIST(square, list) \
    for (int place_ = 1, square; place_ <= (list)[0] && (square = (list)[place_], true); place_++)

/* A puzzle with its geometry. */
typedef struct {
    int size;
    const uint32_t *candidates; /* a bit mask for each square */
    Lists units;                /* each holds every digit */
    Lists groups;               /* the digits of each differ */
    Lists neighbours;           /* pairs whose digits differ by more than 1 */
    Lists cages;                /* the digits of each differ, and add up to its total */
    const uint32_t *totals;     /* for each cage */
    size_t total_count;

    /* If not NULL, the search is the scripted one that scripted.py defines. The script is not
     * copied, so it must last as long as the search. */
    const uint8_t *script;
    size_t script_length;
} Problem;

/* What is wrong with the data, or NULL. No engine may be given a problem that has a fault. */
const char *fault_in(const Problem *problem);

/* What a search has come to. */
typedef struct {
    int64_t found, guesses;
    uint8_t solution[LARGEST_SIZE * LARGEST_SIZE]; /* the latest: a digit from 1 for each square */
} Progress;

typedef enum { PAUSED, SOLVED, FINISHED, OUT_OF_SCRIPT, OUT_OF_MEMORY } Outcome;

typedef struct Search Search;

typedef struct {
    Search *(*start)(const Problem *problem); /* NULL if memory ran out */
    /* Go on to the next solution, or the end, or until `*work` is used up. A unit of work is about
     * a microsecond. Where a search pauses makes no difference to what it finds. */
    Outcome (*advance)(Search *search, Progress *progress, int64_t *work);
    void (*finish)(Search *search);
    int most_digits, most_units;
} Engine;

extern const Engine small_engine, medium_engine, large_engine;

/* The smallest engine that the problem fits, or NULL if it has too many units for any. */
const Engine *engine_for(const Problem *problem);

#endif
