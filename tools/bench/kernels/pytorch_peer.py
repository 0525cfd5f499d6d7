"""Times a work's NAME.py on the benchmark's inputs, and hands back the result."""

import json
import os
import runpy
import sys
import time
from pathlib import Path

try:
    import torch
except ImportError:
    sys.exit(1)

RUNS = 31


def main(script: str, side: int, folder: Path) -> None:
    torch.backends.cuda.matmul.allow_tf32 = False
    torch.backends.cudnn.allow_tf32 = False
    torch.backends.cudnn.benchmark = True  # cuDNN may try its algorithms, and keep the fastest.
    work = runpy.run_path(script)
    inputs = [
        torch.frombuffer(bytearray(file.read_bytes()), dtype=torch.float32).cuda()
        for file in sorted(folder.glob("input*"))
    ]

    def timed() -> float:
        start = time.perf_counter()
        work["run"](inputs, side)
        torch.cuda.synchronize()
        return time.perf_counter() - start

    first, _, *seconds = (timed() for _ in range(RUNS + 2))
    work["run"](inputs, side).cpu().numpy().tofile(folder / "output")
    note = f"PyTorch {torch.__version__}, without TF32"
    result = {"name": work["NAME"], "note": note, "first": first, "seconds": seconds}
    (folder / "times.json").write_text(json.dumps(result))


if __name__ == "__main__":
    if not torch.cuda.is_available():
        sys.exit(1)
    main(os.environ["WORKBOOK_WORK"], int(sys.argv[1]), Path(os.environ["WORKBOOK_PYTORCH"]))
