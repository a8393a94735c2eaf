"""Sheets and keys as HTML. The maths is MathML, so a page is one file with no script in it."""

import re
from functools import cache
from html import escape
from importlib.resources import files
from string import ascii_lowercase
from urllib.parse import quote

from latex2mathml.converter import convert

from twinlib.coursework.paper import PART, Paper, worth
from twinlib.coursework.problem import Problem

STYLE = (files("twinlib.coursework") / "page.css").read_text(encoding="utf-8")
RUBRIC = (
    f"Show your working, and give exact answers: fractions and roots, not decimals. Each part "
    f"carries {PART} marks. Your numbers are your own.\n\n"
    r"A plane is $f(x) = w^\top x + b$, with $z = (w, b)$. $e$ is a vector of ones, and $D$ has "
    "the labels $y$ on its diagonal. $Z$ is the data, one point to a row, with a last column of "
    "ones. $E$ holds its rows of class ${+1}$, and $F$ those of class ${-1}$."
)


@cache
def formula(tex: str) -> str:
    """MathML would space a slash or a bar like a plus sign. As text they are set close."""
    mathml = re.sub(r"<mo[^>]*>(&#x0002F;|&#x0007C;)</mo>", r"<mtext>\1</mtext>", convert(tex))
    return re.sub(r"<math [^>]*>", "<math>", mathml)


def maths(text: str) -> str:
    """Typeset our own text, never a user's. Punctuation stays on the line of its formula."""
    return re.sub(r"\$(.+?)\$([.,:?]?)", lambda m: f"<span>{formula(m[1])}{m[2]}</span>", text)


def prose(text: str) -> str:
    blocks = filter(None, text.split("\n\n"))
    return maths("".join(b if b.startswith("<table") else f"<p>{b}</p>" for b in blocks))


def page(title: str, body: str, papers: list[Paper]) -> str:
    """A whole file. Each printed page of a paper has its code at the foot, should it come loose."""
    feet = "".join(
        f'@page s{paper.code} {{ @bottom-center {{ content: "sheet {paper.code}" }} }}'
        for paper in papers
    )
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{STYLE}{feet}</style></head>"
        f"<body><main>{body}</main></body></html>\n"
    )


def who(paper: Paper) -> str:
    name, id = (f"<bdi>{escape(text)}</bdi>" for text in paper.student)
    return " · ".join([name, *[id] * bool(paper.student.id), f"sheet {paper.code}"])


def section(number: int, problem: Problem, worked: bool) -> str:
    parts = (
        prose(part.question)
        + (
            f'<div class="steps">{prose(part.steps)}'
            f'<p class="answer"><b>Answer.</b> {maths(part.answer)}.</p></div>'
            if worked
            else ""
        )
        for part in problem.parts
    )
    return (
        f"<section><h2>{number}. {problem.title} <small>{worth(problem)} marks</small></h2>"
        f"{prose(problem.statement)}<ol>{''.join(f'<li>{part}</li>' for part in parts)}</ol>"
        "</section>\n"
    )


def sheet(title: str, paper: Paper, worked: bool = False) -> str:
    """One student's problems, with or without their solutions."""
    total = sum(map(worth, paper.problems))
    return (
        f'<article class="{"worked" if worked else "sheet"}" style="page: s{paper.code}">'
        f"<h1>{escape(title)}</h1>"
        f'<p class="who">{who(paper)} · {total} marks</p>{"" if worked else prose(RUBRIC)}\n'
        + "".join(section(i, p, worked) for i, p in enumerate(paper.problems, start=1))
        + "</article>\n"
    )


def answers(paper: Paper, steps: str) -> str:
    """One student's final answers, with a link to the file that has the steps."""
    lines = (
        f"<li><b>{problem.title}</b> "
        + " ".join(
            f'<span class="part">({letter}) {maths(f"{part.answer}.")}</span>'
            for letter, part in zip(ascii_lowercase, problem.parts, strict=False)
        )
        + "</li>"
        for problem in paper.problems
    )
    return (
        f'<section class="answers"><h2>{who(paper)} <small><a href="{quote(steps)}">the steps</a>'
        f"</small></h2><ol>{''.join(lines)}</ol></section>\n"
    )


def pages(title: str, papers: list[Paper]) -> dict[str, str]:
    """Return every page, by the name of its file."""
    written, key = {}, f"Key to {title}"
    sheets, summary = [], []
    for paper in papers:
        sheets.append(sheet(title, paper))
        written[f"sheets/{paper.stem}.html"] = page(
            f"{title}: {paper.student}", sheets[-1], [paper]
        )
        steps = f"key/key-{paper.stem}.html"
        written[steps] = page(f"{key}: {paper.student}", sheet(key, paper, worked=True), [paper])
        summary.append(answers(paper, steps))
    written["all-sheets.html"] = page(title, "".join(sheets), papers)
    written["key.html"] = page(key, f"<h1>{escape(key)}</h1>{''.join(summary)}", [])
    return written
