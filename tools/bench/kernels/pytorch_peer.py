"""Times PyTorch's conv2d or matmul on the benchmark's inputs, and hands back the result."""

import json
import os
import sys
import time
from pathlib import Path

try:
    import torch
except ImportError:
    sys.exit(1)

RUNS = 31


def main(work: str, side: int, folder: Path) -> None:
    torch.backends.cuda.matmul.allow_tf32 = False
    torch.backends.cudnn.allow_tf32 = False
    torch.backends.cudnn.benchmark = True  # cuDNN may try its algorithms, and keep the fastest.
    a, b = (
        torch.frombuffer(bytearray((folder / name).read_bytes()), dtype=torch.float32).cuda()
        for name in ("input0", "input1")
    )

    def run() -> torch.Tensor:
        if work == "matmul":
            return a.view(side, side) @ b.view(side, side)
        return torch.nn.functional.conv2d(a.view(1, 1, side, side), b.view(1, 1, 5, 5), padding=2)

    def timed() -> float:
        start = time.perf_counter()
        run()
        torch.cuda.synchronize()
        return time.perf_counter() - start

    first, _, *seconds = (timed() for _ in range(RUNS + 2))
    run().cpu().numpy().tofile(folder / "output")
    note = f"PyTorch {torch.__version__}, without TF32"
    result = {"note": note, "first": first, "seconds": seconds}
    (folder / "times.json").write_text(json.dumps(result))


if __name__ == "__main__":
    if not torch.cuda.is_available():
        sys.exit(1)
    main(sys.argv[1], int(sys.argv[2]), Path(os.environ["WORKBOOK_PYTORCH"]))
