import os
import sys

wins = 0
losses = 0


def show(n):
    print("There are", n, "sticks on the board:")
    for i in range(n):
        print("|", end=" ")
    print()


def move(n):
    x = input("Player 1, how many do you pick up (1-3)? ")
    if not x.isdigit() or int(x) not in (1, 2, 3):
        print("ERROR!! You have to take 1, 2 or 3 or you will lose")
        show(n)
        return move(n)
    if int(x) > n:
        print("There are only", n, "sticks left, you can't take", x)
        return move(n)
    return int(x)


def game():
    global wins, losses
    os.system("clear")
    print("Welcome to the game of sticks! Last stick = LOSER")
    n = int(input("How many sticks are on the table initially? "))
    if n <= 0:
        print("Thanks for playing", wins + losses, "games!")
        print("Number of times you won:", wins, "\nNumber of times I won:", losses)
        sys.exit()
    while True:
        show(n)
        n = n - move(n)
        if n == 0:
            print("Player 1 took the last stick. Player 2 (computer) wins")
            losses += 1
            break
        c = 1 if n == 1 else (n + 1) % 3 + 1 if n <= 5 else n % 3 + 1
        print("Computer's turn.")
        print("The computer decided to take away " + str(c))
        n = n - c
        if n == 0:
            print("No sticks left! Player 1 wins")
            wins += 1
            break
    game()


game()
