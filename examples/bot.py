"""A bot that plays legal moves, badly. Make it win by changing the two functions at the top.

python3 bot.py localhost 2323 --games 5
python3 bot.py localhost 2323 --class K7M2QX --name Robo --start match
"""

from __future__ import annotations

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


def choose_move(piles: list[int], rules: Event) -> int | tuple[int, int]:
    """Return how many to take. With several piles, return which pile (0 is A) and how many."""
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


class Bot:
    """One visit to the server: it hears each event, and answers those that need it."""

    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.key = f"{options.host}:{options.port} {options.name} {options.class_code}".strip()
        self.saved = saved_codes().get(self.key, "") if options.name and not options.code else ""
        self.code: str = options.code or self.saved
        self.opening = [f"class {options.class_code}"] if options.class_code else []
        if self.code or options.name:
            self.opening.append(f"rejoin {self.code}" if self.code else f"join {options.name}")
        self.games_left: int = 3 if options.games is None else options.games
        self.in_tournament = False
        self.rules: Event = {}
        self.answered_turn = 0

    def hear(self, event: Event) -> str:
        """Return the line to send, or an empty one."""
        kind, topic = event["event"], event.get("topic")
        if kind == "prompt":
            return self.answer(event)
        if kind == "error":
            self.hear_refusal(event)
        elif kind == "over":
            print(event["result"], self.rules["game"], self.rules["piles"])
        elif kind == "score":
            print(f"Won {event['won']}, lost {event['lost']}.")
        elif "message" in event:
            print(event["message"])

        if kind == "started" or topic == "quiz_started":
            self.rules = event
        elif self.options.name and (kind == "joined" or topic == "new_code"):
            save_code(self.key, event.get("code") or self.code)
        elif topic == "tournament":
            self.in_tournament = self.options.games is None
        elif topic == "tournament_over" and self.in_tournament:
            return "quit"
        return ""

    def hear_refusal(self, event: Event) -> None:
        """Go on if that can help, and otherwise stop with the reason."""
        if event["code"] == "wrong_code" and self.saved:
            # The server has forgotten this player, so the name may be free again.
            self.saved = ""
            self.opening.insert(0, f"join {self.options.name}")
        elif event["code"] in ("name_taken", "wrong_code", "name_needed"):
            raise SystemExit(f"{event['code']}: use a new --name, or --code with its code")
        elif event["code"] in ("late_move", "not_your_turn", "paused", "game_in_progress"):
            print(event["message"])
        else:
            raise SystemExit(event["message"])

    def answer(self, prompt: Event) -> str:
        """Turn the strategy's decision into a line for the server."""
        if prompt["for"] == "start":
            return self.next_command()
        if prompt["for"] == "wait" or prompt["turn"] == self.answered_turn:
            return ""
        self.answered_turn = prompt["turn"]
        if prompt["for"] == "first":
            return "yes" if go_first(prompt["piles"], self.rules) else "no"
        move = choose_move(prompt["piles"], self.rules)
        if isinstance(move, int):
            return str(move)
        if isinstance(move, (tuple, list)) and len(move) == 2 and move[0] in range(8):
            return f"{'ABCDEFGH'[move[0]]} {move[1]}"
        raise SystemExit(f"choose_move gave {move!r}. Return a number, or a pile and a number.")

    def next_command(self) -> str:
        """Say what to do between games."""
        if self.opening:
            return self.opening.pop(0)
        if self.in_tournament:
            return "match"
        self.games_left -= 1
        return str(self.options.start) if self.games_left >= 0 else "quit"


def play(options: argparse.Namespace) -> None:
    """Connect, and play until the server says goodbye."""
    bot = Bot(options)
    last_event = ""
    with socket.create_connection((options.host, options.port), timeout=10) as connection:
        connection.sendall(b"json\n")
        for line in connection.makefile(encoding="utf-8", errors="replace"):
            if line.startswith("{"):
                # A pause, or the wait for an opponent, can be long.
                connection.settimeout(None)
                event: Event = json.loads(line)
                last_event = event["event"]
                if reply := bot.hear(event):
                    connection.sendall(f"{reply}\n".encode())
    if not last_event:
        raise SystemExit("No game answered there. Use the port of the nc line, not the web page's.")
    if last_event != "bye":
        raise SystemExit("The connection was lost. Run the bot again to come back.")


def main() -> None:
    parser = argparse.ArgumentParser(description="A starter bot for laststick.")
    parser.add_argument("host", nargs="?", default="localhost")
    parser.add_argument("port", nargs="?", type=int, default=2323)
    parser.add_argument("--games", type=int, help="how many to play: 3, or a whole tournament")
    parser.add_argument("--start", default="challenge", help='such as "play nim" or "match"')
    parser.add_argument("--class", dest="class_code", default="", help="the code on the board")
    parser.add_argument("--name", default="", help="join under this name, or come back to it")
    parser.add_argument("--code", default="", help="rejoin with a code that is not saved here")
    options = parser.parse_args()
    try:
        play(options)
    except OSError as error:
        raise SystemExit(f"Cannot play at {options.host} port {options.port}: {error}") from None


if __name__ == "__main__":
    main()
