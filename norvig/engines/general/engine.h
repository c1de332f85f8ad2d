/* The whole engine, for grids of up to MOST_DIGITS. Each part uses only those before it. */
#include "general.h"
#include "learner.h"

#include "sets.h"
#include "layout.h"
#include "board.h"
#include "sums.h"
#include "combinations.h"
#include "cages.h"
#include "implied.h"
#include "propagate.h"
#include "choose.h"
#include "handover.h"
#include "search.h"

const Engine ENGINE = {start, advance, finish, MOST_DIGITS, MOST_UNITS};
