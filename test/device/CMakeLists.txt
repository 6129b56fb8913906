ocfe_test(device SOURCES device.c LIBRARIES ocfe_device ocfe_support Threads::Threads)
