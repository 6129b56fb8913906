// options: -w
// items: 1
// out: 12 5 8 30 6 9 2
typedef struct { char tag; int items[]; } padded;
typedef struct { int first; float4 none[0]; int second; } hollow;
typedef struct node { global struct node *next; int count; short values[]; } node;
constant struct { int n; int items[]; } given = {3, {10, 20, 30}};
constant hollow hollows[] = {{1, {}, 2}, {3, {}, 9}};
int second_of(hollow h) { return h.second; }
kernel void k(global int *out, global const int *in) {
  out[0] = (global char *)((global padded *)out + in[3]) - (global char *)out;
  out[1] = ((global const padded *)in)[in[2]].items[in[2]];
  out[2] = ((global const hollow *)in)[in[1]].first;
  out[3] = given.items[in[2]];
  hollow own[2] = {{in[4], {}, in[5]}, {0, {}, in[6]}};
  out[4] = second_of(own[in[1]]);
  out[5] = hollows[in[1]].second;
  ((global node *)out)->values[6] = in[2];
}
