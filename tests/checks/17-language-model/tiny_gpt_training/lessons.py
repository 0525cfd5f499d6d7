"""The text that the model learns from: the prose of the lessons and the tasks."""

import re
from pathlib import Path

ALPHABET = "".join(chr(code) for code in range(32, 127)) + "\n"
SPELLINGS = str.maketrans({"×": "x", "·": "*", "−": "-", "…": "...", "²": "^2"})


def paragraphs_of(markdown: str) -> list[str]:
    """Each on one line, without code blocks, tables, headings, pictures and markup."""
    markdown = re.sub(r"^ *```.*?^ *```", "", markdown, flags=re.DOTALL | re.MULTILINE)
    found = []
    for block in re.split(r"\n\s*\n|\n- ", markdown):
        text = " ".join(block.split()).removeprefix("- ")
        if not text or text.startswith(("#", "|", "<", "!")):
            continue
        text = re.sub(r"\[([^\[\]]*)\]\([^()]*\)", r"\1", text)
        text = re.sub(r"\*{1,2}(\w[^*`]*)\*{1,2}", r"\1", text).replace("`", "")
        found.append("".join(c for c in text.translate(SPELLINGS) if c in ALPHABET))
    return found


def read_lessons(chapters: Path) -> tuple[str, str]:
    """The text to train on, and every 40th paragraph, which is kept for testing."""
    pages = sorted(chapters.rglob("README.md"))
    paragraphs = [p for page in pages for p in paragraphs_of(page.read_text(encoding="utf-8"))]
    training = [p for i, p in enumerate(paragraphs) if i % 40 != 39]
    return "\n".join(training), "\n".join(paragraphs[39::40])
