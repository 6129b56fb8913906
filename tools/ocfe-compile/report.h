/* Messages on standard error, and the exit status, which is that of the worst of them. Only the
 * main thread reports. */
#ifndef OCFE_COMPILE_REPORT_H
#define OCFE_COMPILE_REPORT_H

#include <ocfe/ocfe.h>

typedef enum exit_status {
    EXIT_OK = 0,
    EXIT_SOURCE = 1,
    EXIT_USAGE = 2,
    EXIT_FAULT = 3
} exit_status;

void report_begin(bool as_json, bool in_colour);

/* Returns false, for the caller to pass on. */
__attribute__((format(printf, 2, 3))) bool report_error(exit_status status, const char *format,
                                                        ...);

void report_warning(const char *message);

/* Shows its diagnostics, and returns whether it succeeded. */
bool report_result(const ocfe_result *result);

/* The same without the diagnostics. */
bool report_status(const ocfe_result *result);

/* Shows one diagnostic of the result, and names the devices that it holds for. */
void report_for_devices(const ocfe_result *result, size_t index, const char *const *devices,
                        size_t count);

exit_status report_end(void);

#endif
