// items: 4
// out: 547 547 547 547
// why: rusticl may leave a loop with two entries too early, and PoCL may crash on it
kernel void k(global int *out, global const int *in)
{
    const int id = get_local_id(0);
    ulong a = in[3];
    int fuel = in[9];
    uint trace = 0;
    switch (in[1] & 3) {
    case 2:
    case 3:
        switch (in[id] & 3) {
        default:
            a = 4;
            trace = trace * 31 + 13;
        case 3:
        again:
            a++;
            trace = trace * 31 + 15;
            break;
        case 0:
            a = 77;
        case 1:;
        }
        trace = trace * 31 + 20;
    case 0:
        while (fuel-- > 0)
            trace = trace * 31 + 23;
        trace = trace * 31 + 25;
    case 1:
        break;
    }
    while (fuel-- > 0) {
        if (a && fuel-- > 0)
            goto again;
        trace = trace * 31 + 31;
    }
    out[id] = trace % 1000 + a;
}
