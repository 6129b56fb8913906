/* The tables of single races. */
#include "report.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

void report_cell(double value, const char *unit)
{
    if (!isfinite(value))
        printf(" | %9s", "-");
    else
        printf(" | %*.*f%s", 9 - (int)strlen(unit),
               value >= 100   ? 0
               : value >= 10  ? 1
               : value >= 0.1 ? 2
                              : 3,
               value, unit);
}

void report_machine(void)
{
    char model[128] = "an unknown processor";
    FILE *info = fopen("/proc/cpuinfo", "re");
    if (info) {
        for (char line[256]; fgets(line, sizeof line, info);)
            if (sscanf(line, "model name : %127[^\n]", model) == 1)
                break;
        fclose(info);
    }
    printf("Measured on %ld cores of %s.\n", sysconf(_SC_NPROCESSORS_ONLN), model);
}

void report_race(const race *self)
{
    if (!self->lane_count)
        return;
    const lane *base = self->lanes[0];
    printf("\n### %s, %zu rows\n\n", self->set.name, rows_count(&self->set));
    puts("| Side              | Built |        ms |  Peak MiB |      Wall |       CPU |    Memory |"
         "    Output |\n|---|--:|--:|--:|--:|--:|--:|--:|");
    for (size_t i = 0; i < self->lane_count; i++) {
        const lane *own = self->lanes[i];
        printf("| %-17s | %5zu", own->side.name, race_built(self, own));
        report_cell(1e3 * race_geometric_mean(self, own, own, METRIC_WALL), "");
        report_cell(own->peak_bytes / (1 << 20), "");
        report_cell(race_ratio(self, own, base, METRIC_WALL), "x");
        /* A cached side's CPU time includes the build that filled the cache. */
        const double cpu =
            race_total(self, own, base, METRIC_CPU) / race_total(self, base, own, METRIC_CPU);
        report_cell(own->side.cached ? (double)NAN : cpu, "x");
        report_cell(own->peak_bytes / base->peak_bytes, "x");
        report_cell(race_ratio(self, own, base, METRIC_OUTPUT_BYTES), "x");
        puts(" |");
    }
}

void report_rows(const race *self)
{
    printf("\n| %-48s", "Row, in ms");
    for (size_t i = 0; i < self->lane_count; i++)
        printf(" | %9s", self->lanes[i]->side.name);
    printf(" |\n|---|");
    for (size_t i = 0; i < self->lane_count; i++)
        printf("--:|");
    for (size_t index = 0; index < rows_count(&self->set); index++) {
        printf("\n| %-48s", basename(rows_at(&self->set, index)->path));
        for (size_t i = 0; i < self->lane_count; i++) {
            const sample *taken = &self->lanes[i]->samples[index];
            report_cell(taken->built ? 1e3 * taken->values[METRIC_WALL] : (double)NAN, "");
        }
        printf(" |");
    }
    putchar('\n');
}

void report_features(const race *races, size_t count)
{
    printf("| %-13s", "Feature, ms");
    for (size_t i = 0; i < count; i++)
        printf(" | %9s", races[i].set.name);
    printf(" |\n|---|");
    for (size_t i = 0; i < count; i++)
        printf("--:|");
    const feature *current;
    for (size_t index = 0; (current = feature_at(index)); index++) {
        if (!race_lane(races, current->name))
            continue;
        printf("\n| %-13s", current->name);
        for (size_t i = 0; i < count; i++) {
            const lane *own = race_lane(&races[i], current->name);
            report_cell(1e3 * race_geometric_mean(&races[i], own, own, METRIC_WALL), "");
        }
        printf(" |");
    }
    putchar('\n');
}
