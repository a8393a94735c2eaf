"""What helps a reader on the site: scrolling maths, search, previews and the glossary."""

from playwright.sync_api import expect

# How much of each formula is cut off, and whether it has a Tab stop, an edge and a scrollbar.
FORMULAS = """async () => {
    for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame);
    return [...document.querySelectorAll("article :is(span.math, mjx-container[display])")]
        .filter((box) => box.checkVisibility())
        .map((box) => ({
            cut: box.querySelector("mjx-math").getBoundingClientRect().width - box.clientWidth,
            stop: box.tabIndex === 0,
            edge: getComputedStyle(box).backgroundImage.includes("gradient"),
            bar: box.offsetHeight - box.clientHeight > 1,
        }));
}"""


def test_only_a_formula_that_is_cut_off_scrolls_and_it_shows_an_edge(visit, site):
    page = visit(site.as_uri(), "book/svm.html", width=280)

    def cut_off():
        formulas = page.evaluate(FORMULAS)
        assert len(formulas) > 200
        assert [f for f in formulas if f["cut"] > 3 and not (f["stop"] and f["edge"])] == []
        assert [
            f for f in formulas if f["cut"] < 0.5 and (f["stop"] or f["edge"] or f["bar"])
        ] == []
        return sum(f["stop"] for f in formulas)

    assert cut_off() > 0
    box = page.locator("mjx-container.more-right").first.element_handle()
    box.evaluate("box => box.scrollTo(9999, 0)")
    expect(page.locator(".more-left:not(.more-right)")).to_have_count(1)
    page.set_viewport_size({"width": 1280, "height": 720})
    assert cut_off() == 0
