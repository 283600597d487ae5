"""From a key press to the drawn board, in Chromium."""

from playwright.sync_api import sync_playwright

from adjudicator.store import Store
from domain.titles import GAMES
from tests.benchmarks.measuring import Row, ms, percentile
from tests.games import stored
from tests.servers import Server
from tests.web_fixtures import LAPTOP, launch_chromium

_PRESSES = 200
_PAUSE_MS = 100

# The clock starts at the key event, and stops after the paint that follows the new frame.
_STOPWATCH = """() => {
  window.delays = [];
  const waiting = [];
  addEventListener("keydown", (event) => waiting.push(event.timeStamp), true);
  document.addEventListener("frame-shown", () => {
    const answered = waiting.splice(0);
    const stop = () => delays.push(...answered.map((at) => performance.now() - at));
    requestAnimationFrame(() => setTimeout(stop));
  });
}"""


def rows(folder):
    with Store(folder / "keys") as store:
        games = {game: stored(store, game, 2_000).id for game in GAMES}
    with Server(folder / "keys") as server, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        for game, game_id in games.items():
            for latency in (0, 200):
                delays = _delays(browser, f"{server.url}/games/{game_id}/steps/1000", latency)
                slow = percentile(delays, 0.95)
                yield Row(
                    f"Key press to drawn board, {latency} ms of delay, {game}",
                    f"95% under {ms(slow)}, median {ms(percentile(delays, 0.5))}",
                    "none",
                    "95% under 50 ms",
                    slow < 0.05,
                )


def _delays(browser, url, latency):
    page = browser.new_page(viewport=LAPTOP)
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    conditions = {"offline": False, "latency": latency, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", conditions)
    page.goto(url)
    page.wait_for_timeout(2_000)
    page.evaluate(_STOPWATCH)
    for press in range(_PRESSES):
        page.keyboard.press("ArrowRight" if press < _PRESSES * 3 // 4 else "ArrowLeft")
        page.wait_for_timeout(_PAUSE_MS)
    page.wait_for_timeout(1_000)
    delays = page.evaluate("delays")
    page.close()
    assert len(delays) == _PRESSES
    return [delay / 1000 for delay in delays]
