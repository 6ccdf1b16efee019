won = 0
lost = 0


def ask(n):
    t = int(input("How many sticks do you wish to remove: "))
    while t < 1 or t > 3 or t > n:
        print("That is not allowed.")
        t = int(input("How many sticks do you wish to remove: "))
    return t


def computer(n):
    if n == 1:
        return 1
    if n <= 5:
        return (n + 1) % 3 + 1
    return n % 3 + 1


while True:
    n = int(input("How many sticks do you want to start with (0 to quit): "))
    if n <= 0:
        break
    while n > 0:
        print("| " * n)
        n -= ask(n)
        if n <= 0:
            print("You lose!")
            lost += 1
            break
        c = computer(n)
        n -= c
        print("The computer removes", c, "sticks.")
        if n <= 0:
            print("You win!!")
            won += 1
print("You won", won, "games and lost", lost, "games.")
