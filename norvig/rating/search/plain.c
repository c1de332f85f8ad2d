/* Plain chains: cycles, and chains by which a candidate refutes itself.
 * As in plain.py, a sweep lengthens all chains at once, and only those that prove something are
 * then followed link by link. */
#include <string.h>

#include "search.h"

/* A pass over the grid finds one kind of cycle, and the open chains that use the same links. */
typedef struct {
    Scope scope;
    Kind cycle, chain;
    bool has_chains;
} Pass;

static const Pass PASSES[] = {
    {ONE_DIGIT, X_CYCLE, X_CHAIN, true},
    {STRONG_IN_SQUARES, Y_CYCLE, Y_CYCLE, false},
    {EVERYWHERE, CYCLE, CHAIN, true},
};
enum { PASS_COUNT = 3, SHORTEST_CYCLE = 4 };

static const int BASE_TENTHS[] = {
    [X_CYCLE] = 65, [X_CHAIN] = 66, [Y_CYCLE] = 65, [CYCLE] = 70, [CHAIN] = 70,
};

/* What a length adds to a chain's value, in tenths, as in scale.py. */
static int length_tenths(int length) {
    int tenths = 0;
    for (int limit = 4; length - 2 > limit; tenths++)
        limit = tenths % 2 ? limit * 4 / 3 : limit * 3 / 2;
    return tenths;
}

/* The value as Sudoku Explainer adds it up, rounding errors and all. */
static double inner_value(Kind kind, int length) {
    double bonus = 0;
    for (int tenths = length_tenths(length); tenths > 0; tenths--)
        bonus += 0.1;
    return BASE_TENTHS[kind] / 10.0 + bonus;
}

/* Start with the chains of one strong link. */
static void begin_sweep(Sweep *sweep, const Grid *grid, Scope scope) {
    uint16_t index[CANDIDATES];
    Set every_end = {{0}};
    sweep->count = 0;
    EACH_MEMBER(candidate, &grid->live) {
        End *end = &sweep->ends[sweep->count];
        end->partner_count = end->onward_count = 0;
        for (int side = scope.first_strong; side <= scope.last_strong; side++) {
            int partner = partner_in(grid, sides[candidate][side]), count = end->partner_count;
            /* Only a box can repeat the partner of a row or a column. */
            if (partner != NONE && !(count > 0 && end->partners[count - 1] == partner) &&
                !(count > 1 && end->partners[count - 2] == partner))
                end->partners[end->partner_count++] = partner;
        }
        if (!end->partner_count)
            continue;
        end->candidate = candidate;
        sweep->if_on[sweep->count] = (scope.first_weak ? unit_rivals : all_rivals)[candidate];
        keep_only(&sweep->if_on[sweep->count], &grid->live);
        put(&every_end, candidate);
        index[candidate] = sweep->count++;
    }
    for (int n = 0; n < sweep->count; n++) {
        End *end = &sweep->ends[n];
        Set offs = {{0}};
        for (int p = 0; p < end->partner_count; p++) {
            end->partners[p] = index[end->partners[p]];
            put_all(&offs, &sweep->if_on[end->partners[p]]);
        }
        sweep->if_off[n] = offs;
        keep_only(&offs, &every_end);
        EACH_MEMBER(other, &offs)
            if ((int)other != end->candidate)
                end->onward[end->onward_count++] = index[other];
    }
}

/* Lengthen each end's chains by the chains in `shorter`. Return whether any reaches further. */
static bool lengthen(Sweep *sweep, const Set *shorter) {
    uint64_t gains = 0;
    for (int n = 0; n < sweep->count; n++) {
        Set offs = sweep->if_off[n];
        for (int o = 0; o < sweep->ends[n].onward_count; o++)
            put_all(&offs, &shorter[sweep->ends[n].onward[o]]);
        EACH_WORD(word) gains |= offs.words[word] ^ sweep->if_off[n].words[word];
        sweep->if_off[n] = offs;
    }
    return gains;
}

/* Work out the sweep's victims, and return whether there are any. */
static bool find_victims(Sweep *sweep) {
    Set victims = {{0}};
    for (int n = 0; n < sweep->count; n++)
        EACH_WORD(word)
            victims.words[word] |= sweep->if_on[n].words[word] & sweep->if_off[n].words[word];
    sweep->victims = victims;
    return !is_empty(&victims);
}

/* A cycle through this end needs a victim that is off whether the end or a partner is off. */
static bool may_start_cycle(const Sweep *sweep, int n) {
    Set victims = sweep->victims;
    keep_only(&victims, &sweep->if_off[n]);
    for (int p = 0; p < sweep->ends[n].partner_count; p++)
        if (overlap(&victims, &sweep->if_off[sweep->ends[n].partners[p]]))
            return true;
    return false;
}

/* The candidates outside a cycle that see both an on and an off node of it. None if the cycle
 * passes through a candidate twice. */
static Set cycle_victims(const Trail *trail, int last, int partner) {
    Set seen = {{0}}, seeing[2] = {{{0}}, {{0}}}, outside = trail->grid->live;
    for (int node = off(partner), parent = last;; parent = trail->causes[node].parent) {
        int candidate = candidate_of(node);
        if (has(&seen, candidate))
            return (Set){{0}};
        put(&seen, candidate);
        put_all(&seeing[is_off(node)], &unit_rivals[candidate]);
        take_out(&outside, &group_sets[sides[candidate][0].group]);
        if (parent == NONE)
            break;
        node = is_off(node) ? on(parent) : off(parent);
    }
    keep_only(&outside, &seeing[0]);
    keep_only(&outside, &seeing[1]);
    return outside;
}

enum { MOST_CYCLES = SIDES * (MOST_RIVALS + SIDES) }; /* a box repeats four of a line's rivals */

/* List the ways by which a trail comes back to its start, the end `n`, through a partner. */
static int close_cycles(const Sweep *sweep, int n, Trail *trail, const Pass *pass,
                        Argument cycles[MOST_CYCLES]) {
    const End *end = &sweep->ends[n];
    int count = 0;
    for (int p = 0; p < end->partner_count; p++) {
        int partner = sweep->ends[end->partners[p]].candidate;
        for (int side = pass->scope.first_weak; side < SIDES; side++) {
            Side at = sides[partner][side];
            EACH_BIT(place, trail->grid->masks[at.group] ^ at.bit) {
                int last = members[at.group][place];
                if (last != end->candidate && reaches(trail, on(last)))
                    cycles[count++] = (Argument){
                        .length = length_of(trail, on(last)) + 1, .kind = pass->cycle,
                        .group = NONE, .goals = {on(last), off(partner)}, .goal_count = 2,
                        .trails = {trail}, .trail_count = 1};
            }
        }
    }
    return count;
}

static Set victims_of(const Argument *cycle) {
    return cycle_victims(cycle->trails[0], candidate_of(cycle->goals[0]),
                         candidate_of(cycle->goals[1]));
}

/* The chain from a trail's start to the opposite of it. */
static Argument self_refuting(Trail *trail, Kind kind) {
    int goal = opposite(trail->order[0]);
    return (Argument){.length = length_of(trail, goal), .kind = kind, .group = NONE,
                      .conclusion = goal, .goals = {goal}, .goal_count = 1,
                      .trails = {trail}, .trail_count = 1};
}

static Trail *followed(Pool *pool, const Grid *grid, const Pass *pass, int start, int goal) {
    Trail *trail = new_trail(pool, grid, start);
    follow(trail, pass->scope, goal);
    return trail;
}

/* The easiest chain, for a step of the ladder. */

/* Whether a chain of this kind and length is easier than the best, whose length is 0 at first. */
static bool beats(const Argument *best, Kind kind, int length) {
    if (!best->length)
        return true;
    int value = BASE_TENTHS[kind] + length_tenths(length);
    int best_value = BASE_TENTHS[best->kind] + length_tenths(best->length);
    return value < best_value || (value == best_value && length < best->length);
}

static int first_member(const Set *set) {
    EACH_MEMBER(member, set) return member;
    return NONE;
}

static void improve_by_cycles(const Sweep *sweep, int n, Trail *trail, const Pass *pass,
                              Argument *best, Set *victims) {
    Argument cycles[MOST_CYCLES];
    for (int c = 0, count = close_cycles(sweep, n, trail, pass, cycles); c < count; c++) {
        Set removed = victims_of(&cycles[c]);
        if (!is_empty(&removed) && beats(best, pass->cycle, cycles[c].length))
            *best = cycles[c], *victims = removed;
    }
}

/* Replace the best chain, and its victims, if this pass has an easier one. */
static void improve(Pool *pool, const Grid *grid, const Pass *pass, Argument *best, Set *victims) {
    Sweep *sweep = &pool->sweep;
    bool tried[CANDIDATES] = {false};
    begin_sweep(sweep, grid, pass->scope);
    for (int length = 4;; length += 2) { /* one strong link is 4 nodes, and each more adds 2 */
        if (find_victims(sweep)) {
            for (int n = 0; n < sweep->count; n++)
                if (!tried[n] && may_start_cycle(sweep, n)) {
                    Trail *trail = followed(pool, grid, pass, on(sweep->ends[n].candidate), NONE);
                    improve_by_cycles(sweep, n, trail, pass, best, victims);
                    tried[n] = true;
                }
            if (pass->has_chains && beats(best, pass->chain, length)) {
                int victim = first_member(&sweep->victims);
                *best = self_refuting(followed(pool, grid, pass, on(victim), NONE), pass->chain);
                *victims = (Set){{0}};
                put(victims, victim);
            }
        }
        memcpy(sweep->shorter, sweep->if_off, sweep->count * sizeof(Set));
        if (!beats(best, pass->cycle, length) || !lengthen(sweep, sweep->shorter))
            return;
    }
}

/* Find the chain of the lowest value, and then the shortest. False if there is none. */
bool easiest_plain_chain(Pool *pool, const Grid *grid, Argument *best, Set *victims) {
    clear_pool(pool);
    best->length = 0;
    for (const Pass *pass = PASSES; pass < PASSES + PASS_COUNT; pass++)
        if (beats(best, pass->cycle, SHORTEST_CYCLE))
            improve(pool, grid, pass, best, victims);
    return best->length;
}

/* All the chains, for use inside a nested one. */

static void offer_chain(Pool *pool, Argument chain) {
    chain.value = inner_value(chain.kind, chain.length);
    offer(&pool->ranking, &chain);
}

static void offer_cycles(Pool *pool, int n, Trail *trail, const Pass *pass) {
    Argument cycles[MOST_CYCLES];
    for (int c = 0, count = close_cycles(&pool->sweep, n, trail, pass, cycles); c < count; c++) {
        Set victims = victims_of(&cycles[c]);
        EACH_MEMBER(victim, &victims) {
            cycles[c].conclusion = off(victim);
            offer_chain(pool, cycles[c]);
        }
    }
}

static bool has_victim_as_partner(const Sweep *sweep, const End *end) {
    for (int p = 0; p < end->partner_count; p++)
        if (has(&sweep->victims, sweep->ends[end->partners[p]].candidate))
            return true;
    return false;
}

static void rank_pass(Pool *pool, const Grid *grid, const Pass *pass) {
    const Sweep *sweep = &pool->sweep;
    int n = 0; /* the next end */
    EACH_MEMBER(start, &grid->live) {
        bool is_end = n < sweep->count && sweep->ends[n].candidate == (int)start;
        Trail *trail = NULL;
        if (is_end && may_start_cycle(sweep, n))
            offer_cycles(pool, n, trail = followed(pool, grid, pass, on(start), NONE), pass);
        if (pass->has_chains && has(&sweep->victims, start)) {
            trail = trail ? trail : followed(pool, grid, pass, on(start), off(start));
            offer_chain(pool, self_refuting(trail, pass->chain));
        }
        if (pass->has_chains && is_end && has_victim_as_partner(sweep, &sweep->ends[n])) {
            trail = followed(pool, grid, pass, off(start), on(start));
            offer_chain(pool, self_refuting(trail, pass->chain));
        }
        n += is_end;
    }
}

/* Sweep until the chains have their full length. Return whether they remove anything. */
static bool sweep_fully(Sweep *sweep, const Grid *grid, Scope scope) {
    begin_sweep(sweep, grid, scope);
    while (lengthen(sweep, sweep->if_off))
        continue;
    return find_victims(sweep);
}

void rank_plain_chains(Pool *pool, const Grid *grid) {
    clear_pool(pool);
    if (!sweep_fully(&pool->sweep, grid, (Scope)EVERYWHERE))
        return; /* usually all the links together remove nothing, and then fewer cannot either */
    for (const Pass *pass = PASSES; pass < PASSES + PASS_COUNT; pass++)
        if (sweep_fully(&pool->sweep, grid, pass->scope))
            rank_pass(pool, grid, pass);
}
