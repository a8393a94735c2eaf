"""The warnings that twinlib's estimators give, beside scikit-learn's ``ConvergenceWarning``."""


class FlatPlaneWarning(UserWarning):
    """A twin method found w = 0: one of its functions is constant and marks no plane."""


class ScaleWarning(UserWarning):
    """The features are so large or so small that the model's parameters lose their meaning."""
