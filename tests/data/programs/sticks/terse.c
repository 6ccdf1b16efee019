#include <stdio.h>

int main(void) {
    int n, t, w = 0, l = 0;
    while (printf("sticks? "), scanf("%d", &n), n > 0) {
        for (;;) {
            for (int i = 0; i < n; i++) putchar('|');
            do {
                printf("\ntake? ");
                scanf("%d", &t);
            } while (t < 1 || t > 3 || t > n);
            if (!(n -= t)) { puts("computer wins"); l++; break; }
            t = n == 1 ? 1 : n < 6 ? (n + 1) % 3 + 1 : n % 3 + 1;
            printf("cpu: %d\n", t);
            if (!(n -= t)) { puts("player wins"); w++; break; }
        }
    }
    printf("%d losses, %d wins\n", l, w);
    return 7;
}
