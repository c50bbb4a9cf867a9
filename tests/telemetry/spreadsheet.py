"""Usage: spreadsheet.py DIRECTORCTL

Opens exported CSV in LibreOffice, set to detect dates and special numbers as Excel does, and
checks that names stay text and that figures become numbers.
"""
import json
import subprocess
import sys
import tempfile
import xml.etree.ElementTree as ElementTree
from pathlib import Path

NAMES = [
    "p1", "e3", "mario1", "Zo\u00eb", "Doe, Jane", "a;b", 'say "hi"', "=1+1", "+1", "-2", "@A1",
    "007", "76561198012345678", "1e5", "3-4", "1/2", "1 1/2", "12:30", "1:05 PM", "50%", "(5)",
    "$5", "5 \u20ac", "1.5", "1,5", "1.2.3", "TRUE", "wahr", "Mar-1", "1-Mar", "March 2020",
    "Sept 2", "MARCH1", "1. Mai", "Okt-1", "3. M\u00e4rz", "Mon 1 Mar 2021", "2031-05-17",
]
# The flags of export, the separator, and LibreOffice's number for the language.
DIALECTS = {"english": ([], ",", 1033), "german": (["--decimal-comma"], ";", 1031)}
OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"

Cell = tuple[str, str]  # its type, and its value or its text


def cells_of(row: ElementTree.Element) -> list[Cell]:
    cells = []
    for cell in row.findall(TABLE + "table-cell"):
        kind = "formula" if cell.get(TABLE + "formula") else cell.get(OFFICE + "value-type", "")
        text = cell.get(OFFICE + "value") or "".join("".join(p.itertext()) for p in cell)
        cells += [(kind, text)] * int(cell.get(TABLE + "number-columns-repeated", 1))
    return cells


def open_in_calc(files: list[Path], separator: str, language: int) -> list[list[dict[str, Cell]]]:
    """For each file, its rows by heading."""
    folder = files[0].parent
    subprocess.run(
        ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless",
         f"--infilter=CSV:{ord(separator)},34,76,1,,{language},false,true",
         "--convert-to", "fods", "--outdir", folder, *files],
        check=True, stdout=subprocess.DEVNULL)
    sheets = []
    for file in files:
        tree = ElementTree.parse(file.with_suffix(".fods"))
        headings, *rows = map(cells_of, tree.iter(TABLE + "table-row"))
        sheets.append([{name: cell for (_, name), cell in zip(headings, row)} for row in rows])
    return sheets


def write_telemetry(file: Path) -> None:
    stamp = {"world": "w", "epoch": "a"}
    records = [{"type": "sample", **stamp, "time": time, "player": name, "threat": 1.5}
               for time, name in enumerate(NAMES)]
    records += [{"type": "encounter", **stamp, "id": f"e{time}", "time": time, "players": players}
                for time, players in enumerate([["Doe, Jane"], ["Doe", "Jane"]])]
    file.write_text("".join(json.dumps(record) + "\n" for record in records))


def check(directorctl: str, folder: Path, dialect: str) -> None:
    flags, separator, language = DIALECTS[dialect]
    files = [folder / f"{dialect}-{name}.csv" for name in ("samples", "encounters", "unguarded")]
    for kind, file in zip(("samples", "encounters"), files):
        subprocess.run([directorctl, "export", folder / "play.jsonl", "--type", kind,
                        "--out", file, *flags], check=True)
    files[2].write_text(files[0].read_text(encoding="utf-8").replace("'", ""), encoding="utf-8")
    samples, encounters, unguarded = open_in_calc(files, separator, language)

    assert len(samples) == len(NAMES), len(samples)
    for name, row in zip(NAMES, samples):
        assert row["player"] in (("string", name), ("string", "'" + name)), (name, row["player"])
        assert row["threat"] == ("float", "1.5"), (name, row["threat"])
        assert row["world"] == ("string", "w"), row
    assert [row["players"][1] for row in encounters] == ['"Doe, Jane"', "Doe, Jane"], encounters
    # Without the apostrophes it must go wrong, or the check above would prove nothing.
    spoiled = [name for name, row in zip(NAMES, unguarded) if row["player"][0] != "string"]
    assert {"007", "=1+1", "Mar-1" if dialect == "english" else "1. Mai"} <= set(spoiled), spoiled
    print(f"{dialect}: {len(NAMES)} names stay text, of which {len(spoiled)} needed the apostrophe")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        write_telemetry(Path(folder) / "play.jsonl")
        for dialect in DIALECTS:
            check(sys.argv[1], Path(folder), dialect)


if __name__ == "__main__":
    main()
