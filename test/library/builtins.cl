// The extension built-ins that come from the library, each against a known value or a plain loop.
// A failed check leaves its line in status[0]; each work-item that finishes counts in status[1].
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif

#define CHECK(condition) do { if (!(condition)) status[0] = __LINE__; } while (0)
#define DONE atomic_inc(&status[1])
#define PARAMETERS volatile global uint *status, global uint *data

ulong field_of(ulong x, uint offset, uint count, bool extend)
{
    ulong field = 0;
    for (uint i = 0; i < 64; i++)
        if (i < count ? x >> (offset + i) & 1 : extend && count && x >> (offset + count - 1) & 1)
            field |= 1UL << i;
    return field;
}

#define CHECK_BIT_OPS(type, signed_type, unsigned_type)                                            \
    {                                                                                              \
        const uint bits = 8 * sizeof(type), offset = r % (bits + 1);                               \
        const uint count = r & 256 ? bits - offset : (r >> 9) % (bits - offset + 1);               \
        type inserted = x, reversed = 0;                                                           \
        for (uint i = 0; i < bits; i++) {                                                          \
            if (i - offset < count)                                                                \
                inserted = (inserted & ~(1UL << i)) | (y >> (i - offset) & 1) << i;                \
            reversed |= (x >> i & 1) << (bits - 1 - i);                                            \
        }                                                                                          \
        CHECK(bitfield_insert((type)x, (type)y, offset, count) == inserted);                       \
        CHECK(bitfield_extract_signed((type)x, offset, count) ==                                   \
              (signed_type)field_of(x, offset, count, true));                                      \
        CHECK(bitfield_extract_unsigned((type##3)(0, 0, x), offset, count).z ==                    \
              (unsigned_type)field_of(x, offset, count, false));                                   \
        CHECK(bit_reverse((type##2)(y, x)).y == reversed);                                         \
    }

kernel void bit_ops(PARAMETERS)
{
    const global uint *own = data + 5 * get_global_id(0);
    const ulong x = upsample(own[0], own[1]), y = upsample(own[2], own[3]);
    const uint r = own[4];
    CHECK_BIT_OPS(char, char, uchar)
    CHECK_BIT_OPS(ushort, short, ushort)
    CHECK_BIT_OPS(int, int, uint)
    CHECK_BIT_OPS(ulong, long, ulong)
    DONE;
}

long dot_of(uint a, uint b, bool a_signed, bool b_signed)
{
    long sum = 0;
    for (uint i = 0; i < 32; i += 8)
        sum += (long)field_of(a, i, 8, a_signed) * (long)field_of(b, i, 8, b_signed);
    return sum;
}

kernel void dot_products(PARAMETERS)
{
    const size_t id = get_global_id(0);
    const uint a = data[3 * id], b = data[3 * id + 1], near = data[3 * id + 2] % 20000;
    const int sum = id % 2 ? INT_MAX - near : INT_MIN + near;
    const long uu = dot_of(a, b, false, false), ss = dot_of(a, b, true, true);
    const long us = dot_of(a, b, false, true), su = dot_of(a, b, true, false);
    CHECK(dot(as_uchar4(a), as_uchar4(b)) == uu && dot(as_char4(a), as_char4(b)) == ss);
    CHECK(dot(as_uchar4(a), as_char4(b)) == us && dot(as_char4(a), as_uchar4(b)) == su);
    CHECK(dot_4x8packed_uu_uint(a, b) == uu && dot_4x8packed_ss_int(a, b) == ss);
    CHECK(dot_4x8packed_us_int(a, b) == us && dot_4x8packed_su_int(a, b) == su);
    CHECK(dot_acc_sat(as_uchar4(a), as_uchar4(b), ~near) == convert_uint_sat(uu + ~near));
    CHECK(dot_acc_sat(as_uchar4(a), as_char4(b), sum) == convert_int_sat(us + sum));
    CHECK(dot_acc_sat_4x8packed_ss_int(a, b, sum) == convert_int_sat(ss + sum));
    CHECK(dot_acc_sat_4x8packed_su_int(a, b, sum) == convert_int_sat(su + sum));
#ifdef cl_arm_integer_dot_product_int8
    CHECK(arm_dot(as_char4(a), as_char4(b)) == ss);
    CHECK(arm_dot_acc(as_uchar4(a), as_uchar4(b), ~near) == (uint)(uu + ~near));
    CHECK(arm_dot_acc((short2)(-300, 2), (short2)(400, -5), 7) == -120003);
    CHECK(arm_dot_acc_sat(as_char4(a), as_char4(b), sum) == convert_int_sat(ss + sum));
#endif
    DONE;
}

#if defined(cl_intel_subgroups) && defined(cl_khr_subgroup_rotate)
__attribute__((intel_reqd_sub_group_size(8))) kernel void sub_groups(PARAMETERS)
{
    const uint lane = get_sub_group_local_id();
    global uint *row = data + get_sub_group_id() * 64;
    const uint x = row[lane];
    CHECK(sub_group_rotate(x, 3) == row[(lane + 3) % 8]);
    CHECK(sub_group_clustered_rotate((uchar)x, 1, 4) == (uchar)row[lane / 4 * 4 + (lane + 1) % 4]);
    CHECK(intel_sub_group_shuffle((uint2)(0, x), 7 - lane).y == row[7 - lane]);
    CHECK(intel_sub_group_shuffle_xor((short)x, 5) == (short)row[lane ^ 5]);
    CHECK(intel_sub_group_shuffle_down(x, row[8 + lane], 3) == row[lane + 3]);
    CHECK(intel_sub_group_shuffle_up(x, row[8 + lane], 3) == row[8 + lane - 3]);
    CHECK(intel_sub_group_broadcast((char)x, 6) == (char)row[6]);
    ushort total = 0;
    uchar least_before = UCHAR_MAX;
    short most = SHRT_MIN;
    for (uint i = 0; i < 8; i++) {
        total += row[i];
        least_before = i < lane ? min(least_before, (uchar)row[i]) : least_before;
        most = i <= lane ? max(most, (short)row[i]) : most;
    }
    CHECK(intel_sub_group_reduce_add((ushort)x) == total);
    CHECK(intel_sub_group_scan_exclusive_min((uchar)x) == least_before);
    CHECK(intel_sub_group_scan_inclusive_max((short)x) == most);
    CHECK(intel_sub_group_block_read4(row).w == row[24 + lane]);
    CHECK(intel_sub_group_block_read_us2((global ushort *)row).y == ((global ushort *)row)[8 + lane]);
    intel_sub_group_block_write2(row + 32, (uint2)(x, ~x));
    barrier(CLK_GLOBAL_MEM_FENCE);
    CHECK(row[32 + lane] == x && row[40 + lane] == ~x);
#ifdef cl_intel_subgroup_local_block_io
    local uint shared[8][16];
    intel_sub_group_block_write2(shared[get_sub_group_id()], (uint2)(x, ~x));
    barrier(CLK_LOCAL_MEM_FENCE);
    CHECK(intel_sub_group_block_read(shared[get_sub_group_id()] + 8) == ~x);
#endif
#ifdef cl_intel_subgroup_buffer_prefetch
    intel_sub_group_block_prefetch_ui2(row);
#endif
    DONE;
}
#endif

#ifdef cl_khr_work_group_uniform_arithmetic
kernel void uniform_arithmetic(PARAMETERS)
{
    const size_t id = get_global_id(0);
    uint product = 1, before = 0, all = ~0U;
    float through = 1;
    int odd = 0;
    for (size_t i = 0; i < get_global_size(0); i++) {
        product *= data[i] | 1;
        before ^= i < id ? data[i] : 0;
        all &= i < id ? data[i] | data[i + 64] | data[i + 128] : ~0U;
        through *= i <= id && data[i] & 1 ? -2 : 1;
        odd ^= (data[i] & 6) != 0;
    }
    CHECK(work_group_reduce_mul(data[id] | 1) == product);
    CHECK(work_group_scan_inclusive_mul(data[id] & 1 ? -2.0f : 1.0f) == through);
    CHECK(work_group_scan_exclusive_xor(data[id]) == before);
    CHECK(work_group_scan_exclusive_and(data[id] | data[id + 64] | data[id + 128]) == all);
    CHECK(work_group_reduce_logical_xor((int)(data[id] & 6)) == odd);
    CHECK(work_group_scan_exclusive_logical_or(id == 5 ? 8 : 0) == (id > 5));
    DONE;
}
#endif

#ifdef cl_ext_float_atomics
kernel void float_atomics(PARAMETERS)
{
    const size_t id = get_global_id(0);
    local atomic_float least;
    volatile global atomic_float *floats = (volatile global atomic_float *)data;
    volatile global atomic_double *doubles = (volatile global atomic_double *)(data + 2);
    if (id == 0) {
        atomic_init(&least, 100.0f);
        for (int i = 0; i < 6; i++)
            data[i] = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    CHECK(atomic_fetch_add(floats, 1.5f) <= 94.5f);
    atomic_fetch_max_explicit(floats + 1, (float)id, memory_order_relaxed);
    atomic_fetch_min_explicit(&least, 3.0f - id, memory_order_acq_rel, memory_scope_work_group);
    atomic_fetch_sub(doubles, 0.25);
#ifdef __opencl_c_ext_fp16_global_atomic_add
    volatile global atomic_half *halves = (volatile global atomic_half *)(data + 4);
    atomic_fetch_add(halves + id % 2, (half)(1 + id % 2));
    if (id == 9) {
        atomic_store(halves + 3, 7.0h);
        CHECK(atomic_exchange(halves + 3, 8.0h) == 7.0h);
    }
#endif
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    CHECK(atomic_load(floats) == 96.0f && atomic_load(floats + 1) == 63.0f);
    CHECK(atomic_load(&least) == -60.0f && atomic_load(doubles) == -16.0);
#ifdef __opencl_c_ext_fp16_global_atomic_add
    CHECK(atomic_load(halves) == 32.0h && atomic_load(halves + 1) == 64.0h);
    CHECK(atomic_load(halves + 2) == 0.0h && atomic_load(halves + 3) == 8.0h);
#endif
    DONE;
}
#endif

#ifdef cl_khr_extended_async_copies
kernel void copies(PARAMETERS)
{
    const size_t id = get_global_id(0);
    local uint tile[64];
    // Two planes of three lines of four elements, packed; then the first six lines, spread out.
    event_t event = async_work_group_copy_3D3D(tile, 1, data, 2, 4, 4, 3, 2, 10, 50, 4, 12, 0);
    async_work_group_copy_fence(CLK_LOCAL_MEM_FENCE);
    event = async_work_group_copy_2D2D(data, 200, tile, 1, 4, 4, 6, 4, 5, event);
    wait_group_events(1, &event);
    intel_work_group_barrier_arrive(CLK_GLOBAL_MEM_FENCE);
    intel_work_group_barrier_wait(CLK_GLOBAL_MEM_FENCE);
    if (id < 24)
        CHECK(data[200 + id / 4 * 5 + id % 4] == data[2 + id / 12 * 50 + id / 4 % 3 * 10 + id % 4]);
    DONE;
}
#endif

#ifdef cl_amd_media_ops
kernel void known_values(PARAMETERS)
{
    CHECK(intel_convert_bfloat16_as_ushort(as_float(0x3F808000)) == 0x3F80);
    CHECK(intel_convert_bfloat162_as_ushort2(as_float2((uint2)(0, 0x3F818000))).y == 0x3F82);
    CHECK(isnan(intel_convert_as_bfloat16_float(intel_convert_bfloat16_as_ushort(as_float(0x7F800001)))));
    CHECK(intel_convert_as_bfloat163_float3((ushort3)(0, 0, 0xC020)).z == -2.5f);
    CHECK(amd_pack((float4)(1, 2, 3, 255)) == 0xFF030201 && amd_unpack2(0x11223344U) == 0x22);
    CHECK(amd_bitalign(0x11223344U, 0x55667788U, 36U) == 0x45566778);
    CHECK(amd_bitalign(1U, 2U, 0U) == 2);
    CHECK(amd_bytealign((uint2)0x11223344, (uint2)0x55667788, (uint2)7).y == 0x22334455);
    CHECK(amd_lerp(0xFF000203U, 0xFF000304U, 0x01000001U) == 0xFF000204);
    CHECK(amd_sad(0x01020304U, 0x04030200U, 100U) == 109 && amd_msad(0x01020304U, 0x04030200U, 0U) == 5);
    CHECK(amd_sadhi(5U, 3U, 1U) == 0x20001 && amd_sad4((uint4)(1, 2, 3, 4), (uint4)2, 10U) == 14);
    CHECK(amd_sadw(0x00010005U, 0x01010001U, 1U) == 261 && amd_sadd(3U, 10U, 1U) == 8);
    CHECK(amd_qsad(0x0706050403020100UL, 0x03020100U, 0x0001000000000005UL) == 0x000D000800040005);
    CHECK(amd_bfm(4U, 8U) == 0xF00 && amd_bfe(0xF00, 8U, 4U) == -1 && amd_bfe(0xF0000000U, 28U, 9U) == 15);
    CHECK(amd_bfe(0xF00U, 8U, 32U) == 0 && amd_median3(3.0f, -1.0f, 2.0f) == 2);
    CHECK(amd_min3(3, -1, 2) == -1 && amd_max3((uint4)3, (uint4)~0U, (uint4)2).w == ~0U);
    DONE;
}
#endif

#ifdef cl_khr_kernel_clock
kernel void clocks(PARAMETERS)
{
    const ulong start = clock_read_device();
    const uint2 in_group = clock_read_hilo_work_group();
    const ulong in_sub_group = clock_read_sub_group();
    CHECK(start != 0 && as_ulong(in_group) != 0 && in_sub_group != 0);
    CHECK(clock_read_device() >= start);
    DONE;
}
#endif
