"""The same work in PyTorch."""

import torch

NAME = "PyTorch conv2d"


def run(inputs: list[torch.Tensor], side: int) -> torch.Tensor:
    picture, weights = inputs
    return torch.nn.functional.conv2d(
        picture.view(1, 1, side, side), weights.view(1, 1, 5, 5), padding=2
    )
