"""The forms of array files, seen through `transpose`, which changes neither values nor type."""
# One device is enough, since reading files involves none.

import io
import struct

import numpy as np
import pytest

INTEGERS = np.array([[1, -2, 3], [4, 5, 6]])
REALS = np.array([[1.5, -2, 3], [4, 0.25, 6e3]])


def read(lockstep, name, content):
    """What the program takes a file to hold, and what it said about it."""
    (lockstep.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    done = lockstep("transpose", name, "-o", "out.npy", validate=False)
    return np.load(lockstep.folder / "out.npy").T, done.stderr


def refusal(lockstep, name, content):
    (lockstep.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return lockstep("transpose", name, "-o", "out.npy", status=2).stderr


def assert_same(got, want):
    assert (got.dtype, got.shape) == (want.dtype, want.shape)
    np.testing.assert_array_equal(got, want)


def npy(array, version=None):
    file = io.BytesIO()
    np.lib.format.write_array(file, array, version)
    return file.getvalue()


def npy_with_header(descr="'<f8'", order="False", shape="(1,)"):
    header = f"{{'descr': {descr}, 'fortran_order': {order}, 'shape': {shape}}}".encode()
    return b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header + struct.pack("<d", 2.5)


@pytest.mark.parametrize("dtype, order, version", [
    ("<f8", "F", (1, 0)), (">f8", "C", (2, 0)), (">f4", "F", (3, 0)), (">f2", "C", (1, 0)),
    (">i2", "F", (1, 0)), (">u8", "C", (1, 0))])
def test_npy_orders_and_versions(lockstep, dtype, order, version):
    array = np.arange(71 * 67).reshape(71, 67).astype(dtype, order=order)
    got, said = read(lockstep, "a.NPY", npy(array, version))
    assert_same(got, array.astype(dtype[1:]))
    assert said == ""


def test_npy_from_python_2(lockstep):
    assert read(lockstep, "a.npy", npy_with_header(shape="(1L, 1L)"))[0].tolist() == [[2.5]]


@pytest.mark.parametrize("words, content", {
    "complex numbers (dtype <c16)": npy(np.ones(2, complex)),
    "strings (dtype <U2)": npy(np.array(["ab"])),
    "dates": npy(np.array(["2020"], "M8[Y]")),
    "Python objects": npy(np.array([None])),
    "records": npy(np.zeros(2, [("a", "f4")])),
    "more than 8 dimensions": npy(np.ones((1,) * 9)),
    "too large": npy_with_header(shape=f"({2**40}, {2**40})"),
    "promises 8000000000000 bytes": npy_with_header(order="True", shape="(1000000, 1000000)"),
    "expected a shape": npy_with_header(shape="(-1,)"),
    "expected True or False": npy_with_header(order="0"),
    "header needs 128 bytes, and 50 were found": npy(REALS)[:50],
    "176 bytes follow the array": 2 * npy(REALS),
    "and 0 were found": b"",
    "version 4": b"\x93NUMPY\4\0" + bytes(64),
    "claims 4294967295 bytes": b"\x93NUMPY\2\0\xff\xff\xff\xff",
    "not a .npy file": b"1 2 3\n",
}.items(), ids=lambda value: value if isinstance(value, str) else "")
def test_bad_npy(lockstep, words, content):
    said = refusal(lockstep, "a.npy", content)
    assert said.startswith("a.npy: error: ") and words in said


@pytest.mark.parametrize("name, text, want", [
    ("a", "  1  -2 3 \n\t4 +5    6", INTEGERS),
    ("a.TSV", "1\t-2\t3\t\r\n4\t5\t6\t\r\n", INTEGERS),
    ("a.dat", "# it's 5\" wide, or; so\r1 \u22122 3 # first\r\r4 5 6\r", INTEGERS),
    ("a.csv", '\ufeff"1","-2"," 3\u00a0"\n,,\n4, 5,\t6,,\n\n', INTEGERS),
    ("a.csv", ",1,-2,3\n,4,5,6\n", INTEGERS),
    ("a.csv", "1,5;-2;3\n;;\n4;0,250;6,0E+03\n", REALS),
    ("a.csv", "1.5;-2;3\n4;.25;6e3\n", REALS),
    ("a.csv", '"1,5",-2,3\n4,"0,25",6000\n', REALS),
    ("a.txt", '"1,5" -2 3\n4 "0,25" 6000\n', REALS),
    ("a.txt", "1,5\t-2\t3\n4\t0,25\t6000\n", REALS),
    ("a.csv", "1,234;\n2,5\n", np.array([[1.234], [2.5]])),
    ("a.csv", "1,234\n2,5\n", np.array([[1, 234], [2, 5]])),
    ("a.csv", "01,02\n10,11\n", np.array([[1, 2], [10, 11]])),
    ("a.txt", "NaN -inf Infinity\n", np.array([[np.nan, -np.inf, np.inf]])),
    ("a.txt", "9007199254740993", np.array([[2**53 + 1]])),
    ("a.txt", "1 100000000000000000000", np.array([[1, 1e20]])),
])
def test_text_forms(lockstep, name, text, want):
    got, said = read(lockstep, name, text)
    assert_same(got, want)
    assert said == ""


@pytest.mark.parametrize("text, skipped, start", [
    ("x,\u03b21,information\n1,-2,3\n4,5,6\n", "1 line", 2),
    ("Run 7; all, told\n\nx y z\n1 -2 3\n4 5 6\n", "2 lines", 4),
    ('sep=;\nTitle;;\n;;\n"mass\n(kg)";"a ""b""";c\n1;-2;3\n4;5;6\n', "3 lines", 6),
    ("Exported,2024-01-05\n1,-2,3\n4,5,6\n", "1 line", 2),
])
def test_headings_get_one_warning(lockstep, text, skipped, start):
    got, said = read(lockstep, "a.csv", text)
    assert_same(got, INTEGERS)
    assert said.count("warning") == 1
    assert f"skipped {skipped} of text; the numbers start on line {start}" in said


@pytest.mark.parametrize("text", [
    "1\t2.125\n2\t3.000\n", "950\t2.5\n3.000\t4\n", "950,2\n3.000,4\n"])
def test_a_point_that_cannot_separate_thousands(lockstep, text):
    got, said = read(lockstep, "a.txt", text)
    assert 3 in got and said == ""


@pytest.mark.parametrize("cell", [
    "#SPILL!", "#ÜBERLAUF!", "#ДЕЛ/0!", "#Н/Д", "#N/A", "#NV", "#¿NOMBRE?", "#スピル!", "#Div/0!",
    "#GETTING_DATA", "#####", "Err:502", "Ошибка:502", "-1.#IND", "#Fehler", "#名称？",
    "#غ/م"])
def test_an_error_cell_is_an_error_wherever_it_is(lockstep, cell):
    for text, place in [("{}\n1\n", "1:1"), ("1\r\n{}\r\n3", "2:1"), ("1;2\n{};500\n", "2:1"),
                        ("1,{0}\n2,{0}\n", "1:3"), ("1 {0}\n2 {0}", "1:3"),
                        ('"{}"\t2\n3\t4', "1:1")]:
        said = refusal(lockstep, "a.csv", text.format(cell))
        assert said.startswith(f"a.csv:{place}: error: '{cell}'"), said


@pytest.mark.parametrize("text, place", [
    ("1;2\n#VALEUR !;500\n", "2:1"), ("#DIV/0 !\n1\n", "1:1"), ("1;2\n#NV;Text\n", "2:1"),
    ("x;y;z\n#NV;500;\n1;2;3\n", "2:1"), ("#NV;#NV\n\n#comment\n1;2\n", "1:1"),
    ("1,2\n#3,4\n", "2:1")])
def test_no_row_is_taken_for_a_comment(lockstep, text, place):
    said = refusal(lockstep, "a.csv", text)
    assert said.startswith(f"a.csv:{place}: error: '#") and "# and a space" in said, said


@pytest.mark.parametrize("text", [
    "#!/usr/bin/env gnuplot\n#комментарий\n#x y\n1 2 # OK!\n#",
    "########\n# Title\n########\n## Really?\n1,2\n",
    "#DATA\n#X,Y\n1,2# NB\n# 3,4\n"])
def test_comments_that_look_a_little_like_error_cells(lockstep, text):
    got, said = read(lockstep, "a.csv", text)
    assert got.ravel().tolist() == [1, 2] and said == ""


def test_a_sheet_from_excel_with_all_its_habits(lockstep):
    text = "\ufeffMessreihe März;;\r\n;;\r\nx;y;z\r\n1,5;-2;3\r\n;;\r\n4;0,25;6000\r\n;;\r\n"
    assert_same(read(lockstep, "Mappe 1.CSV", text)[0], REALS)


@pytest.mark.parametrize("dtype", ["?", "i1", "u1", "<i2", ">u2", ">i4", "<f2", ">f2", ">f4"])
def test_a_lab_widens_small_types_as_numpy_does(lockstep, dtype):
    bits = np.random.default_rng(0).bytes(24 * np.dtype(dtype).itemsize)
    array = np.arange(24) % 3 == 0 if dtype == "?" else np.frombuffer(bits, dtype)
    array = np.asfortranarray(array.reshape(2, 3, 4))
    (lockstep.folder / "in.Npy").write_bytes(npy(array))
    lockstep.write("lab.yaml", "buffers: {x: {file: in.Npy}}\npasses: []")
    lockstep("run", ".", "--save", "x=out.NPY", "--device", "sim", validate=False)
    assert_same(np.load(lockstep.folder / "out.NPY"), array.astype("f4" if "f" in dtype else "i4"))


@pytest.mark.parametrize("text", ['Report\n""\nvalue\n1\n2\n', "Run 7\n\n1\n2\n"])
def test_a_title_above_one_column(lockstep, text):
    assert read(lockstep, "a.csv", text)[0].tolist() == [[1], [2]]


def test_text_without_numbers_is_an_empty_array_and_a_warning(lockstep):
    got, said = read(lockstep, "a.txt", "# nothing\n")
    assert got.size == 0 and "warning: this file holds no numbers" in said


@pytest.mark.parametrize("text, place, words", [
    ("1O\n2\n", "1:1", "'1O'"),
    ("1,2,x\n4,5,6\n", "1:5", "'x'"),
    ("l,2,3\n4,5,6\n", "1:1", "'l' is not a number, but its line could be a row"),
    ("l,2\n\n4,5\n", "1:1", "'l'"),
    ("\u20131\n2\n", "1:1", "'\u20131'"),
    ("\uff11\n2\n", "1:1", "'\uff11'"),
    ("value\nabout 1.5\n2\n", "2:1", "'about'"),
    ('value\n""\n2\n', "2:1", "empty"),
    ("NA\n2\n", "1:1", "write nan"),
    ("1\n#N/A\n3\n", "2:1", "write nan"),
    ("1 2\r3  0x10\r", "2:4", "'0x10'"),
    ("1\n2\ntotal\n", "3:1", "'total'"),
    ("1e999\n", "1:1", "largest double"),
    ("a 1\nb 2\n", "2:1", "column of labels"),
    ("a,1\nb,2\n", "2:1", "column of labels"),
    (",a,b\n0,1.5,2.5\n", "2:1", "index=False"),
    ('"a" "b"\n"1" 1.5 2.5\n', "2:1", "row.names=FALSE"),
    ("only words\n", "1:1", "no row of numbers"),
    ("1,2,3\n4,5\n", "2:1", "2 numbers, but the row on line 1 has 3"),
    ("1,2,3\n4,,6\n", "2:3", "empty"),
    ("1,2,3\n4,5,\n", "2:5", "empty"),
    ("1\t2\n\t4\n", "2:1", "empty"),
    (",0,1\n0,5,6\n", "1:1", "empty"),
    ('1\n""\n3\n', "2:1", "empty"),
    ('7,"1,234.5"\n', "1:3", "'1,234.5'"),
    ("7;1 234\n", "1:3", "thousands"),
    ('7,"1,234"\n', "1:3", "thousands"),
    ("7;1.234\n", "1:3", "thousands"),
    ("7,5;1.234\n", "1:5", "mix decimal points and commas"),
    ("price\n1,5\n2,25\n", "2:1", "'1,5' could be one number or two"),
    ("950\t2\n3.000\t4\n", "2:1", "thousands"),
    ("950\n3.000\n", "2:1", "thousands"),
    ("1,2\n#REF!,TRUE\n", "2:1", "spreadsheet error"),
    ("l0\n11\n", "1:1", "typo"),
    ("0,1\n0.5,1.5\n2.0,3.5\n", "1:1", "names of the columns"),
    ("0.5,9007199254740993\n", "1:5", "would be rounded"),
    ("-1\n18446744073709551615\n", "2:1", "would be rounded"),
    ("1,500\n2,000\n", "1:1", "'1,500' could be one number or two"),
])
def test_doubtful_text_is_refused_with_place_and_fix(lockstep, text, place, words):
    said = refusal(lockstep, "a.csv", text)
    assert said.startswith(f"a.csv:{place}: error: ") and words in said and "hint: " in said, said


def test_text_must_be_utf8_and_within_the_limit(lockstep):
    assert "UTF-16" in refusal(lockstep, "a.txt", "1 2".encode("utf-16"))
    with open(lockstep.folder / "huge.txt", "wb") as file:
        file.truncate((512 << 20) + 1)
    assert "limit of 512 MiB" in lockstep("reduce", "huge.txt", status=2).stderr


@pytest.mark.parametrize("name, delimiter", [("a.txt", " "), ("a.csv", ","), ("a.tsv", "\t")])
def test_text_goes_both_ways_with_numpy(lockstep, name, delimiter):
    random = np.random.default_rng(0)
    array = random.standard_normal((40, 30)) * 10.0 ** random.integers(-300, 300, (40, 30))
    path = lockstep.folder / name
    np.savetxt(path, array, delimiter=delimiter, header="a, b", footer="end")
    lockstep("transpose", name, "-o", name, validate=False)
    assert_same(np.loadtxt(path, delimiter=delimiter), array.T)


@pytest.mark.parametrize("array, text", [
    (np.array([0.1, 2, 1e-45], "f4"), "0.1\n2.0\n1.4013e-45\n"),
    (np.array([2**64 - 1], "u8"), "18446744073709551615\n"),
    (np.array([True, False]), "1\n0\n")])
def test_types_as_text(lockstep, array, text):
    np.save(lockstep.folder / "a.npy", array)
    assert lockstep("transpose", "a.npy", "-o", "-", validate=False).stdout == text
