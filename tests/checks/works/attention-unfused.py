"""The same work in PyTorch, as three steps that keep every score in memory."""

import functools

import torch

NAME = "PyTorch, unfused"


@functools.cache
def causal_mask(side: int) -> torch.Tensor:
    return torch.full((side, side), float("-inf"), device="cuda").triu(1)


def run(inputs: list[torch.Tensor], side: int) -> torch.Tensor:
    q, k, v = (array.view(-1, side, 64) for array in inputs)
    scores = torch.baddbmm(causal_mask(side), q, k.transpose(1, 2), alpha=64**-0.5)
    return scores.softmax(dim=-1) @ v
