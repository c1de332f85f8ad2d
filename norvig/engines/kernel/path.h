/* The kernel, for a path that has defined LANES, Vector and the operations listed in base.c. */
#include "grid.h"
#include "propagate.h"
#include "choose.h"
#include "search.h"
#include "trials.h"
#include "probe.h"
#include "depth.h"
