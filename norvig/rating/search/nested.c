/* Nested chains: when no link extends a trail, inner rules remove candidates inside it. */
#include <stdlib.h>
#include <string.h>

#include "search.h"

/* What an inner chain search finds depends only on the working grid, and the same working grids
 * come up at each level and from one step to the next. So they are cached. The sizes keep a whole
 * rating well under 200 MB. */
enum {
    CACHE_SLOTS = 1 << 17, /* 14 MB */
    CACHE_FINDS = 1 << 19, /* 59 MB; when they run out, the cache starts afresh */
};

typedef struct {
    Set live;
    int search; /* 1 + the Search, so that 0 is an empty slot */
    int first, count; /* its finds, in `cached` */
} Entry;

/* The arrays have room for the worst case, but only the pages that are written take up memory. */
struct Nest {
    Pool pool;
    Finds patterns;
    Entry entries[CACHE_SLOTS];
    int cached_count;
    Find cached[CACHE_FINDS];
    int used_count;
    Find used[NODES * CANDIDATES]; /* by the trails of the present search */
};

Nest *new_nest(void) { return calloc(1, sizeof(Nest)); }
void free_nest(Nest *nest) { free(nest); }

static uint64_t mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * UINT64_C(0x9e3779b97f4a7c15); /* 2^64 over the golden ratio */
    return hash ^ hash >> 32;
}

/* A cycle is read in both directions, so the groups of its weak links count too. */
static void add_closing_links(Find *find, const Argument *cycle) {
    const Trail *trail = cycle->trails[0];
    int last = candidate_of(cycle->goals[0]), partner = candidate_of(cycle->goals[1]);
    int weak = 0, strong = cycle->kind == X_CYCLE;
    while (sides[last][weak].group != sides[partner][weak].group)
        weak++;
    while (partner_in(trail->grid, sides[partner][strong]) != candidate_of(trail->order[0]))
        strong++;
    put_all(&find->premises, &group_sets[sides[partner][weak].group]);
    put_all(&find->premises, &group_sets[sides[partner][strong].group]);
    find->signature = mix(find->signature, cycle->goals[1]);
}

/* An inner chain as a find. Its premises are all the candidates of each group in which it counts on
 * there being no others; `add_finds` then keeps those that the outer trail erased. */
static Find find_of(const Argument *argument) {
    Find find = {.length = argument->length};
    bool cycle = is_cycle(argument->kind);
    uint16_t nodes[NODES];
    for (int t = 0; t < argument->trail_count; t++)
        for (int g = 0; g < (cycle ? 1 : argument->goal_count); g++) {
            const Trail *trail = argument->trails[t];
            int count = ancestry(trail, argument->goals[g], nodes);
            find.signature = mix(find.signature, NODES + count);
            for (int n = 0; n < count; n++) {
                find.signature = mix(find.signature, nodes[n]);
                if (nodes[n] != trail->order[0] && (cycle || !is_off(nodes[n])))
                    put_all(&find.premises, &group_sets[group_behind(trail, nodes[n])]);
            }
        }
    if (cycle)
        add_closing_links(&find, argument);
    if (argument->group != NONE)
        put_all(&find.premises, &group_sets[argument->group]);
    return find;
}

/* List all that a chain search removes, each by its easiest argument, and return how many. */
static int find_chains(Pool *pool, const Grid *working, Search search, Find *finds) {
    if (search == PLAIN)
        rank_plain_chains(pool, working);
    else
        rank_arguments(pool, working, search);
    const Argument *sorted[NODES];
    sort_ranking(&pool->ranking, sorted);
    Set removed = {{0}};
    int count = 0;
    for (int n = 0; n < pool->ranking.count; n++) {
        /* To turn a candidate on is to remove the others of its square. */
        int conclusion = sorted[n]->conclusion, first = count;
        Side at = sides[candidate_of(conclusion)][0];
        EACH_BIT(digit, is_off(conclusion) ? at.bit : working->masks[at.group] ^ at.bit) {
            int victim = members[at.group][digit];
            if (has(&removed, victim))
                continue;
            put(&removed, victim);
            finds[count] = count == first ? find_of(sorted[n]) : finds[first];
            finds[count++].victim = victim;
        }
    }
    return count;
}

static const Entry *cached_chains(Nest *nest, const Grid *working, Search search) {
    uint64_t hash = search;
    EACH_WORD(word) hash = mix(hash, working->live.words[word]);
    Entry *entry = &nest->entries[hash % CACHE_SLOTS];
    if (entry->search == 1 + (int)search && !memcmp(&entry->live, &working->live, sizeof(Set)))
        return entry;
    if (nest->cached_count > CACHE_FINDS - CANDIDATES) {
        memset(nest->entries, 0, sizeof nest->entries);
        nest->cached_count = 0;
    }
    int count = find_chains(&nest->pool, working, search, &nest->cached[nest->cached_count]);
    *entry = (Entry){working->live, 1 + search, nest->cached_count, count};
    nest->cached_count += count;
    return entry;
}

/* Turn off the victims of these finds. Return whether there are any. */
static bool add_finds(Trail *trail, const Find *finds, int count) {
    const Set erased = trail->reached[1];
    for (int n = 0; n < count; n++) {
        Find *find = &trail->finds[trail->find_count];
        *find = finds[n];
        keep_only(&find->premises, &erased);
        add_node(trail, off(find->victim), CANDIDATES + trail->find_count++, 0);
    }
    return count;
}

static bool add_chains(Nest *nest, Trail *trail, const Grid *working, Search search) {
    const Entry *entry = cached_chains(nest, working, search);
    return add_finds(trail, &nest->cached[entry->first], entry->count);
}

/* Add the finds of the level's first inner rule that has any. Return whether one has. */
static bool apply_inner_rules(Nest *nest, Trail *trail, Grid *working, Search level) {
    take_out(&working->live, &trail->reached[1]);
    take_out(&working->live, &trail->reached[0]); /* what is on has no rivals, so no links */
    find_patterns(working, &nest->patterns);
    if (add_finds(trail, nest->patterns.finds, nest->patterns.count))
        return true;
    switch (level) {
    case NESTED_PLAIN:
        return add_chains(nest, trail, working, PLAIN);
    case NESTED_MULTIPLE:
        return add_chains(nest, trail, working, PLAIN) ||
               add_chains(nest, trail, working, MULTIPLE);
    case NESTED_DYNAMIC:
        return add_chains(nest, trail, working, DYNAMIC);
    default:
        return false;
    }
}

static void propagate_nested(Nest *nest, Trail *trail, Search level) {
    Grid working = *trail->grid;
    trail->finds = &nest->used[nest->used_count];
    for (int next = 0; propagate(trail, (Scope)EVERYWHERE, &working, next);) {
        next = trail->size;
        if (!apply_inner_rules(nest, trail, &working, level))
            break;
    }
    nest->used_count += trail->find_count;
}

/* Rank the arguments of one level of nested chains. False if it had to stop. */
bool rank_nested_arguments(Workspace *workspace, const Grid *grid, Search level) {
    Trail *trails[NODES];
    clear_pool(workspace->pool);
    workspace->nest->used_count = 0;
    EACH_MEMBER(candidate, &grid->live)
        for (int start = on(candidate); start <= off(candidate); start++) {
            if (workspace->must_stop(workspace))
                return false;
            trails[start] = new_trail(workspace->pool, grid, start);
            propagate_nested(workspace->nest, trails[start], level);
        }
    rank_trails(workspace->pool, grid, level, trails);
    return true;
}
