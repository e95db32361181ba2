"""The notebooks and the examples in the docs run, on a tiny model."""

import re
from pathlib import Path

import nbclient
import nbformat
import pytest

ROOT = Path(__file__).parent.parent


@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/*.ipynb")), ids=lambda path: path.stem)
def test_notebook(path, model_folder, tmp_path):
    notebook = nbformat.read(path, 4)
    settings = next(cell for cell in notebook.cells if cell.cell_type == "code")
    settings.source = f"MODEL = {str(model_folder)!r}\nSIZE = 'smoke'\nSCENARIOS = 6"
    nbclient.execute(notebook, cwd=str(tmp_path))
    assert (
        sum("image/png" in output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", ())) >= 3
    )


def test_the_readmes_example(model_folder):
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text(encoding="utf-8"), re.S)
    names = {}
    exec(code.replace("allenai/OLMo-2-0425-1B-Instruct", str(model_folder)).replace("layer=8", "layer=2"), names)
    assert names["change"].get("tielean_margin")["value"] != 0


def test_links_between_pages_lead_somewhere():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("*/*.md")]:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
