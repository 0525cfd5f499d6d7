"""The same work in PyTorch."""

import torch

NAME = "PyTorch"


def run(inputs: list[torch.Tensor], side: int) -> torch.Tensor:
    return torch.softmax(inputs[0].view(side, -1), dim=1)
