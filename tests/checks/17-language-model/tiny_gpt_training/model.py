"""The transformer of tiny_gpt in PyTorch. It takes whole texts at once, and has no cache."""

import torch
import torch.nn.functional as F
from lessons import ALPHABET
from torch import Tensor

CONTEXT, WIDTH, HEADS, HIDDEN, LAYERS, BLOCK = 256, 128, 4, 384, 4, 32
EPSILON = 1e-5
TABLES = ("letters", "positions")

Weights = dict[str, Tensor]


def random_weights() -> Weights:
    """In the order of the file. A matrix has a row for each output."""
    weights = {
        "letters": 0.05 * torch.randn(len(ALPHABET), WIDTH),
        "positions": 0.05 * torch.randn(CONTEXT, WIDTH),
    }
    for layer in range(LAYERS):
        weights[f"{layer}.attention_gain"] = torch.ones(WIDTH)
        for name in ("query", "key", "value"):
            weights[f"{layer}.{name}"] = 0.04 * torch.randn(WIDTH, WIDTH)
        weights[f"{layer}.mix"] = 0.01 * torch.randn(WIDTH, WIDTH)
        weights[f"{layer}.dense_gain"] = torch.ones(WIDTH)
        weights[f"{layer}.up"] = 0.04 * torch.randn(HIDDEN, WIDTH)
        weights[f"{layer}.down"] = 0.01 * torch.randn(WIDTH, HIDDEN)
    weights["last_gain"] = torch.ones(WIDTH)
    weights["last"] = 0.02 * torch.randn(len(ALPHABET), WIDTH)
    return weights


def logits_of(weights: Weights, texts: Tensor, dropout: float = 0.0) -> Tensor:
    """For each position of each text, a score for each letter that may come next."""
    count, length = texts.shape

    def normalised(x: Tensor, gain: str) -> Tensor:
        return F.rms_norm(x, (WIDTH,), weights[gain], EPSILON)

    def by_head(x: Tensor, matrix: str) -> Tensor:
        return F.linear(x, weights[matrix]).view(count, length, HEADS, -1).transpose(1, 2)

    x = F.embedding(texts, weights["letters"]) + weights["positions"][:length]
    x = F.dropout(x, dropout)
    for layer in range(LAYERS):
        h = normalised(x, f"{layer}.attention_gain")
        q, k, v = (by_head(h, f"{layer}.{name}") for name in ("query", "key", "value"))
        h = F.scaled_dot_product_attention(q, k, v, dropout_p=dropout, is_causal=True)
        h = h.transpose(1, 2).reshape(count, length, WIDTH)
        x = x + F.dropout(F.linear(h, weights[f"{layer}.mix"]), dropout)
        h = F.relu(F.linear(normalised(x, f"{layer}.dense_gain"), weights[f"{layer}.up"]))
        x = x + F.dropout(F.linear(h, weights[f"{layer}.down"]), dropout)
    return F.linear(normalised(x, "last_gain"), weights["last"])


def quantised(matrix: Tensor, largest: int = 127) -> tuple[Tensor, Tensor]:
    """Whole numbers up to `largest`, and a half for each block of them."""
    blocks = matrix.reshape(-1, BLOCK)
    scales = (blocks.abs().amax(dim=1, keepdim=True) / largest).clamp(min=2.0**-14).half()
    return (blocks / scales.float()).round().clamp(-largest, largest).to(torch.int8), scales


def as_stored(weights: Weights, largest: int = 127) -> Weights:
    """The values that the file stands for, as doubles."""
    stored = {}
    for name, array in weights.items():
        if name in TABLES:
            stored[name] = array.half().double()
        elif array.dim() == 1:
            stored[name] = array.double()
        else:
            numbers, scales = quantised(array, largest)
            stored[name] = (numbers.double() * scales.double()).reshape(array.shape)
    return stored
