/* answers BACKEND < lines: all that the kernel and minlex say about each line, for .ci/cross to
 * compare between processors. It needs no Python, so an emulator can run it. */
#include <stdio.h>

#include "../norvig/engines/kernel/kernel.h"

/* minlex.h has a SQUARES of its own. */
void minlex(const uint8_t cells[SQUARES], uint8_t form[SQUARES]);

enum {
    LIMIT = 5,
    PROBING_ROUNDS = 2,
    LINES_FOR_EACH_TRIAL = 32, /* trials are slow in an emulator */
};

static unsigned char lines[LARGEST_BATCH][LINE];
static char solutions[LARGEST_BATCH][LINE];
static int64_t counts[LARGEST_BATCH];

bool must_stop(Watch *watch) {
    (void)watch;
    return false;
}

static const Backend *backend_named(const char *name) {
    const Backend *backends[MOST_BACKENDS];
    for (int n = find_backends(backends); n--;)
        if (strcmp(backends[n]->name, name) == 0)
            return backends[n];
    return NULL;
}

static void print_form(const unsigned char *line) {
    uint8_t cells[SQUARES], form[SQUARES];
    for (int square = 0; square < SQUARES; square++)
        cells[square] = line[square] == '.' ? 0 : line[square] - '0';
    minlex(cells, form);
    for (int square = 0; square < SQUARES; square++)
        putchar('0' + form[square]);
}

static void print_trials(const Backend *backend, size_t n) {
    Node puzzle, solution;
    for (int square = 0; square < SQUARES; square++) {
        puzzle.squares[square] = candidates_of(lines[n][square]);
        solution.squares[square] = candidates_of(solutions[n][square]);
    }
    printf(" %d", backend->probe(&puzzle, PROBING_ROUNDS));
    if (counts[n] == 1)
        printf(" %d", backend->depth(&puzzle, &solution, NULL));
}

int main(int argc, char **argv) {
    const Backend *backend = argc == 2 ? backend_named(argv[1]) : NULL;
    if (!backend) {
        fputs("Name a SIMD backend that this processor has.\n", stderr);
        return 2;
    }
    size_t size = fread(lines, LINE, LARGEST_BATCH, stdin);
    Batch batch = {
        .puzzles = (unsigned char *)lines, .size = size, .limit = LIMIT,
        .counts = counts, .solutions = (char *)solutions,
    };
    if (!backend->search(&batch, NULL))
        return 1;
    for (size_t n = 0; n < size; n++) {
        printf("%d %.81s ", (int)counts[n], solutions[n]);
        print_form(lines[n]);
        if (n % LINES_FOR_EACH_TRIAL == 0)
            print_trials(backend, n);
        putchar('\n');
    }
}
