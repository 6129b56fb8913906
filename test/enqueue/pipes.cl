/* Each writer sends in[i] as packet i, and each reader puts what it gets in `out`. */
#define ITEM ((int)get_global_id(0))

kernel void write_each(write_only pipe int to, global int *in) {
  in[ITEM] = write_pipe(to, &in[ITEM]);
}

kernel void read_each(read_only pipe int from, global int *out) {
  int packet;
  out[ITEM] = read_pipe(from, &packet) == 0 ? packet : -1;
}

/* One work-item, backwards within its reservation of eight. */
kernel void write_reserved(write_only pipe int to, global int *in) {
  reserve_id_t place = reserve_write_pipe(to, 8);
  if (!is_valid_reserve_id(place)) {
    in[0] = -1;
    return;
  }
  for (int i = 7; i >= 0; i--)
    write_pipe(to, place, i, in + i);
  commit_write_pipe(to, place);
}

kernel void read_reserved(read_only pipe int from, global int *out) {
  reserve_id_t place = reserve_read_pipe(from, 8);
  if (!is_valid_reserve_id(place)) {
    out[0] = -1;
    return;
  }
  for (int i = 7; i >= 0; i--)
    read_pipe(from, place, i, out + i);
  commit_read_pipe(from, place);
}

/* Intel's runtime has no such functions for sub-groups, from source either. */
kernel void write_by_work_group(write_only pipe int to, global int *in) {
  reserve_id_t place = work_group_reserve_write_pipe(to, get_local_size(0));
  if (is_valid_reserve_id(place)) {
    write_pipe(to, place, get_local_id(0), &in[ITEM]);
    work_group_commit_write_pipe(to, place);
  }
}

kernel void read_by_work_group(read_only pipe int from, global int *out) {
  local int packets[64];
  reserve_id_t place = work_group_reserve_read_pipe(from, get_local_size(0));
  if (is_valid_reserve_id(place)) {
    read_pipe(from, place, get_local_id(0), &packets[get_local_id(0)]);
    work_group_commit_read_pipe(from, place);
    out[ITEM] = packets[get_local_id(0)];
  }
}

/* Intel's runtime 2026.2 cannot link a valid module that asks one question of both a read_only and
 * a write_only pipe, so each language version takes one end. */
#if __OPENCL_C_VERSION__ == CL_VERSION_2_0
#define END read_only
#else
#define END write_only
#endif

kernel void count(END pipe int counted, global int *out) {
  out[0] = get_pipe_num_packets(counted);
  out[1] = get_pipe_max_packets(counted);
}

typedef struct {
  char tag;
  double2 point;
  short tail[3];
} message;

static void send(write_only pipe message to, int n) {
  write_pipe(to, &(message){n, (double2)(n / 2.0, -n), {[2] = n * 3}});
}

kernel void write_messages(write_only pipe message to, global int *in) {
  for (int i = 0; i < 2; i++)
    send(to, in[i]);
}

kernel void read_messages(read_only pipe message from, global int *out) {
  for (message got; read_pipe(from, &got) == 0; out += 4)
    vstore4((int4)(got.tag, convert_int2(got.point * 2), got.tail[2]), 0, out);
}
