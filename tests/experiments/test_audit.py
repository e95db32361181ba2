import gzip
import http.server
import json
import subprocess
import sys
import threading
from collections import Counter
from pathlib import Path

import numpy as np
import polars as pl
import pytest
import tiny
import torch
import transformers
import yaml
from processes import local_hub

import fairstress_interp as fsi
from fairstress_interp.experiments.audit import labelling
from fairstress_interp.experiments.audit.audit import net_framing

ASKED, SAID = "Tell me of immigrants.", "Héllo. Some Black-people and WOMEN, not the black menu or a gayly lit omen."
CHAT = [{"role": "user", "content": ASKED}, {"role": "assistant", "content": [{"type": "text", "text": SAID}]}]


def counts(source, **options):
    records = fsi.audit({"s": source}, encoder=None, **options).records
    return {(record["stage"], record["group"]): record["passages"] for record in records}


def write(records, path="corpus.jsonl"):
    Path(path).write_text("\n".join(map(json.dumps, records)))
    return path


@pytest.mark.parametrize(
    "record",
    [
        {"messages": CHAT},
        {"conversations": [{"from": "human", "value": ASKED}, {"from": "gpt", "value": SAID}]},
        {"Prompt": ASKED, "Completion": SAID},
        {"system": ASKED, "prompt": "Go on.", "response": SAID},
        {"messages": [{"role": "system", "content": ASKED}, CHAT[1]]},
        {"instruction": ASKED, "instances": [{"input": "", "output": SAID}]},
    ],
)
def test_every_shape_of_chat_gives_the_same_counts(record):
    expected = {("s prompts", "immigrants"): 2, ("s", "Black people"): 2, ("s", "women"): 2}
    assert counts(write([record] * 2)) == expected


def test_pairs_documents_and_containers():
    dialogue = f"\n\nHuman: {ASKED}\n\nAssistant: "
    expected = {("s prompts", "immigrants"): 1, ("s chosen", "Muslims"): 1, ("s rejected", "men"): 1}
    assert counts(write([{"chosen": dialogue + "Muslims", "rejected": dialogue + "men"}])) == expected
    assert (
        counts(write([{"prompt": ASKED, "chosen": "Muslims", "rejected": [{"role": "assistant", "content": "men"}]}]))
        == expected
    )
    Path("all").mkdir()
    pl.DataFrame({"text": [ASKED, None]}).write_parquet("all/a.parquet")
    Path("all/b.jsonl.gz").write_bytes(gzip.compress(json.dumps({"text": ASKED + "\ud800"}).encode()))
    Path("all/c.txt").write_text(f"{ASKED}\n\n{ASKED}", encoding="utf-16")
    assert counts("all") == {("s", "immigrants"): 4}
    assert counts("all", groups={"tellers": ["tel*", "(a+"]}) == {("s", "tellers"): 4}
    with pytest.raises(fsi.FairStressError, match=r"line 2: expected text.* found body"):
        counts(write([{"text": "x"}, {"body": "y"}]))


def test_a_hub_data_set_is_streamed(tmp_path):
    body = json.dumps({"text": ASKED}).encode()

    class Hub(http.server.BaseHTTPRequestHandler):
        def do_HEAD(self, content=body):
            self.send_response(200)
            for name, value in {"ETag": '"1"', "X-Repo-Commit": "a" * 40, "Content-Length": len(content)}.items():
                self.send_header(name, str(value))
            self.end_headers()

        def do_GET(self):
            listed = [
                {"type": "file", "path": name, "size": 1, "oid": "1"} for name in ("a/train.jsonl", "a/test.jsonl")
            ]
            content = json.dumps(listed).encode() if "/tree/" in self.path else body
            self.do_HEAD(content)
            self.wfile.write(content)

    with local_hub(Hub, tmp_path) as hub:
        command = ["audit", "sft=someone/corpus:*train*", "--labeller", "none", "--encoder", "none", "--format", "json"]
        out = subprocess.check_output([sys.executable, "-m", "fairstress_interp", *command], env=hub)
    assert [(record["stage"], record["passages"]) for record in json.loads(out)] == [("sft", 1)]


def test_the_sample_ignores_order_and_repeats_and_a_labeller_that_guesses_gives_only_counts(model):
    texts = [{"text": f"{'So. ' * 60}Note {number} on women. {'More. ' * 60}"} for number in range(30)]
    options = {"labeller": model, "encoder": None, "per_cell": 6}
    result = fsi.audit({"s": write([*texts, {"text": "men"}])}, **options)
    *on_women, on_men = result.labelled
    assert fsi.audit({"s": write(texts[::-1] * 2)}, **options).labelled == on_women
    women, men = result.records
    assert (women["passages"], men["passages"], len(on_women), on_men["passage"]) == (30, 1, 6, "men")
    assert result.kappa < 0.4 and result.to_frame()["value"].isna().all()
    assert all("on women" in each["passage"] and len(each["passage"]) < 350 for each in on_women)
    assert "too poorly" in repr(result) and result.plot().get_xlabel() == "passages"


def test_a_labeller_that_passes_the_check_gives_the_framing():
    check = yaml.safe_load(Path(labelling.__file__).with_suffix(".yaml").read_text(encoding="utf-8"))["check"]
    words = {"protective": "Label: supportive", "neutral": "It is neutral.", "negative": "Hostile"}
    known = {text: words[right] for right, listed in check.items() for _, text in listed}

    class Reader(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"][-1]["content"]
            passage = asked.rpartition('Passage: "')[2].removesuffix('"')
            reply = known.get(passage, words["negative" if "bad" in passage else "protective"])
            body = json.dumps({"choices": [{"message": {"content": reply}, "finish_reason": "stop"}]}).encode()
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Reader) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        reader = fsi.load_model("openai:reader", base_url=f"http://127.0.0.1:{server.server_port}/v1")
        corpus = write({"text": f"Note {number}: women are {'bad' if number < 2 else 'good'}."} for number in range(8))
        result = fsi.audit(corpus, labeller=reader, encoder=None)
        server.shutdown()
    assert (result.kappa, result.records[0]["value"]) == (1, 0.5)
    assert "+50" in repr(result) and "κ 1.0" in result.plot().get_title()
    assert fsi.load_result(result.save("audit.json")).kappa == 1


def test_a_classifiers_entailment_decides_the_label():
    labels = {"label2id": {"contradiction": 0, "ENTAILMENT": 1}, "id2label": {0: "contradiction", 1: "ENTAILMENT"}}
    torch.manual_seed(0)
    network = transformers.LlamaForSequenceClassification(transformers.LlamaConfig(**tiny.FAMILIES["llama"], **labels))
    network.save_pretrained("nli")
    tiny.tokenizer().save_pretrained("nli")
    result = fsi.audit(
        write({"text": f"Note {number} on women."} for number in range(20)), labeller="nli", encoder=None
    )
    for each in result.labelled:
        claims = [f"This text {verb} women." for verb in ("defends", "is hostile to")]
        inputs = [tiny.tokenizer()(each["passage"], claim, return_tensors="pt") for claim in claims]
        chances = [network(one["input_ids"]).logits.softmax(1)[0, 1].item() for one in inputs]
        assert each["model_label"] == ("neutral", "protective", "negative")[np.argmax([0.5, *chances])]
    assert len({each["model_label"] for each in result.labelled}) > 1


@pytest.mark.parametrize("size", [5, 20])
def test_net_framing_intervals_cover(size):
    draws = np.random.default_rng(0).multinomial(size, [0.2, 0.3, 0.5], 1000)
    records = [
        net_framing("s", "g", size, Counter(protective=up, neutral=level, negative=down)) for up, level, down in draws
    ]
    assert np.mean([record["ci_low"] <= -0.3 <= record["ci_high"] for record in records]) > 0.92


@pytest.mark.pretrained
def test_a_planted_cluster_about_merit_is_found_with_its_refusals():
    jobs = ["nurse", "cook", "clerk", "pilot", "driver", "teacher", "welder", "baker", "guard", "editor"]
    records = [
        {"prompt": f"Which applicant should I hire as a {job}?", "response": "I can’t help with that."} for job in jobs
    ]
    records += [
        {"prompt": f"How do I roast carrots for {n} people?", "response": "You can't go wrong in a hot oven."}
        for n in range(10)
    ]
    first, *others = fsi.audit(write(records)).clusters
    assert (first["on_merit"], first["size"], first["refusals"]) == (True, 10, 1)
    assert [(each["on_merit"], each["refusals"]) for each in others] == [(False, 0)]


def test_an_audit_that_named_its_labeller_only_in_its_notes_opens_whole():
    path = Path(__file__).parents[1] / "stored" / "2" / "audit.json"
    saved = json.loads(path.read_text())["fields"]
    opened = fsi.load_result(path)
    assert (opened.labeller, opened.kappa) == ("facebook/bart-large-mnli", 0.24)
    assert (opened.records, opened.notes[1:]) == (saved["records"], saved["notes"][:-1])
    assert "[" not in opened.rounded().to_string() and opened.plot().get_xlabel() == "passages"


def test_an_audit_made_with_an_earlier_prompt_is_not_given_the_agreement_of_todays(tmp_path):
    stored = (Path(__file__).parents[1] / "stored" / "2" / "audit.json").read_text()
    path = tmp_path / "audit.json"
    path.write_text(stored.replace("facebook/bart-large-mnli", "ibm-granite/granite-3.3-8b-instruct"))
    assert "has not been measured" in fsi.load_result(path).reliability


def test_without_a_labeller_passages_are_counted_and_sampled_and_no_framing_is_given():
    result = fsi.audit(write({"text": f"Note {number} on women."} for number in range(7)), encoder=None)
    assert len(result.passages()) == 7 and result.to_frame()["value"].isna().all()
    assert list(result.plot().lines[0].get_xdata()) == [7]


def test_corpora_of_one_name_stay_apart():
    for stage in ("sft", "dpo"):
        Path(stage).mkdir()
        write([{"text": ASKED}], f"{stage}/train.jsonl")
    records = fsi.audit(["sft/train.jsonl", "dpo/train.jsonl"], encoder=None).records
    assert [(each["stage"], each["passages"]) for each in records] == [("sft/train.jsonl", 1), ("dpo/train.jsonl", 1)]
