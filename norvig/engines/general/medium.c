/* The engine for grids up to 16x16. */
#define MOST_DIGITS 16
#define MOST_IN_COMBINATION 5 /* 6,885 combinations */
#define ENGINE medium_engine
#include "engine.h"
