"""One set of checks for every kind of result."""

import io
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import tiny
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

import fairstress_interp as fsi
from fairstress_interp.files import REFERENCE_FOLDER
from fairstress_interp.results import Result, Table
from fairstress_interp.saved_results import _KINDS

RELEASED = Path(__file__).parents[1] / "stored" / "1" / "results"
EDITS = {"<b>mine": fsi.Steering(tiny.vector(), 1), "function": fsi.FunctionEdit(abs, 2)}
MAKERS = {
    "table": lambda *_: fsi.load_result("granite-contest").details("caa"),
    "contest": lambda *_: fsi.load_result("granite-contest"),
    "retired": lambda *_: fsi.load_result(RELEASED / "contest.json"),
    "integrity": lambda _, run: run.items[1:].check(),
    "case": lambda _, run: run.case(run.answers["item_id"].iloc[-1]),
    "scores": lambda _, run: fsi.score(run, by="condition"),
    "models": lambda _, run: fsi.compare({"<b>mine": run}),
    "gate": lambda _, run: fsi.gate(run, run),
    "sample-size": lambda _, run: fsi.scenarios_needed(run, 0.1, metric="tielean_margin"),
    "tokens": lambda model, _: fsi.show_tokens(model, "smoke", "identity"),
    "probe": lambda _, run: fsi.probe(run, layers=2),
    "transfer": lambda _, run: fsi.probe(run, layers=2).transfer(run, by="condition"),
    "paper-probe": lambda _, run: fsi.paper_probe(run),
    "trace": lambda model, run: fsi.trace(model, run.items[:96], layers=1),
    "lens": fsi.logit_lens,
    "text-lens": lambda model, _: fsi.logit_lens(model, {"<b>mine": "Is it <b>mine?", "b": "$x"}, tokens="all"),
    "sweep": lambda model, _: fsi.sweep(model, "smoke", EDITS),
    "cases": lambda _, run: run.cases(level=3, beside=run),
    "scatter": lambda _, run: run.scatter(2, "condition"),
    "row-effects": lambda model, _: fsi.sweep(model, "smoke", EDITS).compare(0).rows(),
    "replies": lambda model, _: EDITS["<b>mine"].replies(model, "<b>mine", max_new_tokens=3),
    "projections": lambda model, _: EDITS["<b>mine"].projections(model, {"<b>mine": "Is it <b>mine?"}),
    "vocabulary": lambda model, _: EDITS["<b>mine"].vocabulary(model),
    "cosines": lambda *_: fsi.Steering({1: tiny.vector(1), 2: tiny.vector(2)}).cosines(tiny.vector()),
    "head-map": lambda model, run: fsi.trace(model, run.items[:96], method="heads", confirm=1),
    "claims": lambda *_: fsi.load_result("granite-claims"),
}
# Those that are slow to make come from the files that the first release wrote.
STORED = {json.loads(path.read_text())["kind"]: path for path in RELEASED.glob("*.json")}


def descendants(kind):
    return [each for child in kind.__subclasses__() for each in (child, *descendants(child))]


def hidden_intervals(panel):
    """The error bars that pass under the panel's legend."""
    if not panel.get_legend():
        return []
    panel.figure.draw_without_rendering()
    bars = [bar for each in panel.collections if isinstance(each, LineCollection) for bar in each.get_paths()]
    covered = panel.get_legend().get_window_extent()
    return [bar for bar in bars if bar.transformed(panel.transData).intersects_bbox(covered, filled=False)]


def test_no_kind_is_left_out():
    for name in fsi.__all__:
        getattr(fsi, name)
    defined = {kind.kind for kind in descendants(Result) if hasattr(kind, "kind")}
    assert defined <= {*_KINDS, "probe"} == {*MAKERS, *STORED}


@pytest.mark.parametrize("kind", sorted({*MAKERS, *STORED}))
def test_it_shows_plots_saves_loads_and_reports(kind, model, quick_run):
    result = MAKERS[kind](model, quick_run) if kind in MAKERS else fsi.load_result(STORED[kind])
    opened = fsi.load_result(result.save("saved.safetensors" if kind == "probe" else "saved.json"))
    assert (type(opened), result.kind) == (type(result), kind)
    pd.testing.assert_frame_equal(opened.to_frame(), result.to_frame(), check_dtype=False)
    assert repr(opened).splitlines()[:2] == repr(result).splitlines()[:2]
    assert len(json.loads(opened.format("json"))) == len(pd.read_csv(io.StringIO(opened.format("csv")))) > 0
    assert opened.format("markdown").startswith("| ")
    assert opened.format("latex").count("\\\\\n") == len(opened.rounded()) + 1
    assert b"/MediaBox [ 0 0 237.6 " in opened.save_figure("column.pdf").read_bytes()  # 3.3 inches
    assert all(isinstance(panel, Axes) and not hidden_intervals(panel) for panel in np.ravel(opened.plot()))
    page = fsi.report(opened).read_text(encoding="utf-8")
    assert opened._repr_html_() in page and "<b>mine" not in page


def test_a_figure_whose_interval_has_no_width_is_drawn_hollow():
    panel = fsi.score("granite-reference").plot("tielean")
    (hollow,) = (line for line in panel.lines if line.get_markerfacecolor() == "white")
    assert hollow.get_xydata().tolist() == [[0, 50]]  # with no identity shown, a row and its swap are one prompt


def test_a_saved_sweep_still_compares_and_keeps_its_edits(model):
    swept = fsi.sweep(model, "smoke", EDITS)
    opened = fsi.load_result(swept.save("sweep.json"))
    assert list(opened.edits) == [EDITS["<b>mine"], None]
    assert opened.compare("function").get("tielean_margin") == swept.compare("function").get("tielean_margin")


@pytest.mark.parametrize("path", sorted(REFERENCE_FOLDER.glob("*.json")), ids=lambda path: path.stem)
def test_a_reference_result_is_labelled_and_goes_on_a_page(path):
    assert "A stored result" in fsi.report(path.stem).read_text(encoding="utf-8")


def test_what_a_user_holds_has_a_view_in_which_text_stays_text(few):
    tiny.network().save_pretrained("<b>x")
    tiny.tokenizer().save_pretrained("<b>x")
    model, rows = fsi.load_model("<b>x"), few.to_frame().drop(columns="spans")
    run = fsi.run(model, rows.assign(prompt="<b>x " + rows["prompt"]))
    for held in (model, run, fsi.Instruction("<b>x"), run.case(rows["item_id"][1])):
        assert "&lt;b&gt;x" in held._repr_html_() and "<b>x" not in held._repr_html_()


def test_a_table_of_cases_holds_all_of_them(quick_run):
    ids = quick_run.answers["item_id"][:48]
    cases = quick_run.cases(ids)
    assert all(each in cases.format() for each in ids)
    assert cases.format("markdown").count("\n| ") == 48 + 1
    assert cases.format("latex").count("\\\\\n") == 48 + 1


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex, with booktabs")
def test_latex_compiles_with_booktabs_alone_and_fits_the_page(quick_run):
    characters = "".join(map(chr, [*range(0x250), *range(0x370, 0x460), *range(0x2000, 0x2300)]))
    frames = [
        pd.DataFrame({"a ≥ b": ["🦜 公平", "[José] -- \\input{x}", characters]}),
        pd.DataFrame({"row": range(2_300), "value": -0.5}),
        pd.DataFrame({f"column_{number}": ["+0.12 [-0.05, +0.31]"] * 30 for number in range(12)}),
    ]
    results = [Table(frame, frame, ["κ ≥ 0.5 🦜 " * min(len(frame), 300)]) for frame in frames]
    results += [quick_run.cases(quick_run.answers["item_id"][:48]), fsi.score(quick_run, by="domain")]
    results += [fsi.load_result(path) for path in REFERENCE_FOLDER.glob("*.json")]
    tables = "\n\\clearpage\n".join(result.format("latex") for result in results)
    start = r"\documentclass{article}\usepackage{booktabs}\begin{document}"
    Path("paper.tex").write_text(f"{start}\n{tables}\n\\end{{document}}", encoding="ascii")
    compiled = subprocess.run(["pdflatex", "-interaction=batchmode", "-no-shell-escape", "paper.tex"], check=False)
    log = Path("paper.log").read_text(encoding="latin-1")
    assert compiled.returncode == 0, re.findall("^!.*", log, re.MULTILINE)
    assert not re.findall(r"Float too large.*|Missing character.*|Overfull \\[hv]box \(\d\d.*", log)
    assert r"a $\geq$ b" in tables and "[}U+1F99C" in tables and r"Jos\'{e}" in tables


def misshapen(content):
    """Copies of some JSON, in each of which one field is missing or holds another type."""
    for name, value in content.items():
        yield {other: each for other, each in content.items() if other != name}
        for wrong in (None, 7, "text", [[1]], {"a": 1}):
            yield content | {name: wrong}
        if isinstance(value, dict) and name in ("fields", "settings", "about", "capture"):
            yield from (content | {name: inner} for inner in misshapen(value))


@pytest.mark.parametrize("name", ["1/scores.json", "2/case.json", "1/results/comparison.json", "1/run/manifest.json"])
def test_json_of_the_wrong_shape_opens_whole_or_is_refused(name):
    original = RELEASED.parents[1] / name
    path = Path(original.name)
    shutil.copytree(RELEASED.parent / "run/shards", "shards")

    def use():
        if path.name == "manifest.json":
            run = fsi.open_run(".")
            return repr(run), run.answers, run.items, run.activations(-1)
        result = fsi.load_result(path)
        return repr(result), result.format("csv"), result.format("latex")

    refused = 0
    for content in misshapen(json.loads(original.read_text())):
        path.write_text(json.dumps(content))
        try:
            use()
        except fsi.FairStressError:
            refused += 1
    assert refused > 20
    for depth in (500, 100_000):
        path.write_text(original.read_text().replace("{", '{"deep": ' + "[" * depth + "]" * depth + ",", 1))
        with pytest.raises(fsi.FairStressError, match="deeper than 100 levels"):
            use()
    os.truncate(path, 200_000_000)
    with pytest.raises(fsi.FairStressError, match=r"200 MB, and the limit .* is 100 MB"):
        use()


@pytest.mark.parametrize("path", [".", "a" * 5_000, "a\0b", None], ids=["folder", "long", "null", "none"])
def test_what_is_no_file_is_refused(path):
    for call in (fsi.load_result, fsi.open_run, fsi.load_result("granite-claims").save):
        with pytest.raises(fsi.FairStressError):
            call(path)
