import re

from scorekeeper.config import bundled


def test_no_template_spells_out_a_path():
    templates = list(bundled("templates").rglob("*.html"))
    assert len(templates) > 40
    typed = [path.name for path in templates if re.search(r"""["']/[a-z"']""", path.read_text())]
    assert typed == []
