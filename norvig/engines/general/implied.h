/* Implied sums. An area of whole units has a known total: 45 for each, on a 9x9. Take away the
 * cages that lie in it, and what is left is a sum too:
 *
 *     +-------+
 *     | a a a |      If cage a makes 12 and cage b makes 20, the two squares of c that are in this
 *     | b b b |      box, its *innies*, make 45 - 12 - 20 = 13.
 *     | b c c | c    If c makes 18, the square that sticks out, its *outie*, is 18 - 13 = 5.
 *     +-------+
 */

enum { MOST_IMPLIED_TERMS = 6 }; /* longer sums cost more than the little that they remove */

static bool are_peers(const Layout *layout, Squares squares) {
    EACH_SQUARE(square, squares) {
        Squares strangers = without(squares, layout->peers[square]);
        drop(&strangers, square);
        if (!is_empty(strangers))
            return false;
    }
    return true;
}

/* Some squares, less some others, and their total in the puzzle's own digits. */
typedef struct {
    Squares added, taken;
    int total;
} Equation;

/* Add the equation as a sum, if it is short and new. */
static void add_implied(Sums *sums, const Layout *layout, Equation equation) {
    if (is_empty(equation.added))
        equation = (Equation){.added = equation.taken, .total = -equation.total};
    Squares squares = either(equation.added, equation.taken);
    int count = size_of(squares);
    if (count > MOST_IMPLIED_TERMS || sums->count == MOST_SUMS || (!count && !equation.total))
        return;
    for (int n = 0; n < sums->count; n++)
        if (!memcmp(&sums->all[n].squares, &squares, sizeof squares))
            return;
    bool is_cage = is_empty(equation.taken) && are_peers(layout, equation.added);
    add_sum(sums, equation.added, equation.taken, equation.total, is_cage);
}

/* Count a cage as wholly in the area: its total goes, and its squares outside make up for that. */
INLINE void count_in(Equation *equation, const Sum *cage, Squares area) {
    equation->added = without(equation->added, cage->squares);
    equation->taken = either(equation->taken, without(cage->squares, area));
    equation->total -= cage->total + cage->count;
}

/* Three sums for an area of whole units: innies, outies, and a mix of each cage's smaller side. */
static void imply(Sums *sums, const Layout *layout, Squares area, int units) {
    Equation innies = {.added = area, .total = units * layout->size * (layout->size + 1) / 2};
    Equation outies = innies, fewest = innies;
    for (const Sum *cage = sums->all; cage < sums->all + sums->cage_count; cage++) {
        Squares inside = both(cage->squares, area);
        if (is_empty(inside))
            continue;
        bool is_whole = is_empty(without(cage->squares, area));
        count_in(&outies, cage, area);
        if (is_whole || 2 * size_of(inside) > cage->count)
            count_in(&fewest, cage, area);
        if (is_whole)
            count_in(&innies, cage, area);
    }
    add_implied(sums, layout, innies);
    add_implied(sums, layout, outies);
    add_implied(sums, layout, fewest);
}

/* The areas are each unit, each run of units that do not overlap, and the two ends of such a run.
 * As units come in order, that takes in adjacent rows or columns, and any two boxes. */
static void add_implied_sums(Sums *sums, const Layout *layout) {
    const Squares *units = layout->units;
    for (int unit = 0; unit < layout->unit_count; unit++)
        imply(sums, layout, units[unit], 1);
    for (int first = 0; first < layout->unit_count; first++) {
        Squares run = units[first];
        for (int last = first + 1; last < layout->unit_count; last++) {
            if (!is_empty(both(run, units[last])))
                break;
            run = either(run, units[last]);
            imply(sums, layout, run, last - first + 1);
            if (last > first + 1)
                imply(sums, layout, either(units[first], units[last]), 2);
        }
    }
}
