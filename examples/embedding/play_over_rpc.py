"""Plays the Towers of Hanoi over `parlor rpc`, by following the coach's hints.

python3 play_over_rpc.py [PATH_TO_PARLOR]
"""

import json
import subprocess
import sys
from typing import Any


class Parlor:
    def __init__(self, program: str) -> None:
        self.process = subprocess.Popen(
            [program, "rpc"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
        )
        self.events: list[dict[str, Any]] = []

    def receive(self) -> dict[str, Any]:
        """Reads one message. Events may come at any time, so they are put aside."""
        assert self.process.stdout
        message: dict[str, Any] = json.loads(self.process.stdout.readline())
        if message.get("method") == "event":
            self.events.append(message["params"])
        return message

    def request(self, name: str, **params: Any) -> Any:
        print(
            json.dumps({"jsonrpc": "2.0", "id": 1, "method": name, "params": params}),
            file=self.process.stdin,
            flush=True,
        )
        while "id" not in (reply := self.receive()):
            pass
        if "error" in reply:
            raise ValueError(reply["error"]["message"])
        return reply["result"]

    def call(self, component: int, method: str, **params: Any) -> Any:
        return self.request("call", component=component, method=method, params=params)

    def ask_coach(self, component: int, question: str) -> dict[str, Any]:
        """Starts a job and waits for its end."""
        wanted = ("job_ended", component, self.call(component, question)["job"])
        while True:
            while not self.events:
                self.receive()
            event = self.events.pop(0)
            if (event["event"], event["component"], event.get("job")) == wanted:
                return event


def main() -> None:
    parlor = Parlor(sys.argv[1] if len(sys.argv) > 1 else "parlor")
    game = parlor.request("create", game="hanoi", properties={"disks": 3})["component"]
    try:
        parlor.call(game, "play", move="B C")
    except ValueError as refusal:
        print("Refused:", refusal)
    while (status := parlor.call(game, "status"))["state"] == "playing":
        hint = parlor.ask_coach(game, "hint")
        print(hint["move"], "-", hint["reason"])
        parlor.call(game, "play", move=hint["move"])
    print(status["state"], "-", status["reason"])
    parlor.process.communicate()


if __name__ == "__main__":
    main()
