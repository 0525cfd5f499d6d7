"""The same work in PyTorch."""

import torch

NAME = "cuBLAS, by PyTorch"


def run(inputs: list[torch.Tensor], side: int) -> torch.Tensor:
    a, b = inputs
    return a.view(side, side) @ b.view(side, side)
