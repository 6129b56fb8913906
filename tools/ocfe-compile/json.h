/* What the JSON outputs share. */
#ifndef OCFE_COMPILE_JSON_H
#define OCFE_COMPILE_JSON_H

#include <ocfe/ocfe.h>

#include <jansson.h>

/* A JSON string, in which bytes that are not UTF-8 become U+FFFD; null for NULL. */
json_t *json_of_text(const char *text);

/* An object with "file", "line" and "column", which are null if there is no position. */
json_t *json_of_position(const ocfe_position *position);

#endif
