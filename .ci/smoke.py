"""Serve with an installed `trainer`, away from the checkout, and fetch its pages. Usage: smoke.py TRAINER"""

import re
import subprocess
import sys
import tempfile
import threading
from urllib.request import ProxyHandler, Request, build_opener

PAGES = ("/", "/path", "/path/1", "/daily", "/practice", "/progress", "/play", "/rules", "/table", "/teach")
PATIENCE_SECONDS = 120


def require(holds: object, what: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {what}")
    print(f"ok: {what}")


def fetch(url: str, language: str = "en") -> str:
    request = Request(url, headers={"Accept-Language": language})
    without_proxy = build_opener(ProxyHandler({}))
    with without_proxy.open(request, timeout=30) as reply:
        return str(reply.read().decode(errors="replace"))


def count_cyrillic(page: str) -> int:
    return len(re.findall("[а-яё]", page))


def check_pages(address: str) -> None:
    pages = {path: fetch(address + path) for path in PAGES}
    for path, page in pages.items():
        require("</html>" in page, f"{path} is a whole page")
    all_html = "".join(pages.values())
    files = sorted(set(re.findall(r'"(/static/[^"#]+)', all_html)))
    require(files, "the pages name static files")
    for path in files:
        require(fetch(address + path), f"{path} is served")
    # The English page has a little Cyrillic too, in its language switch.
    in_russian = fetch(address + "/rules", "ru")
    require(count_cyrillic(in_russian) > count_cyrillic(pages["/rules"]) + 200, "/rules is served in Russian")


def check_generating(trainer: str, folder: str) -> None:
    puzzle = subprocess.check_output([trainer, "generate", "mate-3", "--data", "data"], cwd=folder, timeout=30)
    require(b"solutions" in puzzle, "a tactic is generated")


def check_serving(trainer: str, folder: str) -> None:
    command = [trainer, "serve", "--no-cdn", "--host", "127.0.0.1", "--port", "0", "--data", "data"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        watchdog = threading.Timer(PATIENCE_SECONDS, server.kill)
        watchdog.start()
        try:
            assert server.stdout
            addresses = re.findall(r"http://127\.0\.0\.1:\d+", server.stdout.readline())
            require(addresses, "the server prints its address")
            check_pages(addresses[0])
        finally:
            server.terminate()
            server.wait()
            watchdog.cancel()
    require(server.returncode == 0, "the server stops cleanly on SIGTERM")


def main(trainer: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        check_generating(trainer, folder)
        check_serving(trainer, folder)


if __name__ == "__main__":
    main(sys.argv[1])
