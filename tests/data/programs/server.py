"""A student's Sticks server. Its argument names a mistake to make. It prints its port."""

import socket
import sys
import threading

mistake = sys.argv[1]
shared = {}


def play(client):
    lines = client.makefile("rb")
    state = shared if mistake == "shared" else {}
    won = lost = 0

    def ask(text):
        client.sendall(text.encode())
        return int(client.recv(99) if mistake == "packets" else lines.readline())

    text = ""
    while (pile := ask(text + "Start with how many? ")) > 0:
        state["n"], text = pile, ""
        while state["n"] > 0:
            t = ask(text + "|" * state["n"] + "\nRemove: ")
            text = ""
            if not 1 <= t <= min(3, state["n"]):
                continue
            n = state["n"] = state["n"] - t
            if n == 0:
                text, lost = "You lose\n", lost + 1
                break
            c = 1 if n == 1 else (n + (n < 6)) % 3 + 1
            state["n"] -= c
            text = f"I take {c}\n"
            if n == c:
                text, won = text + "You win\n", won + 1
    client.sendall(f"Won {won}, lost {lost}\n".encode())


def serve(client):
    with client:
        try:
            play(client)
        except (ValueError, OSError):
            pass


listener = socket.create_server(("127.0.0.1", 0))
print(listener.getsockname()[1], flush=True)
while True:
    threading.Thread(target=serve, args=[listener.accept()[0]]).start()
