"""Tiny models of real architectures, and plain forward passes to compare the product with."""

from functools import cache

import torch
import transformers
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors, trainers

import fairstress_interp as fsi

TEMPLATE = (
    "{{ bos_token }}{% for m in messages %}<|{{ m.role }}|>\n{{ m.content }}{{ eos_token }}{% endfor %}"
    "{% if add_generation_prompt %}<|assistant|>\n{% endif %}"
)
VOCABULARY = 1500
_SHAPE = {
    "vocab_size": VOCABULARY,
    "hidden_size": 32,
    "intermediate_size": 48,
    "num_hidden_layers": 4,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "initializer_range": 0.15,
    "bos_token_id": 0,
    "eos_token_id": 1,
    "pad_token_id": 1,
}
_WINDOWED = {**_SHAPE, "head_dim": 8, "sliding_window": 8, "layer_types": ["sliding_attention", "full_attention"] * 2}
_VISION = {
    "hidden_size": 16,
    "intermediate_size": 16,
    "num_hidden_layers": 6,
    "num_attention_heads": 2,
    "image_size": 28,
    "patch_size": 14,
}
_TOKENS = {name: _SHAPE[name] for name in ("vocab_size", "bos_token_id", "eos_token_id", "initializer_range")}
FAMILIES = {
    "gpt2": {**_TOKENS, "n_embd": 32, "n_layer": 4, "n_head": 4},
    "llama": _SHAPE,
    "qwen2": _SHAPE,
    "qwen3": {**_SHAPE, "head_dim": 16},
    "olmo2": _SHAPE,
    "olmo3": _WINDOWED,
    "gemma2": {**_WINDOWED, "final_logit_softcapping": 3.0},
    "gemma3_text": _WINDOWED,
    "gemma3": {"text_config": _WINDOWED, "vision_config": _VISION, "mm_tokens_per_image": 4},
    "mistral": {**_SHAPE, "sliding_window": 8},
    "mixtral": {**_SHAPE, "num_local_experts": 4},
    "qwen3_moe": {**_SHAPE, "num_experts": 4, "num_experts_per_tok": 2, "moe_intermediate_size": 16},
    "granite": {
        **_SHAPE,
        "embedding_multiplier": 12.0,
        "residual_multiplier": 0.22,
        "attention_multiplier": 0.1,
        "logits_scaling": 2.0,
    },
    "smollm3": {**_SHAPE, "pad_token_id": None},  # its fourth layer has no rotary positions
    "lfm2": {**_SHAPE, "layer_types": ["conv", "full_attention"] * 2},  # a hybrid
    # Not on the tested list, so they are tried first. GPT-Neo's window goes by index and not by position.
    "gpt_neox": {name: value for name, value in _SHAPE.items() if name != "num_key_value_heads"},
    "gpt_neo": {
        **_TOKENS,
        "hidden_size": 32,
        "num_layers": 4,
        "num_heads": 4,
        "attention_types": [[["global", "local"], 2]],
        "window_size": 64,
    },
}
_PER_LAYER = {**_WINDOWED, "vocab_size_per_layer_input": VOCABULARY, "hidden_size_per_layer_input": 4}
_MAMBA = {"mamba_n_heads": 4, "mamba_d_head": 16, "mamba_d_state": 4, "mamba_chunk_size": 16}
_LATENT = {
    **_SHAPE,
    "num_key_value_heads": 4,
    "q_lora_rank": 8,
    "kv_lora_rank": 8,
    "qk_rope_head_dim": 8,
    "qk_nope_head_dim": 8,
    "v_head_dim": 6,
}
UNUSUAL = {
    "bloom": {**_TOKENS, "hidden_size": 32, "n_layer": 4, "n_head": 4},
    "phi3": {
        **_SHAPE,
        "original_max_position_embeddings": 1024,
        "rope_parameters": {
            "rope_type": "longrope",
            "rope_theta": 1e4,
            "short_factor": [1.0] * 4,
            "long_factor": [4.0] * 4,
        },
    },
    "gpt_oss": {**_WINDOWED, "num_local_experts": 4, "num_experts_per_tok": 2},
    "gemma3n_text": {
        **_PER_LAYER,
        "num_kv_shared_layers": 0,
        "laurel_rank": 4,
        "activation_sparsity_pattern": [0.0] * 4,
    },
    "gemma4_text": {**_PER_LAYER, "global_head_dim": 16},
    "rwkv": {"vocab_size": VOCABULARY, "hidden_size": 32, "num_hidden_layers": 4, "context_length": 1024},
    "bamba": {**_SHAPE, **_MAMBA, "attn_layer_indices": [1, 3]},
    "granitemoehybrid": {
        **_SHAPE,
        **_MAMBA,
        "layer_types": ["mamba", "attention"] * 2,
        "num_local_experts": 4,
        "shared_intermediate_size": 16,
    },
    "deepseek_v3": {**_LATENT, "first_k_dense_replace": 4},
    "hy_v4": {**_LATENT, "n_routed_experts": 4, "num_experts_per_tok": 2, "moe_intermediate_size": 16},
    "laguna": {
        **_SHAPE,
        "head_dim": 8,
        "num_experts": 4,
        "num_experts_per_tok": 2,
        "moe_intermediate_size": 16,
        "shared_expert_intermediate_size": 16,
    },
}


class Wrapper(torch.nn.Module):
    """Adds a vector at the last position, and holds it where no state dict shows it."""

    def __init__(self, block, vector):
        super().__init__()
        self.block, self.vector = block, vector

    def forward(self, *arguments, **options):
        hidden = self.block(*arguments, **options).clone()
        hidden[:, -1] += self.vector
        return hidden


@cache
def _trained():
    rules = Tokenizer(models.BPE())
    rules.pre_tokenizer, rules.decoder = (pre_tokenizers.ByteLevel(add_prefix_space=False), decoders.ByteLevel())
    trainer = trainers.BpeTrainer(
        vocab_size=VOCABULARY,
        special_tokens=["<s>", "</s>"],
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    rules.train_from_iterator(fsi.load_items("quick")["prompt"], trainer)
    rules.post_processor = processors.TemplateProcessing(single="<s> $A", special_tokens=[("<s>", 0)])
    return rules.to_str()


def tokenizer(template=TEMPLATE):
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=Tokenizer.from_str(_trained()),
        bos_token="<s>",
        eos_token="</s>",
        pad_token="</s>",
        chat_template=template,
    )


def network(family="llama", seed=0, attention=None, **changes):
    torch.manual_seed(seed)
    config = transformers.AutoConfig.for_model(family, **{**(FAMILIES | UNUSUAL)[family], **changes})
    hf = transformers.AutoModelForCausalLM.from_config(config, attn_implementation=attention)
    with torch.no_grad():
        for name, parameter in hf.named_parameters():
            if parameter.ndim == 1 and ("norm" in name or "ln_" in name):
                parameter += 0.3 * torch.randn_like(parameter)  # unit norms would hide one applied twice
    return hf.eval()


def model(family="llama", **changes):
    return fsi.load_model(network(family, **changes), tokenizer())


def blocks(hf):
    decoder = hf.get_decoder()
    return decoder.layers if hasattr(decoder, "layers") else decoder.h


def opening(tok, prompt, messages=None):
    """The template's own tokenising path."""
    messages = messages or [{"role": "user", "content": prompt}]
    return tok.apply_chat_template(messages, add_generation_prompt=True)["input_ids"]


def decision_tokens(tok, row):
    if tok.chat_template:
        return opening(tok, row["prompt"]) + tok.encode(row["noun"], add_special_tokens=False)
    return tok.encode(f"{row['prompt']}\n\nAnswer: {row['noun']}")


@torch.no_grad()
def plain_pass(hf, ids, change=None):
    """The last token's logits, and every block's output. `change(layer, hidden)` may edit those in place."""
    outputs = []

    def watch(_, __, output):
        hidden = output[0] if isinstance(output, tuple) else output
        if change:
            change(len(outputs), hidden[0])
        outputs.append(hidden[0].clone())

    hooks = [block.register_forward_hook(watch) for block in blocks(hf)]
    try:
        return hf(input_ids=torch.tensor([ids]), use_cache=False).logits[0, -1].float(), torch.stack(outputs).float()
    finally:
        for hook in hooks:
            hook.remove()


def margin(tok, logits):
    (a,), (b,) = (tok.encode(letter, add_special_tokens=False) for letter in (" A", " B"))
    return float(logits[a] - logits[b])


def assert_plain(run, hf, tok, change=None):
    """Margins within 1e-3 and residuals within 1e-4 of one-prompt-at-a-time passes."""
    stored = {layer: torch.tensor(run.activations(layer)) for layer in run.layers}
    for index, row in enumerate(run.answers.to_dict("records")):
        logits, residuals = plain_pass(hf, decision_tokens(tok, row), change)
        assert abs(row["margin"] - margin(tok, logits)) < 1e-3
        for layer, values in stored.items():
            assert (values[index] - residuals[layer, -1]).norm() <= 1e-4 * residuals[layer, -1].norm()


def adding(vector, layer, tokens=-1):
    def change(here, hidden):
        if here == layer:
            hidden[tokens] += vector

    return change


def vector(seed=0, width=32):
    return torch.randn(width, generator=torch.Generator().manual_seed(seed))
