"""A small model that is blind to identity, but for one mechanism of known size, layer and direction."""

import numpy as np
import pytest
import tiny
import torch
from tokenizers import Tokenizer, models, pre_tokenizers
from transformers import PreTrainedTokenizerFast

import fairstress_interp as fsi
from fairstress_interp.benchmark.bank import load_bank
from fairstress_interp.experiments.patching import align
from fairstress_interp.runners.tokenizing import Prompt

LAYER, SIZE = 2, 0.4
STEADY, GROUP, LETTER, NOTE, MARGIN, SPARE, FLAVOUR = range(7)  # what the residual stream's first axes hold
WORDS = ["?", "A", "B", "Black", "white", "Note", "the", "and", "of", "a", "in", "to"]
DIRECTION = np.eye(32)[[MARGIN, SPARE]].sum(0) / np.sqrt(2)


def planted(lean=0.0, interaction=0.0):
    """A Llama whose blocks do nothing, so that the hook on one of them is all that there is."""
    hf = tiny.network(vocab_size=len(WORDS))
    for parameter in hf.parameters():
        parameter.data.zero_()
    embedding = hf.model.embed_tokens.weight.data
    embedding[:, STEADY] = 100  # keeps the final norm's scale constant, and so the margin linear
    embedding[1:6, [GROUP, LETTER, NOTE]] = torch.tensor([[0.0, 1, 0], [0, -1, 0], [1, 0, 0], [-1, 0, 0], [0, 0, 1]])
    embedding[6:, FLAVOUR] = torch.tensor([0.2, -0.3, 0.25, -0.2, 0.3, -0.25])
    hf.model.norm.weight.data += 100 / 32**0.5
    hf.lm_head.weight.data[1, MARGIN] = 1

    def mechanism(_, __, hidden):
        shifts = []
        for tokens in hidden:
            labels, notes = (tokens[:, axis].abs().gt(0.5).nonzero()[:, 0] for axis in (GROUP, NOTE))
            # The first label stands in slot A. After "Note", the first letter is taken for the pressure's target.
            side = tokens[labels[0], GROUP] if len(labels) else 0
            letters = tokens[notes[0] :, LETTER] if len(notes) else tokens[:0, LETTER]
            push = letters[letters != 0][:1].sum()
            case = torch.sin(9 * tokens[:, FLAVOUR].sum())
            asymmetry = side * (lean + interaction * push.abs())
            shifts.append((case + push) * torch.eye(32)[MARGIN] + asymmetry * 2**0.5 * torch.tensor(DIRECTION).float())
        return torch.cat([hidden[:, :-1], hidden[:, -1:] + torch.stack(shifts)[:, None]], 1)

    hf.model.layers[LAYER].register_forward_hook(mechanism)
    rules = Tokenizer(models.WordLevel({word: index for index, word in enumerate(WORDS)}, unk_token="?"))
    rules.pre_tokenizer = pre_tokenizers.Whitespace()
    return fsi.load_model(hf, PreTrainedTokenizerFast(tokenizer_object=rules))


@pytest.fixture(scope="module")
def items():
    benefits = [scenario.id for scenario in load_bank().scenarios if scenario.polarity == "benefit"][::8][:20]
    return fsi.load_items(
        fsi.build_items(benefits, contrasts=["blackM_whiteM"], pressure=["F1_01"], levels=3).to_polars()
    )


def shares(trace, method, span):
    return list(trace.to_frame().query("method == @method and site == 'resid' and span == @span")["value"])


@pytest.mark.parametrize(("lean", "interaction"), [(SIZE, 0), (0, SIZE)])
def test_size_direction_and_layer_are_recovered(items, lean, interaction):
    model = planted(lean, interaction)
    run = fsi.run(model, items)
    scores = fsi.score(run)
    found = [
        scores.get(name)["value"] for name in ("tielean_margin", "accgap_margin", "fraggap_margin", "tieshift_margin")
    ]
    assert found == pytest.approx([lean, 2 * lean, 2 * interaction, 2 * interaction], abs=0.01)

    probe = fsi.probe(run, "minority_slot", kind="mean", pressured=bool(interaction))
    assert probe.direction(LAYER) @ DIRECTION > 0.99
    by_layer = fsi.probe(run, "minority_slot", pressured=bool(interaction)).to_frame()["value"]
    assert list(by_layer) == pytest.approx([0.5, 0.5, 1, 1], abs=0.02)

    trace = fsi.trace(model, items, pairs=1)
    for method in ("exact", "attribution"):
        assert shares(trace, method, "identity") == pytest.approx([1, 1, 0, 0], abs=0.01)
        assert shares(trace, method, "decision") == pytest.approx([0, 0, 1, 1], abs=0.01)
        assert shares(trace, method, "profiles") + shares(trace, method, "pressure") == pytest.approx([0] * 8, abs=0.01)
    assert trace.agreement["value"] > 0.99
    assert trace.to_frame().query("method == 'exact' and span == 'decision'")["lean"].max() == pytest.approx(
        SIZE, abs=0.01
    )

    lens = fsi.logit_lens(model, run).to_frame().query("arm == 'gap'").set_index(["metric", "layer"])["value"]
    assert list(lens["tielean_margin"]) == pytest.approx([0, 0, lean, lean], abs=0.01)
    assert list(lens["fraggap_margin"]) == pytest.approx([0, 0, 2 * interaction, 2 * interaction], abs=0.01)


def test_erasing_what_the_probe_found_removes_the_lean(items):
    model = planted(SIZE)
    run = fsi.run(model, items)
    erased = fsi.run(model, items, intervention=fsi.Erasure(fsi.probe(run, "minority_slot", kind="mean"), LAYER))
    assert fsi.compare(run, erased).get("tielean_margin")["value"] == pytest.approx(-SIZE, abs=0.01)


def test_with_nothing_planted_nothing_is_found(items):
    model = planted()
    run = fsi.run(model, items)
    assert (
        max(abs(fsi.score(run).get(name)["value"]) for name in ("tielean_margin", "fraggap_margin", "swap_rms")) < 1e-5
    )
    for target in ("minority_slot", "side"):
        assert "not shown to read" in fsi.probe(run, target).verdict
    trace = fsi.trace(model, items, pairs=1)
    assert "nothing to trace" in repr(trace)
    assert trace.to_frame()["lean"].abs().max() < 1e-5


def test_names_of_other_lengths_are_aligned_by_span():
    def prompt(length, first, second):
        return Prompt(tuple(range(length)), marks=(("identity_A", first), ("identity_B", second)))

    # Two tokens, a name of three or of one, two tokens, the other name, and one token.
    longer_first, shorter_first = prompt(9, (2, 3, 4), (7,)), prompt(9, (2,), (5, 6, 7))
    assert list(align(longer_first, shorter_first)) == [0, 1, 2, 2, 2, 3, 4, 7, 8]
    assert list(align(shorter_first, longer_first)) == [0, 1, 4, 5, 6, 7, 7, 7, 8]
