import time

score = {"me": 0, "you": 0}
while True:
    print("\033[2J\033[H+-------------+\n|  STICKS 2   |\n|             |\n+-------------+")
    print("Take 1, 2 or 3. Take the last one and you lose; make me take it and you win!")
    pile = int(input("Pile size?\n> "))
    if pile < 1:
        break
    mine = False
    while pile:
        print(f"\n\033[33m{'|' * pile}\033[0m  ({pile} left)")
        if mine:
            print("Thinking...", end="", flush=True)
            time.sleep(0.1)
            k = 1 if pile == 1 else (pile + (pile < 6)) % 3 + 1
            print(f" I'll grab {['one stick', 'two sticks', 'three sticks'][k - 1]}.")
        else:
            while (k := input("Your go?\n> ")) not in ["1", "2", "3"][:pile]:
                print(f"I can't let you take {k}, even to win.")
            k = int(k)
            print(f"You took {k}.")
        pile -= k
        mine = not mine
    score["me" if mine else "you"] += 1
    print("That was the last stick, so I win!" if mine else "Argh, you beat me.")
    input("Press Enter to continue...")
print(f"Computer: {score['me']} | You: {score['you']}")
