"""Use the server whose referee's link is given: the page, a ruling, a guess in its worker, and a game."""

import json
import sys
from urllib.request import ProxyHandler, Request, build_opener

address, _, token = sys.argv[1].partition("/#token=")
opener = build_opener(ProxyHandler({}))


def ask(path: str, body: object = None) -> str:
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    content = None if body is None else json.dumps(body).encode()
    with opener.open(Request(address + path, content, headers), timeout=300) as response:
        print("ok:", path)
        return str(response.read().decode())


demo = json.loads(ask("/page/demo"))
post, thread = demo["check"]["text"], demo["style"]["threads"][0]["text"]
assert "验帖" in ask("/")
assert json.loads(ask("/v1/check", {"text": "𠮷" * 9}))["status"] == "fail"
assert json.loads(ask("/v1/who", {"text": post, "threads": [thread]}))["hands"]
assert json.loads(ask("/v1/library/add", {"sources": [{"text": post}]}))["added"] == 1
assert json.loads(ask("/v1/games", {"title": "𠮷局"}))["title"] == "𠮷局"
