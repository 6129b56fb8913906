/* Each kernel runs as one work-item, with `out` zeroed and `seven` being 7. */
#define PARENT(name) kernel void name(global int *out, int seven)
#define ENQUEUE(...) enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, __VA_ARGS__)

typedef struct {
  char tag;
  long wide;
  short tail[3];
} record;

PARENT(captures) {
  char narrow = -seven;
  double real = seven / 2.0;
  int3 vector = (int3)(1, 2, seven);
  record whole = {1, (long)seven << 32, {4, 5, seven}};
  bool flag = seven;
  global int *rest = out + 1;
  out[0] = ENQUEUE(ndrange_1D(1), ^{
    rest[0] = narrow;
    rest[1] = real * 4;
    rest[2] = vector.z;
    rest[3] = whole.wide >> 31;
    rest[4] = whole.tail[2];
    rest[5] = flag;
  });
  narrow = 0; /* too late for the block */
}

PARENT(captures_in_loop) {
  for (int i = 0; i < 4; i++)
    ENQUEUE(ndrange_1D(1), ^{ out[i] = i * seven; });
}

global int counter;
void (^const count)(void) = ^{ atomic_add(&counter, 2); };

PARENT(named_blocks) {
  void (^const report)(void) = ^{ out[0] = counter; };
  clk_event_t counted;
  counter = seven;
  ENQUEUE(ndrange_1D(5), 0, NULL, &counted, count);
  ENQUEUE(ndrange_1D(1), 1, &counted, NULL, report);
  release_event(counted);
}

static void descend(global int *out, int n) {
  out[0] = n;
  ENQUEUE(ndrange_1D(1), ^{
    out[1] = out[0] + n;
    ENQUEUE(ndrange_1D(2), ^{ out[2 + get_global_id(0)] = out[1] + n; });
  });
}

PARENT(grandchildren) { descend(out, seven); }

PARENT(local_memory) {
  ENQUEUE(ndrange_1D(4, 4), ^(local void *first, local void *second) {
    local int *words = first;
    local long *longs = second;
    const size_t item = get_local_id(0);
    words[item] = item;
    longs[item] = item * seven;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[item] = words[3 - item] * 100 + longs[(item + 1) % 4];
  }, 4 * (uint)sizeof(int), (uint)(seven + 25));
}

PARENT(local_memory_and_events) {
  clk_event_t done;
  ENQUEUE(ndrange_1D(1), 0, NULL, &done, ^(local void *scratch) {
    *(local int *)scratch = seven;
    out[0] = *(local int *)scratch;
  }, sizeof(int));
  ENQUEUE(ndrange_1D(1), 1, &done, NULL, ^(local void *scratch) { out[1] = out[0] + 1; }, (uchar)8);
  release_event(done);
}

/* The first block waits for the gate, which the last one to be enqueued opens. */
PARENT(events) {
  const queue_t queue = get_default_queue();
  clk_event_t gate = create_user_event();
  clk_event_t steps[2], marker;
  out[1] = is_valid_event(gate);
  out[2] = is_valid_event(CLK_NULL_EVENT);
  retain_event(gate);
  ENQUEUE(ndrange_1D(1), 1, &gate, &steps[0], ^{ out[0] = out[0] * 10 + 2; });
  ENQUEUE(ndrange_1D(1), 1, &steps[0], &steps[1], ^{ out[0] = out[0] * 10 + 3; });
  out[3] = enqueue_marker(queue, 2, steps, &marker);
  ENQUEUE(ndrange_1D(1), 1, &marker, NULL, ^{ out[0] = out[0] * 10 + 4; });
  ENQUEUE(ndrange_1D(1), ^{
    out[0] = out[0] * 10 + 1;
    set_user_event_status(gate, CL_COMPLETE);
    release_event(gate);
  });
  release_event(gate);
  release_event(steps[0]);
  release_event(steps[1]);
  release_event(marker);
}

/* One digit a dimension. */
#define DIGITS(query) (query(0) * 100 + query(1) * 10 + query(2))

static void describe(ndrange_t range, global int *out, bool has_local_size) {
  ENQUEUE(range, ^{
    atomic_inc(out);
    if (get_global_linear_id() == 0) {
      out[1] = get_work_dim() * 1000 + DIGITS(get_global_size);
      out[2] = DIGITS(get_global_offset) * 1000 + (has_local_size ? DIGITS(get_local_size) : 0);
    }
  });
}

PARENT(one_dimension) {
  describe(ndrange_1D(seven), out, false);
  describe(ndrange_1D(6, 3), out + 3, true);
  describe(ndrange_1D(seven, 6, 2), out + 6, true);
}

PARENT(two_dimensions) {
  const size_t offset[] = {seven, 5}, all[] = {4, 6}, group[] = {2, 3};
  describe(ndrange_2D(all), out, false);
  describe(ndrange_2D(all, group), out + 3, true);
  describe(ndrange_2D(offset, all, group), out + 6, true);
}

PARENT(three_dimensions) {
  const size_t offset[] = {seven, 5, 1}, all[] = {4, 6, 8}, group[] = {2, 3, 4};
  describe(ndrange_3D(all), out, false);
  describe(ndrange_3D(all, group), out + 3, true);
  describe(ndrange_3D(offset, all, group), out + 6, true);
}

/* A work-group of the size that a query gives can be launched. */
PARENT(size_queries) {
  void (^const plain)(void) = ^{ atomic_inc(out); };
  void (^const with_local)(local void *) = ^(local void *scratch) { atomic_inc(out + 1); };
  const uint most = get_kernel_work_group_size(plain);
  const uint most_with_local = get_kernel_work_group_size(with_local);
  const uint multiple = get_kernel_preferred_work_group_size_multiple(plain);
  out[0] = seven - most;
  out[1] = seven - most_with_local;
  out[2] = most > 1 && most_with_local > 1 && multiple > 0 && multiple <= most;
  ENQUEUE(ndrange_1D(most, most), plain);
  ENQUEUE(ndrange_1D(most_with_local, most_with_local), with_local, 4u);
}

PARENT(other_flags) {
  enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1), ^{ out[0] = seven; });
  enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_WORK_GROUP, ndrange_1D(1),
                 ^{ out[2] = out[1] + 1; });
  out[1] = seven;
}
