/* Sets of candidates, and masks of nine bits. */
#ifndef NORVIG_SETS_H
#define NORVIG_SETS_H

#include <stdbool.h>
#include <stdint.h>

enum { WORDS = 12 }; /* enough for 729 bits */

typedef struct {
    uint64_t words[WORDS];
} Set;

#define EACH_WORD(word) for (int word = 0; word < WORDS; word++)

/* Loops over the numbers in a mask, or in a set, rising. `break` does not leave them. */
#define EACH_BIT(bit, mask)                                                                        \
    for (unsigned bit##_left = (mask), bit; bit##_left && (bit = __builtin_ctz(bit##_left), true); \
         bit##_left &= bit##_left - 1)
#define EACH_IN_WORDS(member, words, count)                                                        \
    for (int member##_word = 0; member##_word < (count); member##_word++)                          \
        for (uint64_t member##_left = (words)[member##_word], member;                              \
             member##_left && (member = 64 * member##_word + __builtin_ctzll(member##_left), true);\
             member##_left &= member##_left - 1)
#define EACH_MEMBER(member, set) EACH_IN_WORDS(member, (set)->words, WORDS)

/* several_bits, one_bit and two_bits have no branches, which would often be mispredicted. */
static inline bool several_bits(unsigned mask) { return mask & (mask - 1); }
static inline bool one_bit(unsigned mask) { return (mask ^ (mask - 1)) > mask - 1; }
static inline bool two_bits(unsigned mask) { return one_bit(mask & (mask - 1)); }

static inline bool has(const Set *set, unsigned member) {
    return set->words[member / 64] >> member % 64 & 1;
}

static inline void put(Set *set, unsigned member) {
    set->words[member / 64] |= UINT64_C(1) << member % 64;
}

static inline void put_all(Set *restrict set, const Set *restrict more) {
    EACH_WORD(word) set->words[word] |= more->words[word];
}

static inline void keep_only(Set *restrict set, const Set *restrict kept) {
    EACH_WORD(word) set->words[word] &= kept->words[word];
}

static inline void take_out(Set *restrict set, const Set *restrict unwanted) {
    EACH_WORD(word) set->words[word] &= ~unwanted->words[word];
}

static inline bool overlap(const Set *one, const Set *other) {
    uint64_t common = 0;
    EACH_WORD(word) common |= one->words[word] & other->words[word];
    return common;
}

static inline bool is_empty(const Set *set) { return !overlap(set, set); }

#endif
