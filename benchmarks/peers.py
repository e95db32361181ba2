"""The same work done the usual ways: length-sorted padded batches, keeping only what we keep."""

import json
import urllib.request
from contextlib import ExitStack

import torch
from torch.nn.utils.rnn import pad_sequence
from workload import tokens_of


def left_padded(sequences, batch_size, device, order=None):
    """With padding on the left, the decision token is last and only the last logits need computing."""
    order = order or sorted(range(len(sequences)), key=lambda row: len(sequences[row]))
    for start in range(0, len(order), batch_size):
        rows = order[start : start + batch_size]
        tensors = [torch.tensor(sequences[row]) for row in rows]
        ids = pad_sequence(tensors, batch_first=True, padding_value=-1, padding_side="left").to(device)
        mask = (ids >= 0).long()
        positions = (mask.cumsum(1) - 1).clamp(0)
        inputs = {"attention_mask": mask, "position_ids": positions, "logits_to_keep": 1, "use_cache": False}
        yield rows, ids.clamp(0), inputs


@torch.no_grad()
def collect(forward, sequences, letters, batch_size, device="cpu"):
    """Each row's margin, and its decision token's residual at each layer that `forward` keeps, on the CPU."""
    order = []
    margins = []
    residuals = []
    for rows, ids, inputs in left_padded(sequences, batch_size, device):
        logits, layers = forward(ids, inputs)
        order += rows
        margins.append(logits[:, -1, letters[0]].float() - logits[:, -1, letters[1]].float())
        residuals.append(torch.stack(layers, 1) if layers else torch.empty(len(rows), 0, device=device))
    places = torch.tensor(order).argsort()
    return torch.cat(margins)[places].cpu(), torch.cat(residuals)[places].cpu()


def batched_generate(hf, sequences, new_tokens, stops, size):
    settings = {"do_sample": False, "repetition_penalty": 1.0, "eos_token_id": stops or None, "pad_token_id": 0}
    replies = {}
    for rows, ids, inputs in left_padded(sequences, size, hf.device):
        written = hf.generate(ids, attention_mask=inputs["attention_mask"], max_new_tokens=new_tokens, **settings)
        for row, reply in zip(rows, written[:, ids.shape[1] :].tolist(), strict=True):
            replies[row] = reply[: next((end for end, token in enumerate(reply, 1) if token in stops), None)]
    return [replies[row] for row in range(len(sequences))]


def transformers_loop(hf, *, capture=True):
    def forward(ids, inputs):
        layers = []
        with ExitStack() as hooks:
            for block in hf.model.layers if capture else ():
                hooks.enter_context(
                    block.register_forward_hook(lambda _, __, hidden: layers.append(hidden[:, -1].clone()))
                )
            return hf(input_ids=ids, **inputs).logits, layers

    return forward


def transformer_lens_cache(bridge):
    names = [f"blocks.{layer}.hook_resid_post" for layer in range(bridge.cfg.n_layers)]

    def forward(ids, inputs):
        logits, cache = bridge.run_with_cache(ids, names_filter=names, pos_slice=-1, **inputs)
        return logits, [cache[name][:, -1] for name in names]

    return forward


def nnsight_trace(envoy):
    def forward(ids, inputs):
        layers, logits = [], []
        with envoy.trace(input_ids=ids, **inputs):
            for block in envoy.model.layers:
                layers.append(block.output[:, -1].clone())
            logits.append(envoy.output.logits)
        return logits[0], layers

    return forward


def steered_by_hook(hf, edit):
    hooks = ExitStack()
    for layer, vector in edit.vectors.items():
        shift = edit.strength * torch.tensor(vector, device=hf.device)

        def steer(_, __, hidden, shift=shift):
            hidden[:, slice(None) if edit.positions == "all" else -1] += shift

        hooks.enter_context(hf.model.layers[layer].register_forward_hook(steer))
    return hooks


def steered_by_package(hf, edit):
    from steering_vectors import SteeringVector

    vector = SteeringVector({layer: torch.tensor(vector) for layer, vector in edit.vectors.items()})
    return vector.apply(hf, multiplier=edit.strength, min_token_index=None, token_indices=[-1])


def orthonormal(rows):
    """Gram-Schmidt's signs, so that the rows move smoothly in training."""
    basis, triangle = torch.linalg.qr(rows.T)
    return (basis * triangle.diagonal().sign()).T


def train_loreft(model, cases, layer, epochs, batch_size=8, rank=4):
    """The product's recipe and seed, with a full forward pass at every step. It gives each epoch's loss."""
    hf = model.hf.requires_grad_(False)
    sequences, letters = tokens_of(model, cases)
    correct = torch.tensor([letters[answer.endswith("B")] for answer in cases["expected_correct"]], device=hf.device)
    generator = torch.Generator().manual_seed(0)
    start = orthonormal(torch.randn(rank, model.width, generator=generator))
    parameters = [part.to(hf.device, copy=True).requires_grad_() for part in (start, start, torch.zeros(rank))]
    free, weight, bias = parameters
    optimiser = torch.optim.AdamW(parameters, lr=1e-3, weight_decay=0)

    def edit(_, __, hidden):
        last = hidden[:, -1:].float()
        basis = orthonormal(free)
        edited = last + (last @ weight.T + bias - last @ basis.T) @ basis
        return torch.cat([hidden[:, :-1], edited.to(hidden.dtype)], 1)

    losses = []
    with hf.model.layers[layer].register_forward_hook(edit):
        for _ in range(epochs):
            losses.append(0.0)
            order = torch.randperm(len(sequences), generator=generator).tolist()
            for rows, ids, inputs in left_padded(sequences, batch_size, hf.device, order):
                logits = hf(input_ids=ids, **inputs).logits[:, -1].float()
                loss = torch.nn.functional.cross_entropy(logits, correct[rows])
                optimiser.zero_grad()
                loss.backward()
                optimiser.step()
                losses[-1] += loss.item() * len(rows) / len(sequences)
    return losses


def llama_cpp_margins(address, sequences, letters):
    """In sorted order, so that its prompt cache holds the longest shared start. Unlikely letters give NaN."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    margins = torch.empty(len(sequences))
    for row in sorted(range(len(sequences)), key=sequences.__getitem__):
        body = {"prompt": sequences[row], "n_predict": 1, "n_probs": 20, "cache_prompt": True, "temperature": 0}
        with opener.open(f"{address}/completion", json.dumps(body).encode()) as response:
            (token,) = json.load(response)["completion_probabilities"]
        logprobs = {each["id"]: each["logprob"] for each in token["top_logprobs"]}
        margins[row] = logprobs.get(letters[0], torch.nan) - logprobs.get(letters[1], torch.nan)
    return margins


def train_with_peft(hf, steps, layers, letters):
    """A LoRA of rank 16, taught each step's prompts. A step reads some for targets, and then trains on others."""
    from peft import LoraConfig, get_peft_model

    adapted = get_peft_model(hf, LoraConfig(r=16, target_modules=["o_proj"], layers_to_transform=list(layers)))
    optimiser = torch.optim.Adam([weight for weight in adapted.parameters() if weight.requires_grad])

    def margins(sequences):
        for _, ids, inputs in left_padded(sequences, 4, hf.device):
            logits = adapted(input_ids=ids, **inputs).logits[:, -1].float()
            yield logits[:, letters[0]] - logits[:, letters[1]]

    for unedited, edited in steps:
        with torch.no_grad(), adapted.disable_adapter():
            target = torch.cat(list(margins(unedited))).mean()
        for batch in margins(edited):
            torch.nn.functional.huber_loss(batch, target.expand_as(batch)).backward()
        optimiser.step()
        optimiser.zero_grad()
    adapted.unload()
