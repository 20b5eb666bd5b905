"""A Gomocup engine for tests. Its scores follow from the position, and it can be told to misbehave.

It is strict about the protocol, and exits if it is spoken to wrongly.
"""

import argparse
import atexit
import json
import os
import signal
import subprocess
import sys
import time
import zlib
from pathlib import Path


def opinion(moves):
    """What the engine says for the side to move, and the score for Black that this means."""
    number = zlib.crc32(moves.encode())
    sign = 1 if number & 1 else -1
    size = number // 64 % 150
    mate = number % 64 < 4
    for_mover = sign * (30000 - size if mate else size)
    text = f"{'+' if sign > 0 else '-'}M{size}" if mate else str(for_mover)
    return text, for_mover if len(moves.split()) % 2 == 0 else -for_mover


def sleep_for_good():
    time.sleep(600)


class Engine:
    def __init__(self, options):
        self.options = options
        self.size = None
        self.info = {}
        self.stones = []
        self.unread = b""

    def note(self, event, **facts):
        if self.options.log:
            with open(self.options.log, "a") as log:
                log.write(json.dumps({"event": event, "pid": os.getpid(), **facts}) + "\n")

    def say(self, *lines):
        os.write(1, "".join(line + self.options.newline for line in lines).encode())

    def own_words(self, name, usual):
        """The lines of the file of that name beside the log, if there is one."""
        file = self.options.log and self.options.log.with_name(name)
        text = file.read_text() if file and file.exists() else usual
        return text.replace("PID", str(os.getpid())).splitlines()

    def hear(self):
        while b"\n" not in self.unread:
            more = os.read(0, 4096)
            if not more:
                return "END"
            self.unread += more
        line, self.unread = self.unread.split(b"\n", 1)
        return line.decode()

    def fault_at(self, moment):
        """The fault that is due. It lasts while the file --while is there, or --times times."""
        options = self.options
        if options.at not in (moment, moment if moment in ("start", "about") else "every move"):
            return None
        if options.lasts and not options.lasts.exists():
            return None
        if options.times and options.log.read_text().count('"fault"') >= options.times:
            return None
        self.note("fault")
        return options.fault

    def misbehave(self, fault):
        """Returns whether the engine goes on to answer properly."""
        if fault == "hang":
            sleep_for_good()
        elif fault == "crash":
            os.kill(os.getpid(), signal.SIGKILL)
        elif fault == "exit":
            sys.exit("no weights \x1b[31mfile")
        elif fault == "error":
            self.say("ERROR not today")
        elif fault == "unknown":
            self.say("? unknown command")
        elif fault == "no-score":
            self.say("0,0")
        elif fault == "late-score":
            self.say("0,0", "MESSAGE Eval 5")
        elif fault == "illegal":
            self.say("MESSAGE Eval 5", f"{self.size // 2},{self.size // 2}")
        elif fault == "flood":
            for _ in range(300):
                os.write(1, b"x" * 2**20)
                os.write(2, b"y" * 2**20)
            self.say("", *["MESSAGE thinking"] * 100_000)
        elif fault == "babble":
            while True:
                self.say(*["MESSAGE Eval 1"] * 1000)
        elif fault == "close-input":
            os.close(0)
        return fault in (None, "flood", "close-input", "drop", "drop-word")

    def think(self):
        stones = [tuple(map(int, line.split(","))) for line in iter(self.hear, "DONE")]
        assert self.info["rule"] == self.options.rule and self.info["time_left"] == "2147483647"
        assert [who for _, _, who in reversed(stones)] == [2 - i % 2 for i in range(len(stones))]
        if self.options.keep:
            stones = self.stones = self.stones + stones
        moves = " ".join(f"{chr(ord('a') + x)}{self.size - y}" for x, y, _ in stones)
        self.note("board", moves=moves, info=self.info)
        fault = self.fault_at(moves)
        if not self.misbehave(fault):
            return
        time.sleep(self.options.delay)
        free = min({*range(self.size**2)} - {y * self.size + x for x, y, _ in stones})
        thoughts = [
            "MESSAGE Depth 1-1 | Eval 7777 | Time 0ms",
            self.options.say.replace("^J", "\n")
            or f"MESSAGE Depth 2-4 | Eval {opinion(moves)[0]} | Node 9",
            "MESSAGE Bestline A1",
        ]
        if len(stones) < self.options.search_from:
            thoughts = self.options.unsearched.splitlines()
        before = self.own_words("each-search", "")
        self.say(*before, *thoughts, f"{free % self.size},{free // self.size}")
        if fault == "drop":
            lost = os.read(0, 4096)
            self.unread += lost if lost.endswith(b"END\n") else b""
        elif fault == "drop-word" and (rest := self.hear()) != "END":
            self.say(f"ERROR Unknown command: {rest.split()[-1]}")
        elif fault == "drop-word":
            self.unread += b"END\n"

    def run(self):
        descriptors = sorted(map(int, os.listdir("/proc/self/fd")))[:-1]  # but the listing's own
        inherited = {"descriptors": descriptors, "environment": [*os.environ]}
        self.note("launch", parent=os.getppid(), argv=sys.argv[1:], **inherited)
        if self.options.stubborn:
            for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGIO):
                signal.signal(number, signal.SIG_IGN)
            child = subprocess.Popen(["sleep", "600"])
            atexit.register(child.kill)
            self.note("child", pid=child.pid)
        for line in iter(self.hear, "END"):
            command, *words = line.split()
            if command == "START":
                self.size, self.stones, self.info = int(words[0]), [], {}
                time.sleep(self.options.start_delay)
                self.note("start")
                if self.misbehave(self.fault_at("start")):
                    self.say(*self.own_words("greeting", "MESSAGE ready"), "OK")
            elif command == "ABOUT":
                if self.misbehave(self.fault_at("about")):
                    self.say(*self.own_words("about", 'name="toy", version="1"'))
            elif command == "INFO":
                self.info[words[0]] = words[1]
            else:
                assert command == "BOARD"
                self.think()
        self.note("end")
        time.sleep(self.options.linger)
        self.note("saved")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--log", type=Path, help="append events to this file, as JSON lines")
    parser.add_argument("--delay", type=float, default=0, help="seconds for each position")
    parser.add_argument("--start-delay", type=float, default=0, help="seconds for each START")
    parser.add_argument("--keep", action="store_true", help="keep the stones until START")
    parser.add_argument("--rule", default="4", help="the one that it must be told")
    parser.add_argument("--say", default="", help="print this as the score; ^J ends a line")
    parser.add_argument("--crlf", dest="newline", action="store_const", const="\r\n", default="\n")
    parser.add_argument("--stubborn", action="store_true", help="have a child, and ignore signals")
    parser.add_argument("--linger", type=float, default=0, help="seconds to save after END")
    parser.add_argument("--search-from", type=int, default=0, help="the fewest stones to search")
    parser.add_argument("--unsearched", default="", help="what it says with fewer")
    parser.add_argument("--fault")
    parser.add_argument("--at", help="'start', 'about', 'every move', or the moves of one position")
    parser.add_argument("--times", type=int)
    parser.add_argument("--while", dest="lasts", type=Path)
    parser.add_argument("words", nargs="*", help="only logged")
    Engine(parser.parse_args()).run()
