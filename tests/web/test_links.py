import re

from scorekeeper.config import bundled


def test_no_template_spells_out_a_path():
    templates = list(bundled("templates").rglob("*.html"))
    assert len(templates) > 40
    spelt = re.compile(r"""["']/[a-z"']""")
    typed = [path.name for path in templates if spelt.search(path.read_text("utf-8"))]
    assert typed == []
