/* The engine for grids up to 9x9. */
#define MOST_DIGITS 9
#define MOST_IN_COMBINATION 9 /* every cage */
#define ENGINE small_engine
#include "engine.h"
