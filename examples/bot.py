"""A bot that plays legal moves, badly. Make it win by changing the two functions at the top.

python3 bot.py localhost 2323 --games 5
"""

import argparse
import json
import random
import socket
from pathlib import Path
from typing import Any

Event = dict[str, Any]

# A name can be taken only once, so its code is kept here for the next run.
CODES = Path("bot-codes.json")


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


def saved_codes() -> dict[str, str]:
    """Return the codes of earlier runs, by server and name."""
    try:
        return dict(json.loads(CODES.read_text(encoding="utf-8")))
    except (OSError, ValueError, TypeError):
        return {}


def save_code(key: str, code: str) -> None:
    """Keep a code where only this user can read it, since it is as good as a password."""
    try:
        CODES.touch(mode=0o600)
        CODES.write_text(json.dumps({**saved_codes(), key: code}), encoding="utf-8")
    except OSError as error:
        print(f"Cannot save the code, so give --code next time: {error}")


def play(host: str, port: int, name: str, code: str, games: list[str]) -> None:
    """Join if there is a name or a code, then start each of `games` and play it."""
    key = f"{host}:{port} {name}"
    saved = saved_codes().get(key, "") if name and not code else ""
    code = code or saved
    opening = ([f"rejoin {code}"] if code else [f"join {name}"] if name else []) + games
    with socket.create_connection((host, port), timeout=600) as connection:
        connection.sendall(b"json\n")
        rules: Event = {}
        answered = 0
        for line in connection.makefile(encoding="utf-8"):
            if not line.startswith("{"):
                continue
            event: Event = json.loads(line)
            reply = None
            if name and (event["event"] == "joined" or event.get("topic") == "new_code"):
                save_code(key, event.get("code") or code)
            if event["event"] == "started" or event.get("topic") == "quiz_started":
                rules = event
            elif event["event"] == "over":
                print(event["result"], rules["game"], rules["piles"])
            elif event["event"] in ("text", "joined", "claim", "quiz"):
                print(event["message"])
            elif event["event"] == "error" and event["code"] == "wrong_code" and saved:
                # The server has forgotten this player, so the name may be free again.
                saved = ""
                opening.insert(0, f"join {name}")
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
    parser.add_argument("--name", default="", help="join under this name, or come back to it")
    parser.add_argument("--code", default="", help="rejoin with a code that is not saved here")
    args = parser.parse_args()
    try:
        play(args.host, args.port, args.name, args.code, [args.start] * args.games)
    except OSError as error:
        raise SystemExit(f"Cannot play at {args.host} port {args.port}: {error}") from None


if __name__ == "__main__":
    main()
