/* Arguments by cases: an assumption leads to a clash, or every case leads to one conclusion. */
#include "search.h"

/* The lengths of the different inner chains that an argument's branches use, added up. */
static int inner_length(const Argument *argument) {
    uint64_t signatures[SIZE * CANDIDATES];
    uint16_t nodes[NODES];
    int count = 0, length = 0;
    for (int t = 0; t < argument->trail_count; t++) {
        const Trail *trail = argument->trails[t];
        for (int g = 0; g < argument->goal_count && trail->find_count; g++)
            for (int n = ancestry(trail, argument->goals[g], nodes); n-- > 0;) {
                int index = trail->causes[nodes[n]].parent - CANDIDATES, seen = 0;
                if (index < 0 || !trail->finds[index].length)
                    continue;
                while (seen < count && signatures[seen] != trail->finds[index].signature)
                    seen++;
                if (seen == count) {
                    signatures[count++] = trail->finds[index].signature;
                    length += trail->finds[index].length;
                }
            }
    }
    return length;
}

static void measure_and_offer(Ranking *ranking, Argument *argument) {
    argument->length = 0;
    for (int t = 0; t < argument->trail_count; t++)
        for (int g = 0; g < argument->goal_count; g++)
            argument->length += length_of(argument->trails[t], argument->goals[g]);
    if (could_win(ranking, argument->conclusion, argument->length)) {
        argument->length += inner_length(argument);
        offer(ranking, argument);
    }
}

static void offer_contradiction(Ranking *ranking, Trail *trail) {
    if (!trail || trail->clash == NONE)
        return;
    Argument argument = {.kind = CONTRADICTION, .group = NONE,
                         .conclusion = opposite(trail->order[0]),
                         .goals = {on(trail->clash), off(trail->clash)}, .goal_count = 2,
                         .trails = {trail}, .trail_count = 1};
    measure_and_offer(ranking, &argument);
}

/* Offer an argument for each node that all trails reach: on before off, in the first's order. */
static void offer_agreements(Ranking *ranking, Kind kind, int group, Trail **trails, int count) {
    for (int offs = 0; offs < 2; offs++) {
        Set common = trails[0]->reached[offs];
        for (int t = 1; t < count; t++)
            keep_only(&common, &trails[t]->reached[offs]);
        if (is_empty(&common))
            continue;
        Argument argument = {.kind = kind, .group = group, .goal_count = 1, .trail_count = count};
        for (int t = 0; t < count; t++)
            argument.trails[t] = trails[t];
        for (int n = 0; n < trails[0]->size; n++) {
            int node = trails[0]->order[n];
            if (is_off(node) == offs && has(&common, candidate_of(node))) {
                argument.conclusion = argument.goals[0] = node;
                measure_and_offer(ranking, &argument);
            }
        }
    }
}

/* Offer the arguments from each group whose first candidate this is. */
static void offer_cases(Ranking *ranking, const Grid *grid, Trail *trails[NODES], int candidate) {
    for (int side = 0; side < SIDES; side++) {
        Side at = sides[candidate][side];
        unsigned places = grid->masks[at.group];
        if (places & (at.bit - 1) || !several_bits(places))
            continue;
        Trail *cases[SIZE];
        int count = 0;
        EACH_BIT(place, places) cases[count++] = trails[on(members[at.group][place])];
        offer_agreements(ranking, side == 0 ? SQUARE : UNIT, at.group, cases, count);
    }
}

/* Rank the arguments that a search can make from the trails of its assumptions. */
void rank_trails(Pool *pool, const Grid *grid, Search search, Trail *trails[NODES]) {
    Ranking *ranking = &pool->ranking;
    EACH_MEMBER(candidate, &grid->live) {
        offer_contradiction(ranking, trails[on(candidate)]);
        offer_contradiction(ranking, trails[off(candidate)]);
    }
    if (search == NISHIO)
        return;
    EACH_MEMBER(candidate, &grid->live) {
        unsigned digits = grid->masks[sides[candidate][0].group];
        bool has_three_digits = several_bits(digits & (digits - 1));
        if (has_three_digits && trails[off(candidate)])
            offer_agreements(ranking, TWO_WAY, NONE, &trails[on(candidate)], 2);
        if (has_three_digits || search != MULTIPLE) /* see multiple_chains in forcing.py */
            offer_cases(ranking, grid, trails, candidate);
    }
}

static bool has_partner(const Grid *grid, Scope scope, int candidate) {
    for (int side = scope.first_strong; side < SIDES; side++)
        if (partner_in(grid, sides[candidate][side]) != NONE)
            return true;
    return false;
}

static Trail *propagated(Pool *pool, const Grid *grid, Scope scope, int start) {
    Trail *trail = new_trail(pool, grid, start);
    Grid working = *grid;
    propagate(trail, scope, &working, 0);
    return trail;
}

/* Rank the arguments of Nishio, multiple chains or dynamic chains. */
void rank_arguments(Pool *pool, const Grid *grid, Search search) {
    Scope scope = search == NISHIO ? (Scope)ONE_DIGIT : (Scope)EVERYWHERE;
    Trail *trails[NODES];
    clear_pool(pool);
    EACH_MEMBER(candidate, &grid->live) {
        trails[off(candidate)] = NULL;
        if (search == MULTIPLE) {
            follow(trails[on(candidate)] = new_trail(pool, grid, on(candidate)), scope, NONE);
            continue;
        }
        trails[on(candidate)] = propagated(pool, grid, scope, on(candidate));
        if (has_partner(grid, scope, candidate))
            trails[off(candidate)] = propagated(pool, grid, scope, off(candidate));
    }
    rank_trails(pool, grid, search, trails);
}
