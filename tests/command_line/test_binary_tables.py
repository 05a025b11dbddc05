import datetime
import zipfile

import pytest

openpyxl = pytest.importorskip("openpyxl")
pa = pytest.importorskip("pyarrow")
pq = pytest.importorskip("pyarrow.parquet")

SHEET = "xl/worksheets/sheet2.xml"


@pytest.fixture
def parquet(tmp_path, text):
    table = pa.table(
        {"id": pa.array([1, 2, None], pa.int8()), "text": [text, None, ""], "tags": [["a"], [], None]}
    )
    path = tmp_path / "in.parquet"
    pq.write_table(table.replace_schema_metadata({"owner": "me"}), path, row_group_size=2, compression="zstd")
    return path


@pytest.fixture
def workbook(tmp_path, text):
    new_workbook = openpyxl.Workbook()
    new_workbook.active.append(["Notes"])
    sheet = new_workbook.create_sheet("Data")
    rows = [
        ["Title"],
        [],
        ["day", "text", "sum"],
        [datetime.datetime(2020, 1, 2), text, "=1+1"],
        [],
        [1, 12],
        [2],
    ]
    for row in [*rows, [3, "=A1 <b>"]]:
        sheet.append(row)
    sheet["B8"].data_type = "s"
    for cell in "B3", "D4", "F4", "F6":
        sheet[cell].font = openpyxl.styles.Font(bold=True)
    path = tmp_path / "in.xlsx"
    new_workbook.save(path)
    return path


def test_parquet(run_command, parquet, tmp_path, lemmas):
    output_path = tmp_path / "out.parquet"
    run_command("lemmatize", parquet, "--column", "text", "-o", output_path)
    table = pq.read_table(output_path)
    assert table["text_lemmas"].to_pylist() == [lemmas, None, ""]
    assert table.drop_columns("text_lemmas").equals(pq.read_table(parquet), check_metadata=True)
    assert pq.read_metadata(output_path).row_group(0).column(0).compression == "ZSTD"


@pytest.mark.parametrize("column_type", ["string", "large_string", "dictionary"])
def test_parquet_nulls_stay_aligned_over_many_batches(run_command, parquet, tmp_path, column_type):
    texts = [None if index % 7 == 0 else str(index) for index in range(3_000)]
    column = (
        pa.array(texts).dictionary_encode() if column_type == "dictionary" else pa.array(texts, column_type)
    )
    pq.write_table(pa.table({"text": column}), parquet, row_group_size=1_501)
    run_command("lemmatize", parquet, "--column", "text", "-o", tmp_path / "out")
    assert pq.read_table(tmp_path / "out")["text_lemmas"].to_pylist() == texts


def test_parquet_without_rows(run_command, parquet, tmp_path):
    pq.write_table(pq.read_table(parquet).slice(0, 0), parquet)
    run_command("stem", parquet, "--column", "text", "-o", tmp_path / "out")
    assert pq.read_table(tmp_path / "out").column_names == ["id", "text", "tags", "text_stems"]


def test_a_parquet_column_must_be_text(run_failing_command, parquet, tmp_path):
    assert "not text but int8" in run_failing_command(
        "lemmatize", parquet, "--column", "id", "-o", tmp_path / "out"
    )


def test_excel(run_command, workbook, tmp_path, lemmas):
    output_path = tmp_path / "out.xlsx"
    run_command("lemmatize", workbook, "--column", "text", "-o", output_path)
    sheet = openpyxl.load_workbook(output_path)["Data"]
    original = openpyxl.load_workbook(workbook)["Data"]
    assert [cell.value for cell in sheet["D"]][:7] == [None, None, "text_lemmas", lemmas, None, "12", None]
    assert sheet["D8"].value.startswith("=")
    assert sheet["D8"].data_type == "s"
    assert list(sheet.iter_rows(max_col=3, values_only=True)) == list(
        original.iter_rows(max_col=3, values_only=True)
    )
    assert sheet["B3"].font.bold
    assert sheet["F4"].font.bold


def test_excel_keeps_other_parts_and_the_results_of_formulas(run_command, workbook, tmp_path):
    def read_parts(path):
        with zipfile.ZipFile(path) as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    original = read_parts(workbook) | {"xl/media/picture.png": b"picture"}
    original[SHEET] = (
        original[SHEET].replace(b"</f><v />", b"</f><v>2</v>").replace(b"</f><v></v>", b"</f><v>2</v>")
    )
    with zipfile.ZipFile(workbook, "w") as archive:
        for name, data in original.items():
            archive.writestr(name, data)
    output_path = tmp_path / "out.xlsx"
    run_command("lemmatize", workbook, "--column", "text", "-o", output_path)
    assert read_parts(output_path) | {SHEET: original[SHEET]} == original
    assert openpyxl.load_workbook(output_path, data_only=True)["Data"]["C4"].value == 2


@pytest.mark.parametrize("fixture_name", ["parquet", "workbook"])
def test_invalid_arguments_and_damaged_files(
    run_failing_command, request, write_file, tmp_path, fixture_name
):
    path = request.getfixturevalue(fixture_name)
    output_path = tmp_path / "out"
    assert "'text'" in run_failing_command("lemmatize", path, "--column", "body", "-o", output_path)
    assert "add -o" in run_failing_command("lemmatize", path, "--column", "text")
    assert "cannot be named" in run_failing_command(
        "lemmatize", path, "--column", "text", "-o", tmp_path / "out.csv"
    )
    assert "pass --column" in run_failing_command("lemmatize", path)
    assert "damaged" in run_failing_command(
        "lemmatize", write_file(path.read_bytes()[:-50]), "--column", "text", "-o", output_path
    )
    assert not output_path.exists()


def test_parquet_keeps_each_codec_and_the_string_type(run_command, tmp_path):
    table = pa.table({"id": [1], "tags": [["a"]], "text": pa.array(["المدارس"], pa.large_string())})
    codecs = {"id": "none", "tags.list.item": "gzip", "text": "zstd"}
    pq.write_table(table, tmp_path / "in.parquet", compression=codecs, use_compliant_nested_type=False)
    run_command("stem", tmp_path / "in.parquet", "--column", "text", "-o", tmp_path / "out.parquet")
    group = pq.read_metadata(tmp_path / "out.parquet").row_group(0)
    assert [group.column(index).compression for index in range(4)] == ["UNCOMPRESSED", "GZIP", "ZSTD", "ZSTD"]
    assert pq.read_table(tmp_path / "out.parquet")["text_stems"].type == pa.large_string()
