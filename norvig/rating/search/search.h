/* The chain search for the classic grid. The Python in ../chains/ defines what it must find, down
 * to the order of ties, and ../layout.py defines the words. The files match the Python's:
 *
 *     module.c     the boundary with Python
 *     grid.c       the tables of the classic grid
 *     links.c      trails: what follows from an assumption
 *     plain.c      cycles, and chains by which a candidate refutes itself
 *     forcing.c    arguments by cases
 *     nested.c     the inner rules of nested chains, and a cache of their finds
 *     patterns.c   those inner rules that are not chains
 *     ranking.c    which of two arguments is the easier
 *     exclusion.c  aligned exclusion, the one pattern that is slow to look for in Python
 */
#ifndef NORVIG_SEARCH_H
#define NORVIG_SEARCH_H

#include <stddef.h>

#include "sets.h"

#pragma GCC visibility push(hidden) /* so that calls between these files are direct */

enum {
    SIZE = 9,
    SQUARES = 81,
    CANDIDATES = 729,
    NODES = 2 * CANDIDATES,
    FIRST_COLUMN = 9, /* units are boxes, then columns, then rows */
    FIRST_ROW = 18,
    UNITS = 27,
    FIRST_SQUARE_GROUP = UNITS * SIZE,
    GROUPS = FIRST_SQUARE_GROUP + SQUARES,
    SIDES = 4, /* a candidate's four groups: its square, then its digit in its box, row, column */
    MOST_RIVALS = 28, /* 8 other digits in its square, and its digit in 20 other squares */
    NONE = -1,
};

/* Search and Kind are numbered as in Python. */
typedef enum {
    PLAIN, NISHIO, MULTIPLE, DYNAMIC, DYNAMIC_PLUS, NESTED_PLAIN, NESTED_MULTIPLE, NESTED_DYNAMIC
} Search;
typedef enum {
    TWO_WAY, X_CYCLE, X_CHAIN, Y_CYCLE, CYCLE, CHAIN, SQUARE, UNIT, CONTRADICTION
} Kind;

/* A node claims that a candidate is on, or off. */
static inline int on(int candidate) { return 2 * candidate; }
static inline int off(int candidate) { return 2 * candidate + 1; }
static inline bool is_off(int node) { return node & 1; }
static inline int opposite(int node) { return node ^ 1; }
static inline int candidate_of(int node) { return node >> 1; }

/* grid.c */

typedef struct {
    Set live;               /* the candidates that are left */
    uint16_t masks[GROUPS]; /* the places that are left in each group */
} Grid;

typedef struct {
    uint16_t group, bit; /* a group of a candidate, and the candidate's bit in its mask */
} Side;

extern uint16_t members[GROUPS][SIZE];
extern Side sides[CANDIDATES][SIDES];
extern Set group_sets[GROUPS];
extern Set unit_rivals[CANDIDATES], all_rivals[CANDIDATES];

void make_tables(void);
void read_marks(Grid *grid, const uint16_t marks[SQUARES]);

/* The only other candidate of this side's group, or NONE. */
static inline int partner_in(const Grid *grid, Side side) {
    unsigned others = grid->masks[side.group] ^ side.bit;
    return one_bit(others) ? members[side.group][__builtin_ctz(others)] : NONE;
}

/* links.c */

/* Which of a candidate's sides may supply links. Weak links use all from `first_weak` on. */
typedef struct {
    int first_weak, first_strong, last_strong;
} Scope;

/* Initialisers, as older compilers refuse a `const` variable inside a table. */
#define EVERYWHERE {.first_weak = 0, .first_strong = 0, .last_strong = 3}
#define ONE_DIGIT {.first_weak = 1, .first_strong = 1, .last_strong = 3}
#define STRONG_IN_SQUARES {.first_weak = 1, .first_strong = 0, .last_strong = 0}

/* A candidate that an inner rule removes. */
typedef struct {
    Set premises;       /* what would spoil the find; in a trail, those of them that it erased */
    uint64_t signature; /* a hash of an inner chain's nodes, so that a chain counts only once */
    int length;         /* of the inner chain; 0 for a pattern */
    int victim;
} Find;

typedef struct {
    int16_t parent;       /* the candidate that triggered it, or CANDIDATES + a find's index */
    uint16_t side : 2;    /* which of the parent's groups the two share */
    uint16_t length : 14; /* the size of the node's ancestry; 0 until it is needed */
} Cause;

/* The nodes that follow from `order[0]`, in the order found, each with its first cause. */
typedef struct {
    const Grid *grid;
    Find *finds; /* only in a nested chain */
    int find_count;
    int clash; /* a candidate that came out both on and off, or NONE */
    int size;
    Set reached[2]; /* the candidates that are on, and those that are off */
    uint16_t order[NODES];
    Cause causes[NODES];
} Trail;

static inline bool reaches(const Trail *trail, int node) {
    return has(&trail->reached[is_off(node)], candidate_of(node));
}

static inline void add_node(Trail *trail, int node, int parent, int side) {
    put(&trail->reached[is_off(node)], candidate_of(node));
    trail->order[trail->size++] = node;
    trail->causes[node] = (Cause){parent, side, 0};
}

/* The group through which a node was reached. It must not be the start, or an inner find. */
static inline int group_behind(const Trail *trail, int node) {
    return sides[trail->causes[node].parent][trail->causes[node].side].group;
}

void begin(Trail *trail, const Grid *grid, int start);
void follow(Trail *trail, Scope scope, int goal);
bool propagate(Trail *trail, Scope scope, Grid *working, int next);
int ancestry(const Trail *trail, int goal, uint16_t nodes[NODES]);
int length_of(Trail *trail, int node);

/* ranking.c */

typedef struct {
    double value; /* only plain chains need it: other arguments rank by length */
    int length;
    Kind kind;
    int serial;     /* how many were offered before it, to break ties */
    int group;      /* the one whose candidates are the cases, or NONE */
    int conclusion; /* the node that it proves */
    int goals[2], goal_count; /* for a cycle: its last node that is on, and the off node after */
    int trail_count;
    Trail *trails[SIZE];
} Argument;

/* The easiest argument for each conclusion. */
typedef struct {
    int count, offered;
    uint16_t slots[NODES]; /* for each conclusion, 1 + its index in `arguments`, or 0 */
    Argument arguments[NODES];
} Ranking;

static inline bool is_cycle(Kind kind) {
    return kind == X_CYCLE || kind == Y_CYCLE || kind == CYCLE;
}

void clear_ranking(Ranking *ranking);
bool could_win(const Ranking *ranking, int conclusion, int length);
void offer(Ranking *ranking, Argument *argument);
void sort_ranking(const Ranking *ranking, const Argument *sorted[NODES]);

/* The state of a sweep: see plain.c. */

/* An end is a candidate that has a strong link. */
typedef struct {
    int candidate;
    int partner_count, onward_count;
    uint16_t partners[SIDES];               /* these two lists hold indexes of other ends */
    uint16_t onward[SIDES * MOST_RIVALS]; /* the ends that its partners turn off */
} End;

typedef struct {
    int count;
    End ends[CANDIDATES];
    Set if_on[CANDIDATES], if_off[CANDIDATES]; /* for each end, what then turns off */
    Set shorter[CANDIDATES];                   /* room for a copy of `if_off` */
    Set victims;                               /* what is off either way, for some end */
} Sweep;

/* The memory of one search. A nested search has a second one for its inner chains. */

/* Plain chains need most: two passes assume each candidate on and off, and a third only on. */
enum { MOST_TRAILS = 5 * CANDIDATES };

typedef struct {
    Ranking ranking;
    Sweep sweep;
    int trail_count;
    Trail trails[MOST_TRAILS];
} Pool;

typedef struct Nest Nest;

typedef struct Workspace {
    Pool *pool;
    Nest *nest;                            /* for nested chains; made when first needed */
    bool (*must_stop)(struct Workspace *); /* asked between one nested trail and the next */
    void *caller;                          /* for `must_stop` to use */
} Workspace;

static inline Trail *new_trail(Pool *pool, const Grid *grid, int start) {
    Trail *trail = &pool->trails[pool->trail_count++];
    begin(trail, grid, start);
    return trail;
}

static inline void clear_pool(Pool *pool) {
    pool->trail_count = 0;
    clear_ranking(&pool->ranking);
}

/* plain.c */

bool easiest_plain_chain(Pool *pool, const Grid *grid, Argument *best, Set *victims);
void rank_plain_chains(Pool *pool, const Grid *grid);

/* forcing.c */

void rank_arguments(Pool *pool, const Grid *grid, Search search);
void rank_trails(Pool *pool, const Grid *grid, Search search, Trail *trails[NODES]);

/* nested.c and patterns.c */

typedef struct {
    Set victims;
    int count;
    Find finds[CANDIDATES];
} Finds;

Nest *new_nest(void);
void free_nest(Nest *nest);
bool rank_nested_arguments(Workspace *workspace, const Grid *grid, Search level);
void find_patterns(const Grid *working, Finds *finds);
void make_crossings(void);

/* exclusion.c */

enum { LARGEST_TEAM = 3 };

void make_peers(void);
bool first_team(const Grid *grid, int size, int squares[LARGEST_TEAM]);

#pragma GCC visibility pop

#endif
