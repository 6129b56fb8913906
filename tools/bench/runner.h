/* Runs one side in a process of its own, so that LLVMs do not clash and a crash loses one row. */
#ifndef OCFE_BENCH_RUNNER_H
#define OCFE_BENCH_RUNNER_H

#include "race.h"

typedef struct runner runner;

/* Returns once the side is warm, or NULL if it cannot run. `results` is in shared memory. */
runner *runner_start(lane *results, const row_set *set, unsigned threads);

/* Compiles the rows from `first` up to `end`, one straight after another. */
void runner_take_turn(runner *self, size_t first, size_t end);

void runner_stop(runner *self);

#endif
