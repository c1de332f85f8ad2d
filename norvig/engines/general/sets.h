/* Sets of digits and sets of squares, with a bit for each member. */

#define INLINE static inline __attribute__((always_inline))

enum { MOST_SQUARES = MOST_DIGITS * MOST_DIGITS, WORDS = (MOST_SQUARES + 63) / 64 };

typedef uint32_t Digits;

#define DIGIT(digit) ((Digits)1 << (digit))
#define EACH_DIGIT(digit, digits) \
    for (Digits left_##digit = (digits), digit; \
         left_##digit && (digit = lowest(left_##digit), true); left_##digit &= left_##digit - 1)

INLINE int lowest(Digits digits) {
    return __builtin_ctz(digits);
}

INLINE int highest(Digits digits) {
    return 31 - __builtin_clz(digits);
}

INLINE bool has_several(Digits digits) {
    return digits & (digits - 1);
}

/* The `count` lowest digits of a set, or all if it has fewer. */
INLINE Digits lowest_few(Digits digits, int count) {
    Digits others = digits;
    while (count--)
        others &= others - 1;
    return digits ^ others;
}

INLINE int sum_of(Digits digits) {
    int sum = 0;
    EACH_DIGIT(digit, digits) sum += digit;
    return sum;
}

/* The digits from `low` to `high`. Either may be out of range. */
INLINE Digits digits_between(int low, int high) {
    low = low < 0 ? 0 : low;
    high = high >= MOST_DIGITS ? MOST_DIGITS - 1 : high;
    return low > high ? 0 : DIGIT(high + 1) - DIGIT(low);
}

typedef struct {
    uint64_t words[WORDS];
} Squares;

#define EACH_WORD(word) for (int word = 0; word < WORDS; word++)

/* Each word is read when its turn comes. `break` does not leave this loop. */
#define EACH_SQUARE(square, squares) \
    for (int at_##square = 0, square; at_##square < WORDS; at_##square++) \
        for (uint64_t left_##square = (squares).words[at_##square]; \
             left_##square && (square = 64 * at_##square + __builtin_ctzll(left_##square), true); \
             left_##square &= left_##square - 1)

INLINE void add(Squares *squares, unsigned square) {
    squares->words[square / 64] |= (uint64_t)1 << square % 64;
}

INLINE void drop(Squares *squares, unsigned square) {
    squares->words[square / 64] &= ~((uint64_t)1 << square % 64);
}

INLINE bool has(const Squares *squares, unsigned square) {
    return squares->words[square / 64] >> square % 64 & 1;
}

INLINE Squares both(Squares one, Squares other) {
    EACH_WORD(word) one.words[word] &= other.words[word];
    return one;
}

INLINE Squares either(Squares one, Squares other) {
    EACH_WORD(word) one.words[word] |= other.words[word];
    return one;
}

INLINE Squares without(Squares one, Squares other) {
    EACH_WORD(word) one.words[word] &= ~other.words[word];
    return one;
}

INLINE bool is_empty(Squares squares) {
    uint64_t any = 0;
    EACH_WORD(word) any |= squares.words[word];
    return !any;
}

INLINE int size_of(Squares squares) {
    int count = 0;
    EACH_WORD(word) count += __builtin_popcountll(squares.words[word]);
    return count;
}

/* The lowest-numbered square of a set that is not empty. */
INLINE int first_of(Squares squares) {
    int word = 0;
    while (word < WORDS - 1 && !squares.words[word])
        word++;
    return 64 * word + __builtin_ctzll(squares.words[word]);
}

static Squares squares_in(const uint16_t *list) {
    Squares squares = {0};
    EACH_IN_LIST(square, list) add(&squares, square);
    return squares;
}
