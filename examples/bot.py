"""A bot that plays legal moves, badly. Make it win by changing the two functions at the top.

python3 bot.py localhost 2323 --games 5
"""

import argparse
import json
import random
import socket
from typing import Any

Event = dict[str, Any]


def go_first(piles: list[int], rules: Event) -> bool:
    """Decide whether to start. `rules` has "take" and "last_stick"."""
    return True


def choose_move(piles: list[int], rules: Event) -> tuple[int, int]:
    """Return which pile to take from (0 is A) and how many."""
    moves = [
        (pile, count)
        for pile, size in enumerate(piles)
        for count in range(1, size + 1)
        if rules["take"] == "any" or count in rules["take"]
    ]
    return random.choice(moves)


def play(host: str, port: int, opening: list[str]) -> None:
    """Send the next line of `opening` at each start prompt, and play the games that follow."""
    with socket.create_connection((host, port), timeout=600) as connection:
        connection.sendall(b"json\n")
        rules: Event = {}
        answered = 0
        for line in connection.makefile(encoding="utf-8"):
            if not line.startswith("{"):
                continue
            event: Event = json.loads(line)
            reply = None
            if event["event"] == "started":
                rules = event
            elif event.get("topic") == "quiz_started":
                rules = event
            elif event["event"] == "over":
                print(event["result"], rules["game"], rules["piles"])
            elif event["event"] in ("text", "joined", "claim", "quiz"):
                print(event["message"])
            elif event["event"] == "error":
                if event["code"] in ("name_taken", "wrong_code", "name_needed"):
                    raise SystemExit(f"{event['code']}: use a new --name, or --code with its code")
                print(event["message"])
            elif event["event"] == "score":
                print(f"Won {event['won']}, lost {event['lost']}.")
            elif event["event"] == "prompt" and event["for"] == "start":
                reply = opening.pop(0) if opening else "quit"
            elif event["event"] == "prompt" and event["for"] != "wait":
                if event["turn"] == answered:
                    raise SystemExit("The server refused that move.")
                answered = event["turn"]
                reply = answer(event, rules)
            if reply is not None:
                connection.sendall(f"{reply}\n".encode())


def answer(prompt: Event, rules: Event) -> str:
    """Turn the strategy's decision into a line for the server."""
    if prompt["for"] == "first":
        return "yes" if go_first(prompt["piles"], rules) else "no"
    pile, count = choose_move(prompt["piles"], rules)
    return f"{'ABCDEFGH'[pile]} {count}"


def main() -> None:
    parser = argparse.ArgumentParser(description="A starter bot for laststick.")
    parser.add_argument("host", nargs="?", default="localhost")
    parser.add_argument("port", nargs="?", type=int, default=2323)
    parser.add_argument("--games", type=int, default=3, help="how many to play")
    parser.add_argument("--start", default="challenge", help='such as "play nim" or "match"')
    parser.add_argument("--name", help="join under this name first")
    parser.add_argument("--code", help="rejoin with the code from an earlier run")
    args = parser.parse_args()
    joining = [f"rejoin {args.code}"] if args.code else [f"join {args.name}"] if args.name else []
    try:
        play(args.host, args.port, joining + [args.start] * args.games)
    except OSError as error:
        raise SystemExit(f"Cannot play at {args.host} port {args.port}: {error}") from None


if __name__ == "__main__":
    main()
