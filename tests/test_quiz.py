import pytest
from bs4 import BeautifulSoup
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

from twinlib.lessons import Question, quiz, say


def shown(function, *arguments):
    InteractiveShell.instance()
    try:
        with capture_output() as captured:
            function(*arguments)
    finally:
        InteractiveShell.clear_instance()
    (output,) = captured.outputs
    return output.data


def ask(text):
    return Question(text, right=("yes", "Because."), wrong=[("no", "Hardly."), ("maybe", "Never.")])


def test_the_right_answer_moves_about_even_when_the_questions_are_alike():
    page = BeautifulSoup(shown(quiz, *[ask("Same?")] * 3)["text/html"], "html.parser")
    places = [[label.text for label in form("label")].index("yes") for form in page("form")]
    assert len(set(places)) > 1


def test_only_the_documented_marks_become_html():
    html = shown(quiz, ask("Is <b>$a<b*c*d$</b> in `x*y*z` *or $t$*?"))["text/html"]
    assert BeautifulSoup(html, "html.parser").legend.decode_contents() == (
        r'1. Is &lt;b&gt;<span class="math">\(a&lt;b*c*d\)</span>&lt;/b&gt; in <code>x*y*z</code> '
        r'<em>or <span class="math">\(t\)</span></em>?'
    )


def test_an_answer_made_of_maths_has_a_name_that_can_be_read_aloud():
    question = Question("Size?", right=(r"$2 \times 3$", "Yes."), wrong=[("six", "No.")])
    page = BeautifulSoup(shown(quiz, question)["text/html"], "html.parser")
    assert {button.get("aria-label") for button in page("input")} == {"2 times 3", None}


def test_in_print_the_key_names_the_right_letter_and_explains_the_others(monkeypatch):
    monkeypatch.setenv("TWINLIB_STATIC", "print")
    asked, key = shown(quiz, ask("Really?"))["text/markdown"].split("**Answers**")
    letter = asked[asked.index(" yes") - 2]
    assert f"**1. ({letter})** Because." in key
    assert "Hardly." in key and "Never." in key and "Hardly." not in asked


@pytest.mark.parametrize(
    ("right", "wrong"), [("no", [("a", "b")]), (("a", "b"), []), (("a", "b"), [("c", "")])]
)
def test_a_question_without_its_explanations_is_refused(right, wrong):
    with pytest.raises(ValueError, match="answer, why"):
        Question("Why?", right, wrong)


def test_say_does_not_turn_an_indented_line_into_code():
    assert shown(say, "One.\n\n    Two, $x$.\n    ")["text/markdown"].strip() == "One.\n\nTwo, $x$."
