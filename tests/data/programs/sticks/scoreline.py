won = lost = 0
while True:
    s = int(input("Starting sticks (0 or less to stop) --> "))
    if s < 1:
        break
    r = 1
    while s > 0:
        print("Round", r, "-", s, "sticks |" + " |" * (s - 1))
        r += 1
        t = int(input(f"Remove how many of the {s} sticks -> "))
        while t not in range(1, min(s, 3) + 1):
            t = int(input("nope -> "))
        s -= t
        print("Sticks remaining:", s)
        if s == 0:
            print("*** GAME OVER: YOU LOSE ***")
            lost += 1
        else:
            c = 1 if s == 1 else (s + 1) % 3 + 1 if s < 6 else s % 3 + 1
            s -= c
            print(f"Computer removed: {c}, sticks remaining: {s}")
            if s == 0:
                print("*** Computer picked up the last stick, you are the winner ***")
                won += 1
    print(f"Score: You {won} - {lost} Computer")
print(f"Final score: You {won} - {lost} Computer")
