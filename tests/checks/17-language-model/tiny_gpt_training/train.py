"""Trains the model of tiny_gpt, and writes the two files that ../tiny_gpt_files.hpp describes.

    python3 train.py CHAPTERS_FOLDER OUTPUT_FOLDER

It needs PyTorch 2.4 or later, NumPy and an NVIDIA GPU.
"""

import argparse
import math
import struct
import time
from pathlib import Path

import model
import torch
import torch.nn.functional as F
from lessons import ALPHABET, read_lessons
from model import CONTEXT, Weights, logits_of
from torch import Tensor

BATCH = 64
FORMAT = 1


def encoded(text: str) -> Tensor:
    return torch.tensor([ALPHABET.index(letter) for letter in text])


def loss_of(weights: Weights, pieces: Tensor, dropout: float = 0.0) -> Tensor:
    logits = logits_of(weights, pieces[:, :-1], dropout)
    return F.cross_entropy(logits.flatten(0, 1), pieces[:, 1:].flatten())


def trained(text: str, steps: int, seconds: float, dropout: float) -> Weights:
    weights = {name: w.cuda().requires_grad_() for name, w in model.random_weights().items()}
    groups = [
        {"params": [w for w in weights.values() if w.dim() == 2], "weight_decay": 0.1},
        {"params": [w for w in weights.values() if w.dim() == 1], "weight_decay": 0.0},
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)
    pieces = encoded(text).cuda().unfold(0, CONTEXT + 1, 1)
    start = time.monotonic()
    step = 0
    while (done := max(step / steps, (time.monotonic() - start) / seconds)) < 1:
        step += 1
        for group in optimiser.param_groups:
            group["lr"] = 4e-3 * min(step / 100, 1) * (0.51 + 0.49 * math.cos(math.pi * done))
        batch = pieces[torch.randint(len(pieces), (BATCH,), device="cuda")]
        with torch.autocast("cuda", dtype=torch.bfloat16):
            loss = loss_of(weights, batch, dropout)
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(list(weights.values()), 1.0)
        optimiser.step()
    print(f"{step} steps in {time.monotonic() - start:.0f} s on {torch.cuda.get_device_name()}")
    return {name: w.detach().cpu() for name, w in weights.items()}


def continued(weights: Weights, text: str, length: int, temperature: float) -> str:
    while len(text) < length:
        logits = logits_of(weights, encoded(text)[None])[0, -1]
        if temperature == 0:
            text += ALPHABET[int(logits.argmax())]
        else:
            text += ALPHABET[int(torch.multinomial((logits / temperature).softmax(0), 1))]
    return text


def words(*numbers: int) -> bytes:
    return struct.pack(f">{len(numbers)}I", *numbers)


def packed(array: Tensor, form: str) -> bytes:
    return bytes(array.numpy().astype(form).tobytes())


def weights_file(weights: Weights) -> bytes:
    sizes = (CONTEXT, model.WIDTH, model.HEADS, model.HIDDEN, model.LAYERS, model.BLOCK)
    parts = [b"WBLM", words(FORMAT, len(ALPHABET), *sizes), ALPHABET.encode()]
    for name, array in weights.items():
        if name in model.TABLES:
            parts.append(packed(array.half(), ">f2"))
        elif array.dim() == 1:
            parts.append(packed(array, ">f4"))
        else:
            numbers, scales = model.quantised(array)
            parts += [packed(numbers, "i1"), packed(scales, ">f2")]
    return b"".join(parts)


def logits_file(stored: Weights) -> bytes:
    text = continued(stored, "A barrier ", 64, temperature=0)
    logits = logits_of(stored, encoded(text)[None])[0]
    return b"WBLG" + words(FORMAT, len(text)) + text.encode() + packed(logits, ">f4")


def report(weights: Weights, texts: dict[str, str]) -> None:
    forms = {"floats": weights, "8 bits": model.as_stored(weights)}
    forms["4 bits"] = model.as_stored(weights, largest=7)
    for name, text in texts.items():
        pieces = encoded(text).unfold(0, CONTEXT + 1, CONTEXT)[:64].cuda()
        for form, arrays in forms.items():
            on_gpu = {key: array.float().cuda() for key, array in arrays.items()}
            right = logits_of(on_gpu, pieces[:, :-1]).argmax(2) == pieces[:, 1:]
            print(
                f"{name} text of {len(text)} letters, {form}: "
                f"loss {float(loss_of(on_gpu, pieces)):.4f}, "
                f"{float(right.float().mean()):.2%} right"
            )
    for prompt in ("A barrier ", "Each work-item "):
        print(continued(weights, prompt, 200, temperature=0.6))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chapters", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--steps", type=int, default=8000)
    parser.add_argument("--seconds", type=float, default=80, help="take fewer steps if need be")
    parser.add_argument("--dropout", type=float, default=0.1)
    options = parser.parse_args()

    torch.manual_seed(1)
    training, test = read_lessons(options.chapters)
    weights = trained(training, options.steps, options.seconds, options.dropout)
    options.output.mkdir(parents=True, exist_ok=True)
    (options.output / "tiny_gpt_weights.bin").write_bytes(weights_file(weights))
    (options.output / "tiny_gpt_logits.bin").write_bytes(logits_file(model.as_stored(weights)))
    report(weights, {"training": training, "test": test})


if __name__ == "__main__":
    main()
