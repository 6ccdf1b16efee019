n = 21
while n > 1:
    try:
        t = int(input(f"{n} candies left, take 1-4: "))
    except ValueError:
        print("please enter an integer between 1 and 4.")
        continue
    if t < 1 or t > 4:
        print("please enter a number between 1 and 4.")
        continue
    n -= t
    print(f"\n{n} candies left,")
    c = 5 - t
    print(f"I take {c}.\n")
    n -= c
print("1 candy left, you lose.")
input()
