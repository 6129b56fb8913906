/* Gives each side a turn at a few rows, round and round, so that changes in the machine's speed
 * fall on all sides alike. */
#include "race.h"

#include "runner.h"
#include "util.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* Threads need long turns, or waiting for the last row would decide the result. */
enum {
    ROWS_A_TURN = 16,
    ROWS_A_PAIRED_TURN = 4,
    ROWS_A_THREADED_TURN = 128
};

void race_enter(race *self, const side *entrant)
{
    if (self->lane_count == COUNT_OF(self->lanes))
        die("too many sides");
    lane *added = allocate_shared(sizeof(lane) + rows_count(&self->set) * sizeof(sample));
    added->side = *entrant;
    self->lanes[self->lane_count++] = added;
}

/* Drops the lanes that cannot start. */
static void start(race *self, unsigned threads, runner **runners)
{
    size_t started = 0;
    for (size_t i = 0; i < self->lane_count; i++) {
        runners[started] = runner_start(self->lanes[i], &self->set, threads);
        if (runners[started])
            self->lanes[started++] = self->lanes[i];
        else
            fprintf(stderr, "ocfe-bench: %s is missing or cannot build a small kernel\n",
                    self->lanes[i]->side.name);
    }
    self->lane_count = started;
}

static void take_turns(runner *const *runners, size_t runner_count, size_t rows, size_t turn)
{
    for (size_t first = 0; first < rows; first += turn)
        for (size_t i = 0; i < runner_count; i++)
            runner_take_turn(runners[i], first, first + turn < rows ? first + turn : rows);
    for (size_t i = 0; i < runner_count; i++)
        runner_stop(runners[i]);
}

void race_run(race *self, unsigned threads)
{
    runner *runners[COUNT_OF(self->lanes)];
    start(self, threads, runners);
    take_turns(runners, self->lane_count, rows_count(&self->set),
               threads > 1 ? ROWS_A_THREADED_TURN : ROWS_A_TURN);
}

void race_run_pair(race *first, race *second)
{
    runner *runners[2 * COUNT_OF(first->lanes)];
    start(first, 1, runners);
    start(second, 1, runners + first->lane_count);
    take_turns(runners, first->lane_count + second->lane_count, rows_count(&first->set),
               ROWS_A_PAIRED_TURN);
}

const lane *race_lane(const race *self, const char *name)
{
    for (size_t i = 0; i < self->lane_count; i++)
        if (strcmp(self->lanes[i]->side.name, name) == 0)
            return self->lanes[i];
    return NULL;
}

size_t race_built(const race *self, const lane *of)
{
    size_t built = 0;
    for (size_t i = 0; i < rows_count(&self->set); i++)
        built += of->samples[i].built;
    return built;
}

/* Sums `term` of the values on the rows that both built. Returns how many rows those are. */
static double add_up(const race *self, const lane *of, const lane *other, metric which,
                     double (*term)(double), double *sum)
{
    double count = 0;
    *sum = 0;
    for (size_t i = 0; of && other && i < rows_count(&self->set); i++) {
        if (of->samples[i].built && other->samples[i].built) {
            *sum += term(of->samples[i].values[which]);
            count++;
        }
    }
    return count > 0 ? count : (double)NAN;
}

double race_geometric_mean(const race *self, const lane *of, const lane *other, metric which)
{
    double sum;
    const double count = add_up(self, of, other, which, log, &sum);
    return exp(sum / count);
}

double race_total(const race *self, const lane *of, const lane *other, metric which)
{
    double sum;
    return isnan(add_up(self, of, other, which, fabs, &sum)) ? (double)NAN : sum;
}

double race_ratio(const race *self, const lane *of, const lane *base, metric which)
{
    return race_geometric_mean(self, of, base, which) / race_geometric_mean(self, base, of, which);
}
