"""The same work in PyTorch."""

import torch

NAME = "PyTorch, fused"


def run(inputs: list[torch.Tensor], side: int) -> torch.Tensor:
    q, k, v = (array.view(1, -1, side, 64) for array in inputs)
    return torch.nn.functional.scaled_dot_product_attention(q, k, v, is_causal=True)
