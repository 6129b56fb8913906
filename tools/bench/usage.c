/* Adds up the CPU time and memory of this process, its live children and those that ended. */
#include "usage.h"

#include "util.h"

#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

typedef double measure_fn(pid_t process);

static double sum_over_children(measure_fn *measure)
{
    glob_t lists;
    if (glob("/proc/self/task/*/children", GLOB_NOSORT, NULL, &lists) != 0)
        die("this kernel does not list a process's children under /proc");
    double sum = 0;
    for (size_t i = 0; i < lists.gl_pathc; i++) {
        FILE *list = fopen(lists.gl_pathv[i], "re");
        if (!list)
            continue;
        for (char child[16]; fscanf(list, "%15s", child) == 1;)
            sum += measure((pid_t)strtol(child, NULL, 10));
        fclose(list);
    }
    globfree(&lists);
    return sum;
}

static double cpu_seconds(pid_t process)
{
    clockid_t clock;
    return clock_getcpuclockid(process, &clock) == 0 ? seconds_on(clock) : 0;
}

static double peak_bytes(pid_t process)
{
    static const char key[] = "VmHWM:";
    char *path = text_of("/proc/%d/status", process);
    FILE *status = fopen(path, "re");
    free(path);
    if (!status)
        return 0;
    double kibibytes = 0;
    for (char line[256]; fgets(line, sizeof line, status);)
        if (strncmp(line, key, strlen(key)) == 0)
            kibibytes = strtod(line + strlen(key), NULL);
    fclose(status);
    return kibibytes * 1024;
}

static struct rusage ended_children(void)
{
    struct rusage used;
    getrusage(RUSAGE_CHILDREN, &used);
    return used;
}

double usage_cpu_seconds(void)
{
    const struct rusage ended = ended_children();
    return cpu_seconds(getpid()) + sum_over_children(cpu_seconds) +
           (double)(ended.ru_utime.tv_sec + ended.ru_stime.tv_sec) +
           (double)(ended.ru_utime.tv_usec + ended.ru_stime.tv_usec) * 1e-6;
}

double usage_peak_bytes(void)
{
    const double largest_ended = (double)ended_children().ru_maxrss * 1024;
    return peak_bytes(getpid()) + fmax(sum_over_children(peak_bytes), largest_ended);
}

void usage_settle(void)
{
    /* A running process's clock advances only on the scheduler's tick, every 10 ms at worst. */
    const useconds_t longer_than_a_tick = 12000;
    double before = 0;
    double now = sum_over_children(cpu_seconds);
    while (now > before) {
        usleep(longer_than_a_tick);
        before = now;
        now = sum_over_children(cpu_seconds);
    }
}
