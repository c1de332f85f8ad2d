/* Counting solutions, and keeping one for each puzzle: that which a plain depth-first search would
 * find first. So the result does not depend on which nodes happened to share a group. */

typedef struct {
    uint64_t rank; /* of the solution kept */
    /* The first word of that rank, once the limit is reached; until then the highest word. */
    uint16_t cutoff;
} Kept;

typedef struct {
    Batch *batch;
    Kept *kept; /* for each puzzle */
    bool any_at_limit;
} Solutions;

INLINE bool comes_before_kept(const Solutions *solutions, const Group *group, int lane) {
    return rank(group, lane) < solutions->kept[LANE(group->puzzle, lane)].rank;
}

static void count_solutions(Solutions *solutions, const Group *group, uint32_t lanes) {
    const Batch batch = *solutions->batch;
    Text text;
    spell(&group->grid, &text);
    EACH_BIT(lane, lanes) {
        int puzzle = LANE(group->puzzle, lane);
        int64_t count = batch.counts[puzzle];
        Kept *kept = &solutions->kept[puzzle];
        if (count == 0 || comes_before_kept(solutions, group, lane)) {
            kept->rank = rank(group, lane);
            write_line(&group->grid, &text, lane, batch.solutions + puzzle * LINE);
        }
        count += count < batch.limit;
        batch.counts[puzzle] = count;
        if (count == batch.limit) {
            kept->cutoff = kept->rank >> 16 * (TURN_WORDS - 1);
            solutions->any_at_limit = true;
        }
    }
}

/* Drop the nodes that can change no count and no solution kept. A rank's first word nearly always
 * decides that. */
static void drop_needless(const Solutions *solutions, Group *group) {
    if (!solutions->any_at_limit)
        return;
    const Batch *batch = solutions->batch;
    Unsigned first_words = (Unsigned)group->turns[0], cutoffs;
    EACH_OF_MANY(lane, LANES)
        LANE(cutoffs, lane) = solutions->kept[LANE(group->puzzle, lane)].cutoff;
    group->lanes &= ~lane_bits(first_words > cutoffs);
    EACH_BIT(lane, group->lanes & lane_bits(first_words == cutoffs)) {
        bool is_at_limit = batch->counts[LANE(group->puzzle, lane)] == batch->limit;
        if (is_at_limit && !comes_before_kept(solutions, group, lane))
            group->lanes ^= 1u << lane;
    }
}
