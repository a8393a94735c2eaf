"""A saved explorer, opened from file:// with no kernel."""

import warnings

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from twinlib import SVM
from twinlib.explore import Choice, Explorer, Panel, Scene, Slider, Steps, Toggle, model_panel

X, y = [[-1, 0], [1, 0.0]], ["<b>no</b>", "</script>$yes^$"]


def scene(C, step, style, rule):
    if C == 10:
        warnings.warn("C is large.", stacklevel=1)
    chart = Panel("chart", xlim=(0, 4), ylim=(0, 4)).points([step, 1], style, label="step")
    if rule:
        chart.hline(2).arrows([1, 1], [2, 3]).text([2, 3], "tip", side="above")
    heat = Panel().heatmap([1, 2], [1, 2], [[0, 1], [2, 3]], marked=(1, 2))
    panels = model_panel(SVM(C=C).fit(X, y), X, y), chart, heat, Panel().bars(y, [1, 2])
    return Scene(*panels, readouts={"settings": f"{C} {step} {style} {rule}"})


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    controls = {
        "C": Slider("C", [0.1, 1, 10], 1),
        "step": Steps("step", range(3)),
        "style": Choice("style", ["green", "pink"]),
        "rule": Toggle("rule"),
    }
    path = tmp_path_factory.mktemp("explorer") / "page.html"
    Explorer(scene, controls, name="demo", caption="a < b", alt='Four "panels"').save(path)
    return path.as_uri()


@pytest.fixture
def show(browser, address):
    pages, faults = [], []

    def show(url=address, width=1280, height=720, **options):
        page = browser.new_page(viewport={"width": width, "height": height}, **options)
        pages.append(page)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))
        page.goto(url)
        return page

    yield show
    for page in pages:
        page.close()
    assert faults == []


def settings(page):
    return page.locator("span:has-text('settings') b")


def test_each_control_selects_its_scene_and_reset_returns(show):
    page = show()
    page.evaluate("addEventListener('keydown', () => (window.leaked = true))")
    drawings = [page.locator(".tw-panels").inner_html()]
    for move, expected in [
        (lambda: page.get_by_role("slider", name="C").press("ArrowLeft"), "0.1 0 green False"),
        (page.get_by_role("button", name="Play").click, "0.1 2 green False"),
        (page.get_by_label("pink").check, "0.1 2 pink False"),
        (page.get_by_label("rule").check, "0.1 2 pink True"),
    ]:
        move()
        expect(settings(page)).to_have_text(expected)
        drawings.append(page.locator(".tw-panels").inner_html())
    assert len(set(drawings)) == 5
    assert page.evaluate("window.leaked") is None
    page.get_by_role("button", name="Reset").click()
    expect(settings(page)).to_have_text("1 0 green False")


def test_a_warning_neither_moves_nor_covers_the_panels(show):
    page = show()
    panels = page.locator(".tw-panels")
    box = panels.bounding_box()
    page.get_by_role("slider", name="C").press("End")
    expect(page.get_by_role("status")).to_have_text("C is large.")
    assert panels.bounding_box() == box
    assert page.get_by_text("C is large.").bounding_box()["y"] >= box["y"] + box["height"]
    height = page.locator("figure").bounding_box()["height"]
    page.get_by_role("slider", name="C").press("Home")
    expect(page.get_by_role("status")).to_be_empty()
    assert page.locator("figure").bounding_box()["height"] == pytest.approx(height, abs=0.5)


def test_back_returns_to_the_settings_that_were_left(show):
    page = show()
    page.get_by_role("slider", name="C").press("Home")
    page.get_by_label("pink").check()
    page.get_by_label("rule").check()
    page.goto("about:blank")
    page.go_back()
    expect(settings(page)).to_have_text("0.1 0 pink True")
    expect(page.get_by_role("slider", name="C")).to_have_value("0")
    expect(page.locator(".tw-slider b").first).to_have_text("0.1")


def test_circles_are_round_at_every_size(show):
    page = show()
    panel = page.locator(".tw-panel").nth(1)
    shape = "p => { const b = p.querySelector('path[d*=a]').getBBox(); return b.width / b.height }"
    for size in range(12, 22):
        page.add_style_tag(content=f"figure {{ --twinlib-font-size: {size}px }}")
        page.get_by_role("slider", name="C").dispatch_event("input")  # draws it again
        assert panel.evaluate(shape) == pytest.approx(1, abs=0.005)


def test_a_link_restores_the_settings(show, address):
    page = show()
    page.evaluate("() => { navigator.clipboard.writeText = async (text) => (window.link = text) }")
    page.get_by_label("pink").check()
    page.get_by_role("button", name="Copy link").click()
    expect(settings(show(page.evaluate("link")))).to_have_text("1 0 pink False")
    expect(settings(show(address + "?demo=0-2-1-1#explorer-demo"))).to_have_text("0.1 2 pink True")
    expect(settings(show(address + "?demo=9-x"))).to_have_text("1 0 green False")


def test_labels_stay_text(show):
    assert set(y) <= set(show().locator(".tw-legend span").all_text_contents())


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (375, "dark")])
def test_it_fits_the_screen_and_is_accessible(show, address, width, scheme):
    page = show(address + "?demo=2-0-0-1", width, color_scheme=scheme)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    lefts = {panel.bounding_box()["x"] for panel in page.locator(".tw-panel").all()}
    assert len(lefts) == (1 if width == 375 else 2)
    assert Axe().run(page).response["violations"] == []


def test_full_screen_fits(show):
    page = show()
    page.get_by_role("button", name="Full screen").click()
    page.get_by_role("button", name="Leave full screen").wait_for()
    assert page.evaluate("document.fullscreenElement.scrollHeight <= innerHeight")


@pytest.mark.parametrize(("width", "height"), [(390, 844), (844, 390)])
def test_full_screen_on_a_phone_makes_no_panel_smaller(show, width, height):
    page = show(width=width, height=height)
    frames = page.locator(".tw-frame").all()
    before = [frame.bounding_box()["width"] for frame in frames]
    page.get_by_role("button", name="Full screen").click()
    page.get_by_role("button", name="Leave full screen").wait_for()
    after = [frame.bounding_box()["width"] for frame in frames]
    assert [new >= old for new, old in zip(after, before, strict=True)] == [True] * 4


def test_it_fits_a_given_height_when_scaled_as_on_a_slide(show):
    page = show()
    page.add_style_tag(content="main { display: none }")
    page.get_by_label("rule").dispatch_event("click")
    page.add_style_tag(content="main { display: block; scale: 0.5; --twinlib-height: 600px }")
    page.wait_for_function("Math.abs(document.querySelector('figure').offsetHeight - 590) <= 10")
    expect(settings(page)).to_have_text("1 0 green True")


def test_without_javascript_there_is_a_picture(show):
    expect(show(java_script_enabled=False).get_by_alt_text('Four "panels"')).to_be_visible()
