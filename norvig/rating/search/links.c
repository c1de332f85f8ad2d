/* Trails: what follows from assuming that a candidate is on, or off. */
#include <string.h>

#include "search.h"

void begin(Trail *trail, const Grid *grid, int start) {
    trail->grid = grid;
    trail->finds = NULL;
    trail->find_count = trail->size = 0;
    trail->clash = NONE;
    memset(trail->reached, 0, sizeof trail->reached);
    add_node(trail, start, NONE, 0);
}

/* Add a node unless the trail has it. False if it `may_clash`, and does. */
static inline bool reach(Trail *trail, int node, int parent, int side, bool may_clash) {
    if (reaches(trail, node))
        return true;
    add_node(trail, node, parent, side);
    if (!may_clash || !reaches(trail, opposite(node)))
        return true;
    trail->clash = candidate_of(node);
    return false;
}

static inline bool turn_off_rivals(Trail *trail, const Grid *grid, Scope scope, int candidate,
                                   bool may_clash) {
    for (int side = scope.first_weak; side < SIDES; side++) {
        Side at = sides[candidate][side];
        EACH_BIT(place, grid->masks[at.group] & ~at.bit)
            if (!reach(trail, off(members[at.group][place]), candidate, side, may_clash))
                return false;
    }
    return true;
}

/* Extend a new trail by plain chains, breadth first, until it has the goal (which may be NONE). */
void follow(Trail *trail, Scope scope, int goal) {
    for (int next = 0; next < trail->size && (goal == NONE || !reaches(trail, goal)); next++) {
        int node = trail->order[next], candidate = candidate_of(node);
        if (!is_off(node)) {
            turn_off_rivals(trail, trail->grid, scope, candidate, false);
            continue;
        }
        for (int side = scope.first_strong; side <= scope.last_strong; side++) {
            int partner = partner_in(trail->grid, sides[candidate][side]);
            if (partner != NONE)
                reach(trail, on(partner), candidate, side, false);
        }
    }
}

/* Erase a candidate from the working grid, and turn on those that it leaves last in a group. */
static inline bool erase(Trail *trail, Grid *working, Scope scope, int candidate) {
    for (int side = scope.first_strong; side < SIDES; side++) {
        Side at = sides[candidate][side];
        unsigned left = working->masks[at.group] &= ~at.bit;
        if (one_bit(left) &&
            !reach(trail, on(members[at.group][__builtin_ctz(left)]), candidate, side, true))
            return false;
    }
    return true;
}

/* Extend a trail by dynamic chains, from its node `next` on. False if that ends in a clash.
 * Only the masks of the working grid are kept up to date. */
bool propagate(Trail *trail, Scope scope, Grid *working, int next) {
    int start = trail->order[0];
    if (next == 0 && !is_off(start))
        turn_off_rivals(trail, working, scope, candidate_of(start), false);
    for (; next < trail->size; next++) {
        if (!is_off(trail->order[next]))
            continue;
        int first_forced = trail->size;
        if (!erase(trail, working, scope, candidate_of(trail->order[next])))
            return false;
        for (int forced = first_forced, end = trail->size; forced < end; forced++)
            if (!turn_off_rivals(trail, working, scope, candidate_of(trail->order[forced]), true))
                return false;
    }
    return true;
}

/* List the goal and all the nodes that it rests on, breadth first. Return how many there are. */
int ancestry(const Trail *trail, int goal, uint16_t nodes[NODES]) {
    Set seen[2] = {{{0}}, {{0}}};
    int count = 0;
#define VISIT(node)                                                                                \
    if (!has(&seen[is_off(node)], candidate_of(node)))                                             \
    put(&seen[is_off(node)], candidate_of(node)), nodes[count++] = node

    VISIT(goal);
    for (int next = 0; next < count; next++) {
        int node = nodes[next], parent = trail->causes[node].parent;
        if (parent == NONE)
            continue;
        if (parent >= CANDIDATES) {
            EACH_MEMBER(premise, &trail->finds[parent - CANDIDATES].premises) VISIT(off(premise));
        } else if (is_off(node)) {
            VISIT(on(parent));
        } else {
            Side at = sides[candidate_of(node)][trail->causes[node].side];
            VISIT(off(parent));
            EACH_BIT(place, trail->grid->masks[at.group] ^ at.bit)
                VISIT(off(members[at.group][place]));
        }
    }
    return count;
#undef VISIT
}

/* The size of a node's ancestry. */
int length_of(Trail *trail, int node) {
    Cause *cause = &trail->causes[node];
    if (!cause->length) {
        uint16_t nodes[NODES];
        bool has_one_parent = is_off(node) && cause->parent != NONE && cause->parent < CANDIDATES;
        cause->length =
            has_one_parent ? length_of(trail, on(cause->parent)) + 1 : ancestry(trail, node, nodes);
    }
    return cause->length;
}
