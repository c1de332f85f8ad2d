/* Groups of nodes, and the lists in which they wait. */

enum { TURN_WORDS = 4 }; /* 64 guesses deep: an empty grid is filled in about 50 */

/* Up to LANES nodes, each with its puzzle and its place in that puzzle's search tree. */
typedef struct Group {
    Grid grid;
    Vector puzzle;
    Vector depth;             /* how many guesses lead to the node */
    Vector turns[TURN_WORDS]; /* a bit for each: 0 if the candidate was placed, 1 if removed */

    uint32_t lanes; /* a bit for each lane that holds a node */
    struct Group *next;
    void *memory; /* as malloc gave it */
} Group;

enum { VECTORS_A_NODE = offsetof(Group, lanes) / sizeof(Vector) };

/* An empty group, or NULL if memory ran out. No aligned allocator is the same on all systems. */
static Group *new_group(void) {
    char *memory = calloc(1, sizeof(Group) + sizeof(Vector));
    if (!memory)
        return NULL;
    Group *group = (Group *)(memory + -(uintptr_t)memory % sizeof(Vector));
    group->memory = memory;
    return group;
}

INLINE int size_of(const Group *group) {
    return __builtin_popcount(group->lanes);
}

INLINE void copy_nodes(Group *to, const Group *from) {
    EACH(n, VECTORS_A_NODE) ((Vector *)to)[n] = ((const Vector *)from)[n];
    to->lanes = from->lanes;
}

/* Move the nodes in these lanes to the other group, or as many as it has room for. */
static NOT_INLINE void move(Group *from, uint32_t lanes, Group *to) {
    if (!lanes)
        return;
    Pairs pairs = pair_lanes(lanes, ALL_LANES & ~to->lanes);
    copy_lanes((Vector *)to, (Vector *)from, VECTORS_A_NODE, pairs);
    from->lanes ^= pairs.sources;
    to->lanes ^= pairs.targets;
}

/* A plain depth-first search would visit a puzzle's nodes in order of rank. */
INLINE uint64_t rank(const Group *group, int lane) {
    uint64_t turns = 0;
    EACH(word, TURN_WORDS) turns = turns << 16 | (uint16_t)LANE(group->turns[word], lane);
    return turns;
}

typedef struct {
    Group *first, *last;
    size_t length;
} List;

static void add_first(List *list, Group *group) {
    group->next = list->first;
    list->first = group;
    if (list->length++ == 0)
        list->last = group;
}

static void add_last(List *list, Group *group) {
    if (list->length++ == 0)
        list->first = group;
    else
        list->last->next = group;
    list->last = group;
}

static Group *take_first(List *list) {
    Group *group = list->first;
    list->first = group->next;
    list->length--;
    return group;
}
