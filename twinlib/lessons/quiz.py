"""Multiple-choice quizzes in plain HTML and CSS, so that they need neither kernel nor script."""

import html
import os
import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib.resources import files
from string import ascii_lowercase

from IPython.display import HTML, Markdown, display

Answer = tuple[str, str]

MARKUP = re.compile(r"\$(.+?)\$|`(.+?)`|\*\*(.+?)\*\*|\*(\S.*?)\*", re.DOTALL)


@dataclass(frozen=True)
class Question:
    """One question of a quiz. Any text may hold ``$maths$``, code in backticks and ``*stress*``.

    Parameters
    ----------
    text : str
        The question.
    right : (str, str)
        The right answer, and why it is right.
    wrong : list of (str, str)
        Each wrong answer, and why it is wrong.
    """

    text: str
    right: Answer
    wrong: Sequence[Answer]

    def __post_init__(self) -> None:
        pairs = [self.right, *self.wrong]
        if len(pairs) < 2 or any(isinstance(p, str) or len(p) != 2 or not all(p) for p in pairs):
            raise ValueError(
                f"The question {self.text!r} needs right=(answer, why) "
                "and wrong=[(answer, why), ...] with at least one wrong answer."
            )


def quiz(*questions: Question) -> None:
    """Show the questions. Choosing an answer reveals why it is right or wrong."""
    if os.environ.get("TWINLIB_STATIC") == "print":
        display(Markdown(_on_paper(questions)))
    elif os.environ.get("TWINLIB_PRINT"):
        forms = {"text/html": _on_screen(questions), "text/markdown": _on_paper(questions)}
        display(forms, raw=True)
    else:
        display(HTML(_on_screen(questions)))


def _shuffled(questions: Sequence[Question]) -> Iterator[tuple[Question, list[Answer]]]:
    """Mix the answers, the same way in every run; the right one never stays put three times."""
    places: list[int] = []
    for question in questions:
        answers = list(question.wrong)
        free = [i for i in range(len(answers) + 1) if places[-2:] != [i, i]]
        places.append(random.Random(question.text).choice(free))
        answers.insert(places[-1], question.right)
        yield question, answers


def _inline(text: str) -> str:
    """Turn text into HTML. Only the four marks of MARKUP have a meaning; the rest stays text."""

    def tag(match: re.Match[str]) -> str:
        maths, code, strong, stress = match.groups()
        if maths:
            return rf'<span class="math">\({maths}\)</span>'
        if code:
            return f"<code>{code}</code>"
        name = "strong" if strong else "em"
        return f"<{name}>{MARKUP.sub(tag, strong or stress)}</{name}>"

    return MARKUP.sub(tag, html.escape(text))


def _spoken(answer: str) -> str:
    """Typeset maths is left out of a button's name, so name it by the TeX, less its backslashes."""
    words = " ".join(re.sub(r"[$\\]", " ", answer).split())
    return f' aria-label="{html.escape(words)}"' if "$" in answer else ""


def _on_screen(questions: Sequence[Question]) -> str:
    style = (files("twinlib.lessons") / "quiz.css").read_text(encoding="utf-8")
    parts = [f'<div class="twinlib-quiz"><style>{style}</style>']
    for number, (question, answers) in enumerate(_shuffled(questions), 1):
        # A form to each question keeps its radio buttons apart from all others on the page.
        parts.append(f"<form><fieldset><legend>{number}. {_inline(question.text)}</legend>")
        for answer, why in answers:
            right = (answer, why) == tuple(question.right)
            parts.append(
                f'<div class="{"right" if right else "wrong"}">'
                f'<label><input type="radio" name="answer"{_spoken(answer)}>'
                f"<span>{_inline(answer)}</span></label>"
                f'<div aria-live="polite"><p><strong>{"Right." if right else "Not so."}</strong> '
                f"{_inline(why)}</p></div></div>"
            )
        parts.append("</fieldset></form>")
    return "".join(parts) + "</div>"


def _on_paper(questions: Sequence[Question]) -> str:
    asked, key = [], ["**Answers**"]
    for number, (question, answers) in enumerate(_shuffled(questions), 1):
        lettered = list(zip(ascii_lowercase, answers, strict=False))
        options = [f"({letter}) {answer}" for letter, (answer, _) in lettered]
        asked.append("\\\n".join([f"**{number}.** {question.text}", *options]))
        right = ascii_lowercase[answers.index(question.right)]
        others = [f"*Not ({letter}):* {why}" for letter, (_, why) in lettered if letter != right]
        key.append(" ".join([f"**{number}. ({right})** {question.right[1]}", *others]))
    return "\n\n".join(asked + key)
