import zipfile

import pytest

openpyxl = pytest.importorskip("openpyxl")


@pytest.fixture
def sheet(text):
    sheet = openpyxl.Workbook().active
    for row in ["Title"], ["id", "text"], [1, text], [2, "PLACEHOLDER"]:
        sheet.append(row)
    return sheet


@pytest.fixture
def get_arguments(tmp_path):
    """Return a function that saves a sheet, edits its XML, and returns the command's arguments."""

    def save_sheet(sheet, replacements=()):
        path = tmp_path / "in.xlsx"
        sheet.parent.save(path)
        with zipfile.ZipFile(path) as archive:
            parts = {name: archive.read(name) for name in archive.namelist()}
        for old, new in replacements:
            assert any(old in data for data in parts.values())
            parts = {name: data.replace(old, new) for name, data in parts.items()}
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in parts.items():
                archive.writestr(name, data)
        return "lemmatize", path, "--column", "text", "-o", tmp_path / "out.xlsx"

    return save_sheet


@pytest.fixture
def add_column(run_command, get_arguments):
    def run_and_load(sheet, replacements=()):
        arguments = get_arguments(sheet, replacements)
        run_command(*arguments)
        return openpyxl.load_workbook(arguments[-1]).active

    return run_and_load


def test_the_column_follows_the_data_despite_a_wide_title_and_distant_notes(sheet, add_column, lemmas):
    sheet.merge_cells("A1:H1")
    sheet["K3"] = "note"
    result = add_column(sheet)
    assert [result[name].value for name in ("C2", "C3", "K3")] == ["text_lemmas", lemmas, "note"]


@pytest.mark.parametrize("last_hidden_column", ["C", "XFD"])
def test_the_column_is_visible_and_others_stay_hidden(sheet, add_column, last_hidden_column):
    sheet.column_dimensions.group("C", last_hidden_column, hidden=True)
    dimensions = add_column(sheet).column_dimensions
    hidden_ranges = [(dimension.min, dimension.max) for dimension in dimensions.values() if dimension.hidden]
    assert hidden_ranges == ([] if last_hidden_column == "C" else [(4, 16_384)])
    assert dimensions["C"].width > 0


def test_a_filter_includes_the_column(sheet, add_column):
    sheet.auto_filter.ref = "A2:B4"
    assert add_column(sheet).auto_filter.ref == "A2:C4"


def test_an_excel_table_includes_the_column(sheet, add_column):
    sheet.add_table(openpyxl.worksheet.table.Table(displayName="Data", ref="A2:B4"))
    table = add_column(sheet).tables["Data"]
    assert (table.ref, table.autoFilter.ref) == ("A2:C4", "A2:C4")
    assert [(column.id, column.name) for column in table.tableColumns][-2:] == [
        (2, "text"),
        (3, "text_lemmas"),
    ]


def test_a_table_without_room_is_an_error(sheet, run_failing_command, get_arguments):
    sheet.add_table(openpyxl.worksheet.table.Table(displayName="Data", ref="A2:B4"))
    sheet["C4"] = "note"
    assert "insert an empty column after B" in run_failing_command(*get_arguments(sheet))


def test_a_formula_without_a_stored_result_is_an_error(sheet, run_failing_command, get_arguments):
    sheet["B4"] = "=B3"
    assert "Sheet!B4 has no stored result" in run_failing_command(*get_arguments(sheet))


@pytest.mark.parametrize(("stored_result", "expected"), [("المدارس", "مَدْرَسَة"), ("", None)])
def test_a_formulas_stored_result_is_read(sheet, add_column, stored_result, expected):
    sheet["B4"] = 12345
    replacement = b't="n"><v>12345</v>', f't="str"><f>B3</f><v>{stored_result}</v>'.encode()
    assert add_column(sheet, [replacement])["C4"].value == expected


@pytest.mark.parametrize(
    ("replacement", "cause"),
    [
        ((b"PLACEHOLDER", b"a " * 2_000_000), "limit of 32,767 characters"),
        ((b'<row r="4"', b'<row r="2000000000"'), "row 2000000000 is beyond"),
    ],
    ids=["huge cell", "huge row number"],
)
def test_excels_own_limits_are_enforced(sheet, run_failing_command, get_arguments, replacement, cause):
    assert cause in run_failing_command(*get_arguments(sheet, [replacement]))
