"""The same work in PyTorch, with the shape and the weights of stencil.hpp."""

import torch

NAME = "PyTorch, with slices"


def run(inputs: list[torch.Tensor], side: int) -> torch.Tensor:
    edge = max(side // 16, 3)
    block = inputs[0].view(-1, edge, edge)
    neighbours = block[1:-1, 1:-1, :-2] + block[1:-1, 1:-1, 2:]
    neighbours += block[1:-1, :-2, 1:-1]
    neighbours += block[1:-1, 2:, 1:-1]
    neighbours += block[:-2, 1:-1, 1:-1]
    neighbours += block[2:, 1:-1, 1:-1]
    out = block.clone()
    out[1:-1, 1:-1, 1:-1].mul_(0.4).add_(neighbours, alpha=0.1)
    return out
