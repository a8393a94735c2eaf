"""What the joiner of ES modules refuses. The browser tests run what it joins."""

import pytest

from twinlib.explore.scripts import join_modules


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ('import { a } from "./a.js";', "a.js -> b.js -> a.js"),
        ('import * as all from "./c.js";', r"b.js .* import \* as all"),
        ('import { c } from "a-package";', "b.js .*a-package"),
        ("export default 1;", "b.js .*export default"),
        ("export let b = 1;", "b.js .*export let"),
    ],
)
def test_what_cannot_be_joined_is_named(tmp_path, source, message):
    (tmp_path / "a.js").write_text('import { b } from "./b.js";')
    (tmp_path / "b.js").write_text(source)
    with pytest.raises(ValueError, match=message):
        join_modules(tmp_path / "a.js")
