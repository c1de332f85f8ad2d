/* The engine for grids up to 25x25. */
#define MOST_DIGITS 25
#define MOST_IN_COMBINATION 4 /* 15,276 combinations */
#define ENGINE large_engine
#include "engine.h"
