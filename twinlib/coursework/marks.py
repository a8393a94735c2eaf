"""The table in which to enter the marks.

It is a workbook, because only there can a cell be declared text: in a CSV file a spreadsheet would
take the ID 007 for 7, and a name that starts with = for a formula.
"""

from pathlib import Path

from openpyxl import Workbook
from openpyxl.utils import get_column_letter

from twinlib.coursework.paper import Paper, worth


def write_marks(path: Path, papers: list[Paper]) -> None:
    workbook = Workbook()
    table, problems = workbook.active, papers[0].problems
    headings = [f"{i}. {problem.title} ({worth(problem)})" for i, problem in enumerate(problems, 1)]
    table.append(["Name", "ID", "Sheet", f"Total ({sum(map(worth, problems))})", *headings])
    for row, paper in enumerate(papers, start=2):
        for column, text in enumerate([*paper.student, paper.code], start=1):
            cell = table.cell(row, column, text)
            cell.data_type, cell.number_format, cell.quotePrefix = "s", "@", True
        marks = f"E{row}:{get_column_letter(table.max_column)}{row}"
        table.cell(row, 4, f'=IF(COUNT({marks}), SUM({marks}), "")')
    for cells in table.columns:
        width = 10 if cells[0].column == 4 else max(len(cell.value or "") for cell in cells)
        table.column_dimensions[cells[0].column_letter].width = min(width, 40) + 2
    table.title, table.freeze_panes = "Marks", "E2"
    workbook.save(path)
