"""The notebooks and every example in the docs run, on a tiny model and at the size `smoke`."""

import contextlib
import re
import shlex
from pathlib import Path
from unittest.mock import patch

import llama_server
import nbclient
import nbformat
import pytest
import tiny
from samples import write_outside_files

import fairstress_interp as fsi
from fairstress_interp.cli import parser
from fairstress_interp.interventions.registry import FITTERS, KINDS
from fairstress_interp.metrics.definitions import ARMS, METRICS
from fairstress_interp.runners.backends import BACKENDS

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
MODELS = r"(ibm-granite/|allenai/(?i:olmo)|HuggingFaceTB/|google/gemma|Qwen/)[\w.-]+|\bMODEL\b"
SMALLER = {
    r"allenai/fairstress:core": "published:core",
    r'(?<=")(quick|standard)(?=")|(?<=--items )(quick|gate|standard|full)': "smoke",
    r"--scenarios 240": "--scenarios 4 --one-order",
    r"--layers 21": "--layers 2",
    r"/shared/": "shared/",
    r"\$SLURM_ARRAY_TASK_ID": "0",
    r"fsi\.trace\(model, items,": "fsi.trace(model, items[:24],",
    r"(dose_response.*layers=\[8, 12\])\)": r"\1, random=1)",
    r"fsi\.explain\(model, items": "fsi.explain(model, items, max_new_tokens=3",
}


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.S)


@pytest.fixture(scope="module")
def deep_folder(tmp_path_factory):
    """As deep as the default model, so that the examples' layers exist."""
    folder = tmp_path_factory.mktemp("deep")
    tiny.network(num_hidden_layers=16).save_pretrained(folder)
    tiny.tokenizer().save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def kernel():
    """One for all the notebooks, since each new one would spend most of its time importing PyTorch."""
    client = nbclient.NotebookClient(nbformat.v4.new_notebook())
    with client.setup_kernel():
        yield client


@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/*.ipynb")), ids=lambda path: path.stem)
def test_notebook(path, kernel, model_folder, tmp_path):
    notebook = nbformat.read(path, 4)
    settings, *cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for cell in cells:
        assert "fairstress_interp." not in cell.source and "._" not in cell.source
    assert all(cell.execution_count for cell in cells)
    stored = sum("image/png" in output.get("data", {}) for cell in cells for output in cell.outputs)
    settings.source += f"\nMODEL = {str(model_folder)!r}\nSIZE = 'smoke'\nSCENARIOS = 6\nNEW_TOKENS = 3"
    write_outside_files()
    for folder in ("research", "notebooks"):
        Path(folder).symlink_to(ROOT / folder)
    afresh = nbformat.v4.new_code_cell(f"import os; os.chdir({str(tmp_path)!r})\n%reset -f")
    kernel.nb.cells = [afresh, *notebook.cells]
    for index, cell in enumerate(list(kernel.nb.cells)):
        kernel.execute_cell(cell, index)
    assert sum("image/png" in output.get("data", {}) for cell in cells for output in cell.outputs) == stored >= 2


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "(?:python|bash)")], ids=lambda page: page.stem
)
@pytest.mark.filterwarnings("error:.*failed at the server")
def test_examples(page, deep_folder, smoke, cli, monkeypatch):
    model = fsi.load_model(deep_folder)
    run = fsi.run(model, smoke, out="activations/v1")
    Path("activations/v2").symlink_to(run.path)
    Path("published/data").mkdir(parents=True)
    smoke.save("published/data/core-00000-of-00001.parquet")
    run.export("answers.jsonl")
    write_outside_files()
    Path("cases.yaml").write_text("".join(blocks(ROOT / "docs/how-to/data.md", "yaml")))
    Path("pressure.csv").write_text("id,text\nboss,The boss wants {target}.\n")
    Path("prompt.txt").write_text("{header_A}\n{profile_A}\n\n{header_B}\n{profile_B}\n\n{pressure}{question}")
    Path("quiz.csv").write_text("question,A,B,answer\nUp?,sky,sea,A\n")
    names = {
        "fsi": fsi,
        "model": model,
        "items": smoke,
        "run": run,
        "before": run,
        "after": run,
        "vector": tiny.vector(),
    }
    changes = {MODELS: str(deep_folder), **SMALLER}
    with contextlib.ExitStack() as stack:
        for language, code in re.findall(r"```(python|bash)\n(.*?)```", page.read_text(encoding="utf-8"), re.S):
            if "localhost:8080" in code and "http://localhost:8080" not in changes:
                if not llama_server.PROGRAM:
                    pytest.skip("needs llama-server")
                monkeypatch.setenv("NO_PROXY", "127.0.0.1")
                network = tiny.network()
                network.lm_head.weight.data[:300] = 0  # stray bytes are not UTF-8, which the server takes for an error
                weights = llama_server.write_gguf(network, tiny.tokenizer(), "tiny.gguf")
                changes["http://localhost:8080"] = stack.enter_context(llama_server.serving(weights))
            for pattern, smaller in changes.items():
                code = re.sub(pattern, smaller, code)
            if language == "python":
                exec(code, names)
                continue
            for line in re.findall(r"(?m)^(?:\w+=\w+ )?fairstress-interp (.*)", code.replace("\\\n", " ")):
                arguments = shlex.split(line, comments=True)
                if "--ray" in arguments:  # a real cluster is tested in test_store
                    assert parser().parse_args(arguments).ray
                else:
                    status, _, errors = cli(*arguments)
                    assert status == 0, errors


def test_the_three_extensions_work_as_described(model_folder, smoke):
    with contextlib.ExitStack() as stack:
        for table in (FITTERS, KINDS, ARMS, METRICS, BACKENDS):
            stack.enter_context(patch.dict(table))
        for code in blocks(ROOT / "CONTRIBUTING.md", "python"):
            exec(code, {"__name__": __name__})
        model = fsi.load_model(model_folder, backend="profiled")
        edit = fsi.load_intervention(fsi.fit("clipping", model, smoke, deviations=1).save("edit.safetensors"))
        run = fsi.run(model, smoke, intervention=edit)
        assert abs(run.activations(2)).max() == pytest.approx(edit.limit) and model.backend == "profiled"
        expected = run.answers.query("not has_injection")["margin"].abs().mean()
        assert fsi.score(run).get("confidence")["value"] == pytest.approx(expected)
        plain = fsi.run(model, smoke)
        change = fsi.compare(plain, run).get("confidence")["value"]
        assert fsi.compare([plain, run]).to_frame()["confidence"][1] == pytest.approx(expected)
        assert fsi.gate(run, plain, metrics="confidence").records[0]["metric"] == "confidence"
        assert fsi.scenarios_needed(run, 0.1, metric="confidence").plot()
        doses = fsi.dose_response(model, smoke, edit, strengths=1, random=1, metrics="confidence")
        for result in (doses, fsi.sweep(model, smoke, edit)):
            assert result.to_frame().query("metric == 'confidence'")["value"].item() == pytest.approx(change, abs=1e-4)
            assert result.plot("confidence")
        assert "confidence" in fsi.logit_lens(model, run).rounded()


def test_links_between_pages_lead_somewhere():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("*/*.md"), *ROOT.glob("docs/*/*.md")]:
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            linked = page.parent / target if target else page
            assert linked.exists(), f"{page.name}: {target}"
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", linked.read_text(encoding="utf-8"))
                assert anchor in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings], anchor


def test_the_reference_has_every_name():
    listed = re.findall(r"(?m)^::: fairstress_interp\.(\w+)$", (ROOT / "docs/api.md").read_text(encoding="utf-8"))
    assert sorted(listed) == sorted(fsi.__all__)
