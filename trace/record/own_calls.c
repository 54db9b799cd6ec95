#include "trace/record/own_calls.h"

FAST_THREAD_LOCAL int own_call_depth;
