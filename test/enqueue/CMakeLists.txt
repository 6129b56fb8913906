foreach(topic pipes blocks)
    ocfe_test(enqueue_${topic} SOURCES ${topic}.c program.c LIBRARIES test_support ocfe LABELS slow)
endforeach()
