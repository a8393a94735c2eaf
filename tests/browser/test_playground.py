"""The playground as a reader uses it, from file://. Its mathematics has a test file of its own."""

import re
from urllib.parse import parse_qs
from xml.etree import ElementTree

import numpy as np
import pytest
from playwright.sync_api import expect

from twinlib import KSVM
from twinlib.datasets import make
from twinlib.explore import Explorer, model_panel
from twinlib.lessons.playground import playground

# Three points hold the margin -1 <= x1 <= 1, with multipliers 1/2, 1/4 and 1/4.
FOUR = "a=SVM&a.C=100&b=TWSVM&points=1,0,1,-1,1,-1,-1,-1,-1,3,1,1&view=-5,5,-4,4"
SETTLED = """async () => {
    const busy = () => [...document.querySelectorAll("[aria-busy=true]")].some((n) => n.checkVisibility());
    for (let frames = 0; frames < 3; frames = busy() ? 0 : frames + 1) await new Promise(requestAnimationFrame);
}"""  # noqa: E501


class Reader:
    def __init__(self, page, address):
        self.page, self.address = page, address

    def open(self, link):
        return self.follow(f"{self.address}#v=1&{link}&end=1")

    def follow(self, address):
        self.page.goto("about:blank")
        self.page.goto(address)
        return self.wait()

    def wait(self):
        self.page.evaluate(SETTLED)
        return self

    def press(self, name, role="button"):
        self.page.get_by_role(role, name=name).first.click()
        return self.wait()

    def copy(self, what):
        if not self.page.get_by_role("button", name="Save SVG").is_visible():
            self.press("Share")
        self.page.locator("button").filter(has_text=f"Copy {what}").click()
        return self.page.evaluate("copied")

    def link(self):
        """The fields of the page's address, once it has caught up with the last change."""
        self.page.wait_for_timeout(50)
        self.page.evaluate("new Promise((done) => setTimeout(done, 420))")
        return {k: v[0] for k, v in parse_qs(self.page.evaluate("location.hash")[1:]).items()}

    def points(self):
        return np.reshape(self.link()["points"].split(","), (-1, 3)).astype(float)

    def pixel(self, x, view=(-5, 5, -4, 4)):
        # In one step, since the next drawing replaces the frame.
        box = self.page.evaluate(
            "document.querySelector('.tw-frame').getBoundingClientRect().toJSON()"
        )
        across, up = ((x[i] - view[2 * i]) / (view[2 * i + 1] - view[2 * i]) for i in (0, 1))
        return box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"]

    def click(self, x, **view):
        self.page.mouse.click(*self.pixel(x, **view))
        return self.wait()

    def drag(self, start, end, **view):
        self.page.mouse.move(*self.pixel(start, **view))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(end, **view), steps=3)
        self.wait()

    def release(self):
        self.page.mouse.up()
        return self.wait()

    def slide(self, **values):
        for name, value in values.items():
            slider = self.page.get_by_role("slider", name=name, exact=True).first
            slider.fill(f"{value:g}")
        return self.wait()

    def text(self, selector):
        return " ".join(self.page.locator(selector).first.inner_text().split())

    def drawing(self):
        return self.page.locator(".pg-cards").inner_html()


@pytest.fixture(scope="module")
def tab(browser, tmp_path_factory):
    path = tmp_path_factory.mktemp("book") / "playground.html"
    path.write_text(playground().to_html().replace("<script>", '<script data-book="./">'), "utf-8")
    page = browser.new_page(viewport={"width": 1000, "height": 1400}, has_touch=True)
    page.set_default_timeout(60_000)
    page.add_init_script(
        "if (navigator.clipboard) navigator.clipboard.writeText = async (t) => (window.copied = t)"
    )
    faults = []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("request", lambda r: r.url.startswith("http") and faults.append(r.url))
    yield Reader(page, path.as_uri()), faults
    page.close()


@pytest.fixture
def reader(tab):
    yield tab[0]
    faults, tab[1][:] = tab[1][:], []
    assert faults == []


def test_the_model_follows_a_drag_and_one_undo_takes_it_back(reader):
    assert "width 2" in reader.open(FOUR).text(".pg-scores")
    reader.drag((1, 0), (0, 0))
    width = re.search(r"width ([\d.]+)", reader.text(".pg-scores"))[1]
    assert float(width) == pytest.approx(1, abs=0.05)
    assert reader.release().points()[0] == pytest.approx([0, 0, 1], abs=0.05)
    assert reader.press("Undo").points()[0].tolist() == [1, 0, 1]


def test_the_tools_add_spray_and_erase(reader):
    reader.open(FOUR).press("Add class −1", "radio").click((-3, 2))
    assert reader.points()[4] == pytest.approx([-3, 2, -1], abs=0.05)
    reader.press("Spray class +1", "radio").page.mouse.move(*reader.pixel((3, -3)))
    reader.page.mouse.down()
    reader.page.wait_for_timeout(400)
    sprayed = reader.release().points()[5:]
    assert len(sprayed) >= 2 and np.abs(sprayed - [3, -3, 1]).max() < 0.8
    reader.press("Erase", "radio").click((-1, 1))
    assert [-1, 1, -1] not in reader.points().tolist()


def test_a_finger_taps_to_add_and_drags_to_move(reader):
    reader.open(FOUR).page.touchscreen.tap(*reader.pixel((3, -2)))
    session = reader.page.context.new_cdp_session(reader.page)
    for kind, places in ("Start", [(3, 1)]), ("Move", [(3, 2)]), ("Move", [(3, 3)]), ("End", []):
        touches = [dict(zip("xy", reader.pixel(x), strict=True)) for x in places]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
    assert reader.wait().points()[3:] == pytest.approx(np.array([[3, 3, 1], [3, -2, 1]]), abs=0.05)


def test_the_keyboard_does_it_all(reader):
    picture = reader.open(FOUR).page.get_by_role("application").first
    for key in ["Shift+ArrowUp", "Enter", "n", "ArrowLeft", "n", "Delete", "p", "Delete"]:
        picture.press(key)
    picture.press("Control+z")
    assert reader.points().tolist() == [[0.84, 0, 1], [-1, -1, -1], [3, 1, 1], [0, 0.8, 1]]


def test_a_selected_point_shows_its_kkt_case(reader):
    reader.open(FOUR).click((1, 0))
    assert reader.text(".pg-point").startswith("f 1 slack 0 α 0.5 0 < α < C: a free support")
    assert reader.page.locator(".pg-point a").first.get_attribute("href").endswith("svm-kkt")
    assert reader.click((3, 1)).text(".pg-point").startswith("f 3 slack 0 α 0 α = 0")
    facts = reader.slide(C=-2).click((1, 0)).text(".pg-point")
    assert "α 0.01 " in facts and "α = C: a bounded" in facts


def test_a_cell_of_the_map_leads_to_the_accuracy_that_it_shows(reader):
    reader.open("a=SVM&a.kernel=rbf&set=moons,20,2,0").press("map of accuracy", "checkbox")
    cell = reader.page.get_by_role("radio", name="C 10, gamma 30:")
    cell.click()
    assert reader.wait().text(".pg-scores b") == cell.get_attribute("aria-label").split()[-1]
    assert reader.link().items() >= {"a.C": "10", "a.gamma": "30"}.items()


def test_a_link_restores_everything_and_can_hide_controls(reader):
    reader.open("a=kSVM&a.kernel=rbf&b=TWSVM&b.C2=0.3&b.rule=raw&set=rings,30,1,0")
    reader.page.get_by_role("application").first.press("Enter")
    reader.slide(k=3).press("Zoom out").press("slacks", "checkbox").click((0, 0))
    reader.page.mouse.move(0, 0)
    before = re.findall(r' d="[^"]*"|>[^<]+<', reader.drawing())
    assert re.findall(r' d="[^"]*"|>[^<]+<', reader.follow(reader.copy("link")).drawing()) == before

    reader.press("Share")
    for name in "editing points", "kernel", "γ":
        reader.page.get_by_role("checkbox", name=name, exact=True).check()
    reader.follow(reader.copy("link"))
    for role, name in ("radio", "Erase"), ("combobox", "Kernel"), ("slider", "γ"):
        expect(reader.page.get_by_role(role, name=name)).to_have_count(0)
    scores = reader.text(".pg-scores")
    assert reader.click((4, 3)).text(".pg-scores") == scores


def test_a_second_method_can_join_and_share_the_sliders(reader):
    reader.open("a=PSVM&set=easy,10,1,0").press("two methods", "checkbox")
    reader.slide(C=1).press("same settings", "checkbox").slide(C=2)
    assert reader.page.get_by_role("slider", name="C", exact=True).count() == 1
    assert reader.link().items() >= {"b": "SVM", "a.C": "100", "b.C": "100"}.items()


def test_a_figure_opens_with_its_own_points_and_cells(reader, tmp_path):
    X, y = make("rings", 40)
    model = KSVM(k=5, C=3, gamma=0.5, kmeans="converged", random_state=0).fit(X, y)
    page = Explorer(lambda: model_panel(model, X, y), name="x", caption="", alt="x").to_html()
    book = reader.address.removesuffix("playground.html")
    (tmp_path / "x.html").write_text(
        page.replace("<script>", f'<script data-book="{book}">'), "utf-8"
    )
    reader.follow((tmp_path / "x.html").as_uri()).page.get_by_text("Open in the playground").click()
    reader.page.locator(".pg-card").wait_for()
    exec(reader.wait().copy("Python"), scope := {})
    assert scope["model"].decision_function(X) == pytest.approx(
        model.decision_function(X), abs=0.01
    )


def test_a_stored_link_gives_the_points_that_it_always_gave(reader):
    exec(reader.open("a=SVM&set=moons,2,1,0").copy("Python"), scope := {})
    assert scope["X"].tolist() == [[-0.833, 0.643], [1.037, -1.039]]


def test_the_python_and_the_picture_show_the_models_of_the_page(reader, capsys):
    reader.open("a=kSVM&a.kernel=rbf&b=GEPSVM&set=moons,40,2,0")
    exec(reader.copy("Python"), {})
    printed = re.findall(r"[\d.]+(?=%)", capsys.readouterr().out)
    shown = re.findall(r"training\s([\d.]+)%", reader.page.locator(".pg-cards").inner_text())
    assert len(shown) == 2 and [*map(float, printed)] == [*map(float, shown)]

    picture = reader.copy("SVG")
    assert "GEPSVM, linear, δ = 10⁻⁴" in "".join(ElementTree.fromstring(picture).itertext())
    assert "var(" not in picture
    for path in reader.page.locator(".pg-picture .tw-clip path").all():
        assert path.get_attribute("d") in picture


def test_pasted_cells_become_points_and_their_labels_stay_text(reader):
    reader.open(FOUR).press("More data")
    cells = reader.page.get_by_role("textbox", name="Cells")
    cells.fill("age\tmass\tkind\n10\t500\t<b>no</b>\n30\t700\tyes\n")
    reader.press("Use these points")
    assert reader.points().tolist() == [[-1, -1, -1], [1, 1, 1]]
    assert "class −1 is “<b>no</b>”" in reader.text(".pg-pane")
    cells.fill("1,2,a\n3,x,b")
    assert "Line 2 has “x”" in reader.press("Use these points").text(".pg-pane")
    assert len(reader.points()) == 2


@pytest.mark.parametrize(
    ("link", "where", "words"),
    [
        ("a=SVM&points=", ".pg-warning", "no points"),
        ("a=GEPSVM&points=0,0,1,1,1,1", ".pg-warning", "one class"),
        ("a=kSVM&points=1,1,1,1,1,-1", ".pg-warning", "one place"),
        ("a=TWSVM&points=0,0,1,1,0,-1,-1,1,-1,-1,-1,-1", ".pg-warning", "class +1 is flat"),
        ("a=SVM&a.C=-1&points=", ".pg-status", "link is damaged: C must be"),
    ],
)
def test_trouble_gets_a_plain_message(reader, link, where, words):
    assert words in reader.open(link).text(where)


def test_a_point_beyond_the_limit_is_refused(reader):
    reader.open("a=PSVM&set=rings,500,0,0&view=-5,5,-4,4").click((4, 3))
    assert "at most 500 points" in reader.text(".pg-status")


def draw_a_cross(reader):
    view = (-3.75, 3.75, -3, 3)
    for name, slope in ("+1", 1), ("−1", -1):
        reader.press(f"Add class {name}", "radio")
        for t in np.linspace(-2.7, 2.7, 10):
            reader.page.mouse.click(*reader.pixel((t, slope * t), view))


def move_a_point(reader):
    view = (-3.264, 3.464, -2.641, 2.741)  # the one that fits these points
    reader.drag((3, 0.8), (3, 2.5), view=view)
    reader.release()


SOLUTIONS = {
    "Leave the line alone": move_a_point,
    "Everyone pushes": lambda reader: reader.slide(C=-3),
    "Too right": lambda reader: reader.click((28, 0), view=(-10, 30, -16, 16)),
    "Two lines beat one": draw_a_cross,
    "Two strays": lambda reader: reader.click((7, -7), view=(-10, 10, -8, 8)),
    "A flat plane": lambda reader: reader.slide(C=2),
    "Twins in step": lambda reader: reader.slide(C=0),
    "Learn it by heart": lambda reader: reader.slide(C=2, γ=2),
    "Tune the board": lambda reader: reader.slide(C=2, γ=0),
    "A ring from straight lines": lambda reader: reader.slide(C=2, k=6),
}


@pytest.mark.parametrize("title", SOLUTIONS)
def test_a_challenge_starts_unsolved_and_can_be_solved(reader, title):
    reader.open(FOUR).press("Challenges")
    assert reader.page.locator(".pg-pane:visible button").count() == len(SOLUTIONS)
    assert "Solved" not in reader.press(title).text(".pg-challenge")
    SOLUTIONS[title](reader)
    assert "Solved" in reader.wait().text(".pg-challenge")
    assert "width 2" in reader.press("Leave").text(".pg-scores")
