print("There are 21 candies. You and I take turns. I always take at least 1.")
total = 21
while True:
    print("Candies left:", total)
    if total == 1:
        print("You have to take the last candy. You lost!")
        input("Press ENTER to quit")
        break
    x = input("Pick a number from 1 to 4: ")
    while x not in ("1", "2", "3", "4"):
        x = input("Wrong, pick again: ")
    total -= int(x)
    print("Candies left:", total)
    print("Computer picks", 5 - int(x), "candies")
    total -= 5 - int(x)
