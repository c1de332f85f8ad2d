#ifndef NORVIG_MINLEX_H
#define NORVIG_MINLEX_H

#include <stdint.h>

enum { SQUARES = 81 };

/* The smallest disguise of 81 cells, each from 0 for a blank to 9. */
void minlex(const uint8_t cells[SQUARES], uint8_t form[SQUARES]);

/* For each square of that form, the square of `cells` that goes there. */
void minlex_layout(const uint8_t cells[SQUARES], uint8_t squares[SQUARES]);

#endif
