import json

import pytest

from borneout.errors import BorneoutError
from borneout.search import weights


def test_weights_of_another_format_are_refused(tmp_path):
    (tmp_path / weights.SETTINGS).write_text(json.dumps({"format": weights.FORMAT + 1}))
    with pytest.raises(BorneoutError, match=f"have format {weights.FORMAT + 1}"):
        weights.checked(tmp_path)
