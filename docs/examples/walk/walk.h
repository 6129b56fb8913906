/* What the host and the kernel share. */
#define FENCE_RADIUS 5.0f

typedef struct move {
    float degrees; /* to turn left by, before the step */
    float length;
} move;

typedef struct escapes {
    unsigned int count; /* of the steps that end outside the fence */
    unsigned int first;
} escapes;
