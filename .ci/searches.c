/* searches < problems: what the general engine finds for each problem that problems.py wrote, for
 * .ci/cross to compare between processors. It needs no Python, so an emulator can run it. */
#include <stdio.h>

#include "../norvig/engines/general/general.h"

enum { CANDIDATES, UNITS, GROUPS, NEIGHBOURS, CAGES, TOTALS, PARTS };
enum { LIMIT = 20, MICROSECONDS = 200000, LONGEST_PART = 4096 };

static uint32_t parts[PARTS][LONGEST_PART], lengths[PARTS];

static Lists lists(int part) {
    const uint16_t *start = (const uint16_t *)parts[part];
    return (Lists){start, start + lengths[part] / 2};
}

static void search(const Problem *problem) {
    const Engine *engine = engine_for(problem);
    Search *state = engine->start(problem);
    Progress progress = {0};
    int64_t work = MICROSECONDS;
    while (progress.found < LIMIT && engine->advance(state, &progress, &work) == SOLVED)
        ;
    engine->finish(state);
    printf("%d %d ", (int)progress.found, (int)progress.guesses);
    for (int square = 0; square < problem->size * problem->size; square++)
        putchar('@' + progress.solution[square]);
    putchar('\n');
}

int main(void) {
    uint32_t size;
    while (fread(&size, sizeof size, 1, stdin) && fread(lengths, sizeof lengths, 1, stdin)) {
        for (int part = 0; part < PARTS; part++)
            if (lengths[part] > sizeof parts[part] ||
                fread(parts[part], 1, lengths[part], stdin) < lengths[part])
                return 1;
        Problem problem = {
            size, parts[CANDIDATES], lists(UNITS), lists(GROUPS), lists(NEIGHBOURS), lists(CAGES),
            parts[TOTALS], .total_count = lengths[TOTALS] / sizeof(uint32_t),
        };
        if (fault_in(&problem))
            return 1;
        search(&problem);
    }
}
