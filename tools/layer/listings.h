/* Lets a debugger list source that the application gave from memory. */
#ifndef OCFE_LAYER_LISTINGS_H
#define OCFE_LAYER_LISTINGS_H

#include <ocfe/ocfe.h>

enum {
    LISTING_NAME_BYTES = 40
};

/* Where a debugger is to find the texts of one build. */
typedef struct listing {
    int top; /* the folder of all listings; -1 if the build gets none */
    char name[LISTING_NAME_BYTES];
} listing;

/* If `options` asks for debug information, replaces it with options that also say where. */
listing listing_begin(const ocfe_request *request, char **options);
/* Writes the texts of a build that succeeded. */
void listing_end(const listing *self, const ocfe_request *request, bool is_built);

#endif
