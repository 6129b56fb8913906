/* Turns a caller's request into a job, or refuses it before any engine is troubled. */
#ifndef OCFE_API_REQUEST_H
#define OCFE_API_REQUEST_H

#include "protocol/job.h"

/* `work` has its call and its size limit set. Call options_free on its options either way. */
ocfe_status request_to_job(const ocfe_request *given, job *work, buffer *error);

#endif
