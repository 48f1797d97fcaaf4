import itertools
import os
import shutil

import pytest

from turnkit.viewer import write_page

_POINT_AT = """([column, row]) => {
  const board = document.getElementById("board"), box = board.getBoundingClientRect();
  const cell = (box.width - RULER_PX - 1) / window.columns;
  const [x, y] = [column, row].map((index) => RULER_PX + (index + 0.5) * cell);
  board.dispatchEvent(new PointerEvent("pointermove", { clientX: box.left + x, clientY: box.top + y }));
  return document.getElementById("tip").innerText;
}"""
_COLOUR_AT = """([column, row]) => {
  const board = document.getElementById("board"), cell = (board.width - RULER_PX - 1) / window.columns;
  const [x, y] = [column, row].map((index) => RULER_PX + index * cell);
  const copy = new OffscreenCanvas(1, 1).getContext("2d");
  copy.drawImage(board, -Math.floor(x), -Math.floor(y));
  return [...copy.getImageData(0, 0, 1, 1).data.slice(0, 3)];
}"""


@pytest.fixture(scope="package")
def browser():
    """Chromium, or a stock Firefox with TURNKIT_BROWSER=firefox-esr, which is driven by WebDriver BiDi."""
    name = os.environ.get("TURNKIT_BROWSER", "chromium")
    if shutil.which(name) is None:
        pytest.skip(f"there is no {name} on PATH")
    playwright = pytest.importorskip("playwright.sync_api")
    from tools.bench.viewer import launch_chromium

    with playwright.sync_playwright() as running:
        if "firefox" in name:
            yield running.firefox.launch(channel="moz-firefox", executable_path=shutil.which(name))
        else:
            yield launch_chromium(running)


@pytest.fixture(scope="package")
def shared_page(browser):
    """Each new page starts a process, which costs more than most tests."""
    return browser.new_page(offline=True)


@pytest.fixture
def own_page(browser):
    with browser.new_page(offline=True) as page:
        yield page


@pytest.fixture
def tab(request):
    """A page that fails its test by any console message, error, dialog or request beyond local files."""
    page = request.getfixturevalue("own_page" if "own_page" in request.fixturenames else "shared_page")
    page.set_viewport_size({"width": 1366, "height": 900})
    page.emulate_media(color_scheme="light")
    problems = []
    listeners = {
        "console": lambda message: problems.append(message.text),
        "pageerror": lambda error: problems.append(error),
        "dialog": lambda dialog: (problems.append(dialog.message), dialog.dismiss()),
        "request": lambda asked: asked.url.startswith("file:") or problems.append(asked.url),
    }
    for event, listener in listeners.items():
        page.on(event, listener)
    yield page
    for event, listener in listeners.items():
        page.remove_listener(event, listener)
    assert problems == []


class Viewer:
    """A replay page, read as a person would read it."""

    def __init__(self, page, folder):
        self.page = page
        self._paths = (folder / f"game{number}.html" for number in itertools.count())

    def open(self, source, link="", columns=15, review=None):
        self.path = next(self._paths)
        write_page(source, self.path, review=review)
        self.page.goto(self.path.as_uri() + link)
        self.page.wait_for_selector("body.ready")
        self.page.evaluate("(columns) => { window.columns = columns; }", columns)
        return self

    def text(self, selector):
        return self.page.text_content(selector)

    def texts(self, selector):
        return self.page.locator(selector).all_text_contents()

    @property
    def caption(self):
        return self.text("#turn b")

    def go(self, turn):
        self.page.evaluate(
            """(turn) => new Promise((done) => {
              history.replaceState(null, "", "#");
              addEventListener("hashchange", () => done(), { once: true });
              location.hash = `turn=${turn}`;
            })""",
            turn,
        )

    def tip(self, column, row):
        return self.page.evaluate(_POINT_AT, [column, row])

    def tips(self, cells):
        return self.page.evaluate(f"(cells) => cells.map({_POINT_AT})", cells)

    def colour(self, column, row):
        """Of the board's pixel at a point given in cells."""
        return "#" + bytes(self.page.evaluate(_COLOUR_AT, [column, row])).hex()

    def side_colour(self, side):
        return self.page.evaluate("(side) => readTheme().sides[side]", side)


@pytest.fixture
def viewer(tab, tmp_path):
    return Viewer(tab, tmp_path)
