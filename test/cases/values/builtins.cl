// options: -cl-std=CL1.2
// why: the built-ins that are lowered before the translator keep their signs, widths and defaults
#include "check.h"

float4 tap(read_only image2d_t image, sampler_t sampler, int x) { return read_imagef(image, sampler, (int2)(x, 0)); }
constant sampler_t blend = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

TEST {
  CHECK(get_global_size(zero) * 100 + get_local_size(zero) * 10 + get_num_groups(zero), 842);
  CHECK(get_global_id(zero) - get_global_offset(zero), get_group_id(0) * 4 + get_local_id(0));
  CHECK(get_global_size(5) + get_local_size(HIDE(uint, 3)) + get_num_groups(HIDE(uint, -1)), 3);
  CHECK(get_global_id(3) + get_local_id(HIDE(uint, 7)) + get_global_offset(HIDE(uint, 3)), 0);
  CHECK(get_global_size(HIDE(uint, 2)) * 10 + get_work_dim(), 11);

  CHECK(max(HIDE(int, -1), 2), 2);
  CHECK(max(HIDE(uint, -1), 2u), UINT_MAX);
  CHECK(min(HIDE(char4, -3), (char)2).w, -3);
  CHECK(min(HIDE(uchar4, 253), (uchar)2).w, 2);
  CHECK(clamp(HIDE(float3, (float3)(-1, 5, 9)), 0.f, 6.f).z, 6);
  CHECK(clamp(HIDE(ulong, -1), 1UL, 7UL), 7);
  CHECK(abs(HIDE(short, -9)) + abs(HIDE(ushort, -9)), 65536);
  CHECK(abs_diff(HIDE(int, -2), 3), 5);
  CHECK(add_sat(HIDE(char, 100), (char)100) + sub_sat(HIDE(uchar, 1), (uchar)100), 127);
  CHECK(mul_hi(HIDE(int, -2), 3) * 10 + (int)mul_hi(HIDE(uint, -2), 3u), -8);
  CHECK(upsample(HIDE(char, -1), (uchar)2), -254);
  CHECK(mad24(HIDE(int, -2), 3, 1), -5);
  CHECK(ldexp(HIDE(float4, 3), 2).w, 12);
  CHECK(mix(HIDE(float2, 2), (float2)6, 0.25f).y, 3);
  CHECK(step(2.f, HIDE(float2, (float2)(1, 3))).y * 10 + smoothstep(0.f, 1.f, HIDE(float2, 2)).x, 11);
  CHECK(dot(HIDE(float, 3), 4.f) + dot(HIDE(float3, 1), (float3)(1, 2, 3)), 18);
  CHECK(round(length(HIDE(float2, (float2)(3, 4)))), 5);
  CHECK(select(1, 2, HIDE(int, 1)) * 10 + select((int2)1, (int2)2, HIDE(int2, 1)).x, 21);
  CHECK(shuffle(HIDE(int4, (int4)(5, 6, 7, 8)), (uint2)(3, 1)).x, 8);

  CHECK(isless(HIDE(float, 1), 2.f) * 10 + isless(HIDE(float2, 1), (float2)2).y, 9);
  CHECK(isnotequal(HIDE(float, NAN), 1.f) * 10 + islessgreater(HIDE(float, NAN), 1.f), 10);
  CHECK(isnan(HIDE(double2, NAN)).x * 10 + signbit(HIDE(double, -1)), -9);
  CHECK(any(HIDE(int2, (int2)(1, -1))) * 10 + all(HIDE(int2, (int2)(1, -1))), 10);

  CHECK(convert_int(HIDE(uchar, 200)) + convert_int(HIDE(char, -3)), 197);
  CHECK(convert_ulong(HIDE(int, -1)), -1);
  CHECK(convert_float2(HIDE(uint2, 1u << 31)).y, 1L << 31);
  CHECK(convert_uint(HIDE(float, 3e9f)), 3000000000L);
  CHECK(convert_int(HIDE(float, -2.7f)) * 10 + convert_int_rtn(HIDE(float, -2.2f)), -23);
  CHECK(convert_uchar_sat(HIDE(int, 300)) + convert_uchar_rte(HIDE(int, 300)), 299);

  global int *mine = shared + ITEM * 8;
  vstore3(HIDE(int3, (int3)(4, 5, 6)), 1, mine);
  CHECK(vload2(2, mine).x * 10 + mine[6], 50);
  vstore_half_rtp(HIDE(float, 2049), 0, (global half *)mine);
  vstore_half_rtn(HIDE(float, -2049), 1, (global half *)mine);
  vstore_half2_rtz(HIDE(float2, 2051), 1, (global half *)mine);
  vstorea_half3(HIDE(float3, 2051), 1, (global half *)mine);
  CHECK(vload_half(0, (global half *)mine) * 2 + vload_half2(0, (global half *)mine).y, 2050);
  CHECK(vload_half3(1, (global half *)mine).x, 2050);
  CHECK(vloada_half3(1, (global half *)mine).x, 2052);
  uchar3 bytes = HIDE(uchar3, (uchar3)(1, 2, 3)).zyx;
  bytes.hi = bytes.lo;
  CHECK(as_int(bytes) & 0xffffff, 0x030203);

  CHECK(tap(first, nearest, 1).y, 5);
  CHECK((zero ? tap(first, nearest, 1) : tap(second, nearest, 1)).y, 105);
  CHECK(read_imagef(first, blend, (float2)(1, 0.5f)).x, 2);
  CHECK(read_imagef(first, (int2)(HIDE(int, 1), 0)).w * 10 + get_image_width(first), 72);
  write_imagef(canvas, (int2)(ITEM, 0), (float4)ITEM);
}
