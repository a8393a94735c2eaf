"""The opening figure shows what the landing page says."""

from twinlib.lessons.index import opening


def scores(**settings):
    panels = opening().scene(**settings).panels
    return [float(panel.readouts["right on new points"].rstrip("%")) for panel in panels]


def test_two_lines_separate_the_cross_until_C_grows():
    svm, twin = scores()
    assert svm < 70 and twin > 90
    assert scores(C=10.0)[1] < 60 and opening().scene(C=10.0).warnings


def test_ksvm_follows_the_moons():
    svm, local = scores(name="moons", method="kSVM", C=1.0)
    assert local > svm + 8
