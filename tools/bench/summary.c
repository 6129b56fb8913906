/* The ratios that sum up a run. */
#include "report.h"
#include "util.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void figure(const char *measure, double value, const char *unit)
{
    if (!isfinite(value))
        return;
    printf("| %-62s", measure);
    report_cell(value, unit);
    printf(" |\n");
}

/* How many times as fast as the fastest peer ocfe was on a row; NaN if that is not known. */
static double lead_on_row(const race *self, size_t index)
{
    const lane *ocfe = race_lane(self, "ocfe");
    if (!ocfe || !ocfe->samples[index].built)
        return NAN;
    double fastest = NAN;
    for (size_t i = 0; i < self->lane_count; i++) {
        const sample *taken = &self->lanes[i]->samples[index];
        if (self->lanes[i]->side.peer && taken->built)
            fastest = fmin(fastest, taken->values[METRIC_WALL]);
    }
    return fastest / ocfe->samples[index].values[METRIC_WALL];
}

static void lead_figures(const race *corpus)
{
    double worst = NAN;
    const char *worst_path = "";
    for (const race *self = corpus; self < corpus + CORPUS_SETS; self++) {
        if (!self->lane_count)
            continue;
        double logarithms = 0, count = 0;
        for (size_t i = 0; i < rows_count(&self->set); i++) {
            const double lead = lead_on_row(self, i);
            if (isnan(lead))
                continue;
            logarithms += log(lead);
            count++;
            if (isnan(worst) || lead < worst) {
                worst = lead;
                worst_path = rows_at(&self->set, i)->path;
            }
        }
        char *measure = text_of("Speed against each row's fastest peer, %s", self->set.name);
        figure(measure, exp(logarithms / count), "x");
        free(measure);
    }
    char *measure = text_of("The same, the worst row (%s)", basename(worst_path));
    figure(measure, worst, "x");
    free(measure);
}

static double speed(const race *self, const char *name, const char *peer)
{
    return race_ratio(self, race_lane(self, peer), race_lane(self, name), METRIC_WALL);
}

static void memory_figure(const race *self)
{
    const lane *ocfe = race_lane(self, "ocfe");
    double leanest = NAN;
    for (size_t i = 0; i < self->lane_count; i++)
        if (self->lanes[i]->side.peer && race_built(self, self->lanes[i]))
            leanest = fmin(leanest, self->lanes[i]->peak_bytes);
    if (ocfe)
        figure("Peak memory on hashcat, against the leanest peer", ocfe->peak_bytes / leanest, "x");
}

static void corpus_figures(const race *self)
{
    const lane *ocfe = race_lane(self, "ocfe"), *direct = race_lane(self, "direct");
    char *measure = text_of("CPU time against direct, %s", self->set.name);
    figure(measure,
           race_total(self, ocfe, direct, METRIC_CPU) / race_total(self, direct, ocfe, METRIC_CPU),
           "x");
    free(measure);
    if (strcmp(self->set.name, "piglit") == 0)
        figure("Speed against opencl-clang 2026, piglit", speed(self, "ocfe", "opencl-clang-2026"),
               "x");
    if (strcmp(self->set.name, "hashcat-data") == 0)
        memory_figure(self);
}

static void small_kernel_figures(const race *self)
{
    const lane *cached = race_lane(self, "ocfe-cached");
    figure("CLI speed against clang-15 + llvm-spirv-15, small kernel",
           speed(self, "cli", "clang-15"), "x");
    figure("CLI speed against clang-22, small kernel", speed(self, "cli", "clang-22"), "x");
    figure("CLI cache hit against clang-15 + llvm-spirv-15", speed(self, "cli-cached", "clang-15"),
           "x");
    figure("Library cache hit, small kernel",
           1e6 * race_geometric_mean(self, cached, cached, METRIC_WALL), " us");
}

static double mean_time(const race *self)
{
    const lane *ocfe = race_lane(self, "ocfe");
    return race_geometric_mean(self, ocfe, ocfe, METRIC_WALL);
}

void report_summary(const results *all)
{
    printf("\n### Summary\n\n| %-62s |  Measured |\n|---|--:|\n", "Measure");
    lead_figures(all->corpus);
    for (size_t i = 0; i < CORPUS_SETS; i++)
        if (all->corpus[i].lane_count)
            corpus_figures(&all->corpus[i]);
    small_kernel_figures(&all->small);

    const lane *ocfe = race_lane(&all->threaded, "ocfe");
    const lane *direct = race_lane(&all->threaded, "direct");
    if (ocfe && direct)
        figure("Throughput from two threads, against direct from two",
               direct->elapsed / ocfe->elapsed, "x");

    for (size_t i = 0; i < SCALING_SHAPES && all->scaling[i]->lane_count; i++) {
        const race *pair = all->scaling[i];
        char *measure = text_of("Time for ten times the %s", pair->set.name);
        figure(measure, mean_time(&pair[1]) / mean_time(&pair[0]), "x");
        free(measure);
    }
}
