#include <stdio.h>
#include <stdlib.h>

int main(void) {
    char line[80];
    int jar = 21;
    puts("*** 21 CANDIES ***\nWe each take 1 to 4. Whoever gets the last 1 loses. Can you win?");
    while (jar > 1) {
        printf("There are %d candies in the jar.\nHow many would you like?\n", jar);
        if (!fgets(line, sizeof line, stdin)) return 1;
        int t = atoi(line);
        if (t < 1 || t > 4) continue;
        printf("You ate %d, leaving %d. Computer eats %d.\n", t, jar - t, 5 - t);
        jar -= 5;
    }
    puts("Only the last candy remains, and it is yours. The computer wins!\nPress Enter to exit");
    getchar();
}
