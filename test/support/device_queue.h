/* What a kernel's get_default_queue() gives. Only Intel's runtime has queues on the device. */
#ifndef OCFE_TEST_DEVICE_QUEUE_H
#define OCFE_TEST_DEVICE_QUEUE_H

/* Makes the queue, which lasts as long as the program, or ends the program. */
void device_queue_require(void);

#endif
