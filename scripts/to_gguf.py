"""Converts a small Llama or BERT model from safetensors to GGUF, for scripts/test-live.sh.

usage: to_gguf.py MODEL_FOLDER OUTPUT

llama.cpp's own converter needs PyTorch and is not in its binary packages. This one knows only
what SmolLM2 and MiniLM need.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gguf
import numpy as np
import safetensors
from numpy.typing import NDArray

Json = dict[str, Any]
Tensor = NDArray[np.float32]


def read_json(path: Path) -> Json:
    value: Json = json.loads(path.read_text(encoding="utf-8"))
    return value


def read_tensors(path: Path) -> Iterator[tuple[str, Tensor]]:
    for name, stored in sorted(safetensors.deserialize(path.read_bytes())):
        if stored["dtype"] == "BF16":  # NumPy lacks it: it is the upper half of a float32.
            halves = np.frombuffer(stored["data"], np.uint16).astype(np.uint32)
            yield name, (halves << 16).view(np.float32).reshape(stored["shape"])
        elif stored["dtype"] == "F32":
            yield name, np.frombuffer(stored["data"], np.float32).reshape(stored["shape"])


def add_tokens(writer: gguf.GGUFWriter, tokens: list[str], special: set[str]) -> None:
    control, normal = gguf.TokenType.CONTROL, gguf.TokenType.NORMAL
    writer.add_token_list(tokens)
    writer.add_token_types([control if token in special else normal for token in tokens])


def describe_llama(writer: gguf.GGUFWriter, config: Json, folder: Path) -> None:
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    tokenizer = read_json(folder / "tokenizer.json")
    vocabulary, merges = tokenizer["model"]["vocab"], tokenizer["model"]["merges"]
    special = {token["content"] for token in tokenizer["added_tokens"]}
    add_tokens(writer, sorted(vocabulary, key=vocabulary.get), special)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(read_json(folder / "tokenizer_config.json")["chat_template"])


def describe_bert(writer: gguf.GGUFWriter, config: Json, folder: Path) -> None:
    writer.add_layer_norm_eps(config["layer_norm_eps"])
    writer.add_causal_attention(False)
    writer.add_pooling_type(gguf.PoolingType.MEAN)
    tokenizer = read_json(folder / "tokenizer.json")
    vocabulary = tokenizer["model"]["vocab"]
    special = {token["content"] for token in tokenizer["added_tokens"]}
    # WordPiece marks the pieces that continue a word; llama.cpp marks those that start one.
    tokens = [
        token if token in special else token[2:] if token.startswith("##") else "\u2581" + token
        for token in sorted(vocabulary, key=vocabulary.get)
    ]
    add_tokens(writer, tokens, special)
    writer.add_tokenizer_model("bert")
    writer.add_token_type_count(config["type_vocab_size"])
    writer.add_bos_token_id(vocabulary["[CLS]"])
    writer.add_sep_token_id(vocabulary["[SEP]"])
    writer.add_unk_token_id(vocabulary["[UNK]"])
    writer.add_pad_token_id(vocabulary["[PAD]"])


def interleave(weights: Tensor, heads: int) -> Tensor:
    """Reorders each head's rows, as llama.cpp rotates neighbours where transformers rotates halves."""
    halves = weights.reshape(heads, 2, -1, weights.shape[1])
    return halves.swapaxes(1, 2).reshape(weights.shape)


def add_tensors(writer: gguf.GGUFWriter, config: Json, folder: Path) -> None:
    architecture = gguf.MODEL_ARCH[config["model_type"].upper()]
    names = gguf.get_tensor_name_map(architecture, config["num_hidden_layers"])
    for name, tensor in read_tensors(folder / "model.safetensors"):
        if name.startswith("pooler."):
            continue
        if name.endswith("q_proj.weight"):
            tensor = interleave(tensor, config["num_attention_heads"])
        elif name.endswith("k_proj.weight"):
            tensor = interleave(tensor, config["num_key_value_heads"])
        target = names.get_name(name, try_suffixes=(".weight", ".bias"))
        if target is None:
            sys.exit(f"{folder}: unknown tensor {name}")
        if tensor.ndim == 2 and target.startswith(("blk.", "token_embd.")):
            kind = gguf.GGMLQuantizationType.Q8_0
            writer.add_tensor(target, gguf.quantize(tensor, kind), raw_dtype=kind)
        else:
            writer.add_tensor(target, tensor)


def convert(folder: Path, output: Path) -> None:
    config = read_json(folder / "config.json")
    describe = {"llama": describe_llama, "bert": describe_bert}.get(config["model_type"])
    if describe is None:
        sys.exit(f"{folder}: cannot convert a model of type {config['model_type']}")
    draft = output.with_suffix(".part")
    writer = gguf.GGUFWriter(draft, config["model_type"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    describe(writer, config, folder)
    add_tensors(writer, config, folder)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    draft.replace(output)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    convert(Path(sys.argv[1]), Path(sys.argv[2]))
