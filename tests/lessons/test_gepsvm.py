"""What the GEPSVM chapter says that its explorers show."""

from twinlib.lessons import gepsvm


def accuracy(holder, name="test accuracy"):
    return float(holder.readouts[name].rstrip("%"))


def test_one_plane_fails_once_the_classes_cross():
    apart, crossed = (gepsvm.crossing().scene(gap=gap).panels for gap in (1.2, 0))
    assert [accuracy(panel, "training accuracy") for panel in apart] == [100, 100]
    assert max(accuracy(panel, "training accuracy") for panel in crossed) <= 75


def test_the_quotient_is_extreme_at_the_eigenvectors():
    shown = {values["angle"]: scene.readouts for values, scene in gepsvm.turning().scenes()}
    ranked = sorted(shown, key=lambda angle: float(shown[angle]["r(z)"]))
    assert (ranked[0], ranked[-1]) == (130, 40)
    assert [a for a in shown if shown[a]["angle between Mz and Nz"] == "0°"] == [40, 130]


def test_a_large_delta_takes_the_plane_off_its_class():
    small, large = (gepsvm.tikhonov().scene(delta=delta) for delta in (3, 100))
    assert accuracy(small) > 96 and accuracy(large) < 60
    distance = "mean distance of class +1 from plane 1"
    assert float(large.readouts[distance]) > 5 * float(small.readouts[distance])


def test_two_strays_spoil_the_cross():
    explorer = gepsvm.strays()
    assert accuracy(explorer.scene(t=1)) > 96
    assert accuracy(explorer.scene(t=3)) < 53


def test_rings_need_a_kernel_and_the_linear_model_is_not_called_flat():
    scene = gepsvm.rings().scene()
    linear, kernel = map(accuracy, scene.panels)
    assert linear < 55 and kernel > 98
    (warning,) = scene.warnings
    assert warning.startswith("With rule='raw'")
