"""A reader who subtracts two entries of a table gets the difference that the prose quotes."""

import re
from decimal import Decimal
from itertools import combinations

import pytest
from bs4 import BeautifulSoup

QUOTED = re.compile(r"(\d+\.\d+)\s+(?:percentage\s+)?points(?! on average)")


def misrounded(prose, rows):
    """The quoted points that miss a difference in a row or column by one in their last digit."""
    differences = {
        abs(Decimal(a) - Decimal(b))
        for line in [*rows, *zip(*rows, strict=False)]
        for a, b in combinations([x for x in line if re.fullmatch(r"\d+\.\d+", x)], 2)
    }
    found = []
    for quoted in map(Decimal, QUOTED.findall(prose)):
        digit = Decimal(1).scaleb(quoted.as_tuple().exponent)
        miss = min((abs(quoted - difference) for difference in differences), default=0)
        if digit / 2 < miss <= digit:
            found.append(str(quoted))
    return found


@pytest.mark.parametrize(("quoted", "wrong"), [("1.6", []), ("1.5", ["1.5"]), ("7.0", [])])
def test_only_a_near_miss_counts(quoted, wrong):
    assert misrounded(f"It is {quoted} points behind.", [["97.7"], ["96.1"]]) == wrong


def test_the_prose_under_a_table_subtracts_its_rounded_entries(site):
    checked, wrong = 0, []
    for path in site.glob("book/*.html"):
        page = BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")
        for table in page.select(".cell table"):
            under = table.find_parent(class_="cell").find_next_sibling()
            prose = under.get_text() if under else ""
            rows = [[td.text.strip() for td in tr.select("td")] for tr in table.select("tbody tr")]
            checked += bool(QUOTED.search(prose))
            wrong += [f"{path.name}: {quoted}" for quoted in misrounded(prose, rows)]
    assert checked >= 5 and wrong == []
