"""Writes the first sheet of an .xlsx file as CSV. Usage: xlsx_to_csv.py XLSX CSV"""

import csv
import sys


def text_of(value: object, number_format: str) -> str:
    """A number keeps all its digits, and the zeros in front that its format shows."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, int) and set(number_format) == {"0"}:
        return str(value).zfill(len(number_format))
    return "" if value is None else str(value)


def convert(source: str, target: str) -> None:
    import openpyxl

    with open(source, "rb") as book, open(target, "w", encoding="utf-8", newline="") as out:
        sheet = openpyxl.load_workbook(book, data_only=True).worksheets[0]
        csv.writer(out).writerows(
            [text_of(cell.value, cell.number_format) for cell in row] for row in sheet.iter_rows()
        )


if __name__ == "__main__":
    try:
        convert(sys.argv[1], sys.argv[2])
    except Exception as error:
        sys.exit(str(error))
