/* cl_khr_extended_async_copies, as one ordinary copy for each line. */
#if IS(ARG1, local)
#define TO(pointer) ((local uchar *)(pointer))
#define FROM(pointer) ((const global uchar *)(pointer))
#else
#define TO(pointer) ((global uchar *)(pointer))
#define FROM(pointer) ((const local uchar *)(pointer))
#endif

#if NAMED(2D2D)
#define planes 1
#define from_area 0
#define to_area 0
event_t FUNCTION(ARG1 to, size_t to_offset, ARG3 from, size_t from_offset, size_t element_bytes,
                 size_t width, size_t lines, size_t from_line, size_t to_line, event_t event)
#else
event_t FUNCTION(ARG1 to, size_t to_offset, ARG3 from, size_t from_offset, size_t element_bytes,
                 size_t width, size_t lines, size_t planes, size_t from_line, size_t from_area,
                 size_t to_line, size_t to_area, event_t event)
#endif
{
    /* An empty copy makes the event, so there is one even without any line. */
    event = async_work_group_copy(TO(to), FROM(from), 0, event);
    for (size_t plane = 0; plane < planes; plane++) {
        for (size_t line = 0; line < lines; line++) {
            const size_t to_index = to_offset + plane * to_area + line * to_line;
            const size_t from_index = from_offset + plane * from_area + line * from_line;
            async_work_group_copy(TO(to) + to_index * element_bytes,
                                  FROM(from) + from_index * element_bytes, width * element_bytes,
                                  event);
        }
    }
    return event;
}
