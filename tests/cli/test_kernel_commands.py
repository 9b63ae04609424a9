"""daxpy, reduce and transpose, against NumPy."""

import math
import os

import numpy as np
import pytest

SLAB_BYTES = 32 << 20
TYPES = ["?", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f2", "f4", "f8"]
OLD_OUTPUT = b"what was here before"


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    """Also removes the arrays afterwards, since pytest would keep them and some are large."""
    monkeypatch.chdir(tmp_path)
    yield
    for path in tmp_path.glob("*.npy"):
        path.unlink()


def sample(dtype, shape, seed=0):
    """Random values; integers span their type's whole range."""
    random, dtype = np.random.default_rng(seed), np.dtype(dtype)
    if dtype.kind == "f":
        return (random.random(shape) - 0.25).astype(dtype)
    if dtype.kind == "b":
        return random.random(shape) < 0.5
    limits = np.iinfo(dtype)
    return random.integers(limits.min, limits.max, shape, dtype, endpoint=True)


def assert_same(got, want):
    assert (got.dtype, got.shape) == (want.dtype, want.shape)
    assert np.array_equal(np.frombuffer(got.tobytes(), "u1"), np.frombuffer(want.tobytes(), "u1"))


def daxpy(lockstep, a, x, y):
    np.save("x.npy", x)
    np.save("y.npy", y)
    assert lockstep("daxpy", "-a", a, "x.npy", "y.npy", "-o", "z.npy").stdout == ""
    return np.load("z.npy")


def reduce(lockstep, op, x):
    np.save("x.npy", x)
    return lockstep("reduce", "--op", op, "x.npy").stdout


def transpose(lockstep, matrix):
    np.save("m.npy", matrix)
    lockstep("transpose", "m.npy", "-o", "t.npy")
    return np.load("t.npy")


@pytest.mark.parametrize("n", [0, 1, 10007, SLAB_BYTES // 8 - 1, SLAB_BYTES // 8 + 1, 17_000_000])
def test_daxpy_matches_bit_for_bit(lockstep, need, n):
    need("float64")
    x, y = sample("f8", n, 1), sample("f8", n, 2)
    assert_same(daxpy(lockstep, -0.1, x, y), -0.1 * x + y)


@pytest.mark.parametrize("x_type, y_type", list(zip(TYPES[::2], TYPES[1::2])))
def test_daxpy_widens_every_type(lockstep, need, x_type, y_type):
    need("float64")
    x, y = sample(x_type, 5003, 1), sample(y_type, 5003, 2)
    assert_same(daxpy(lockstep, 3, x, y), 3 * x.astype("f8") + y.astype("f8"))


def test_daxpy_widens_every_half_float(lockstep, need):
    need("float64")
    x = np.arange(1 << 16, dtype="u2").view("f2")
    np.testing.assert_array_equal(daxpy(lockstep, 1, x, np.zeros(x.size)), x.astype("f8"))


@pytest.mark.parametrize("x_shape, y_shape", [
    ((), (1,)), ((1, 5), (5, 1)), ((2, 3), (6,)), ((2, 1, 3, 2, 1, 2, 2, 3),) * 2])
def test_daxpy_gives_the_shape_of_x(lockstep, need, x_shape, y_shape):
    need("float64")
    x = np.array(sample("f8", math.prod(x_shape), 1).reshape(x_shape), order="F")
    y = sample("f8", y_shape, 2)
    assert_same(daxpy(lockstep, 2, x, y), np.asarray(2 * x + y.reshape(x_shape)))


def test_daxpy_on_text_and_in_place(lockstep, need):
    need("float64")
    lockstep.write("x.csv", "1,2,3\n")
    y = lockstep.write("y.txt", "10\n20\n30\n")
    arguments = ["daxpy", "-a", "0.5", "x.csv", "y.txt", "-o"]
    assert lockstep(*arguments, "-").stdout == "10.5\n21.0\n31.5\n"
    assert lockstep.json(*arguments, "y.txt")["output"] == {
        "file": "y.txt", "type": "f64", "shape": [3]}
    assert y.read_text() == "10.5\n21.0\n31.5\n"


def test_a_device_without_doubles_refuses_them(lockstep, device):
    if device["features"]["float64"]:
        pytest.skip(f"{device['name']} has float64")
    np.save("x.npy", np.ones(3, "f4"))
    np.save("d.npy", np.ones(3, "f8"))
    named = ["--device", device["name"]]
    check_refusal(lockstep, ["daxpy", "-a", 1, "x.npy", "x.npy", "-o", "z.npy", *named],
                  ["float64"], status=3)
    check_refusal(lockstep, ["reduce", "d.npy", *named], ["float64"], status=3)


@pytest.mark.parametrize("dtype", TYPES)
def test_reduce_takes_every_type(lockstep, need, dtype):
    if dtype == "f8":
        need("float64")
    x = sample(dtype, 10007)
    if dtype in ("i8", "u8"):
        x >>= 14  # so that the sum fits
    total, least, greatest = (reduce(lockstep, op, x) for op in ["sum", "min", "max"])
    if x.dtype.kind == "f":
        parse = np.float64 if dtype == "f8" else np.float32
        assert float(total) == pytest.approx(math.fsum(x), rel=8 * np.finfo(parse).eps)
        assert (parse(least), parse(greatest)) == (x.min(), x.max())
    else:
        assert [total, least, greatest] == [f"{int(v)}\n" for v in [x.sum(), x.min(), x.max()]]


@pytest.mark.parametrize("dtype, values", [
    ("i8", [2**63 - 1, 1]), ("i8", [-2**63, -1]), ("i8", [2**62] * 4), ("u8", [2**64 - 1, 1]),
    ("i8", [2**63 - 1, 5, -6]), ("i8", [-2**63 + 1, -1]), ("u8", [2**63, 2**63 - 1])])
def test_an_integer_sum_is_exact_or_refused(lockstep, dtype, values):
    np.save("x.npy", np.array(values, dtype))
    if np.iinfo(dtype).min <= sum(values) <= np.iinfo(dtype).max:
        assert int(lockstep("reduce", "x.npy").stdout) == sum(values)
    else:
        assert f"the sum is about {sum(values):.6g}" in lockstep("reduce", "x.npy", status=2).stderr


@pytest.mark.parametrize("n", [0, 1, SLAB_BYTES // 4 - 1, SLAB_BYTES // 4, SLAB_BYTES // 4 + 1])
def test_reduce_counts_each_element_once(lockstep, n):
    x = sample("i4", n)
    assert int(reduce(lockstep, "sum", x)) == x.sum(dtype="i8")


def test_reduce_sees_the_last_slab(lockstep):
    x = np.ones(SLAB_BYTES // 4 + 1, "f4")
    x[-1] = 0.5
    assert reduce(lockstep, "min", x) == "0.5\n"
    x[-1] = np.nan
    assert reduce(lockstep, "max", x) == "nan\n"


def test_a_long_float_sum_is_accurate(lockstep):
    x = np.full(1 << 25, 0.1, "f4")
    assert float(reduce(lockstep, "sum", x)) == pytest.approx(float(x[0]) * x.size, rel=1e-6)


def test_a_sum_of_17_million_doubles_is_accurate_and_repeatable(lockstep, need):
    need("float64")
    x = sample("f8", 17_000_000)
    printed = reduce(lockstep, "sum", x)
    assert float(printed) == pytest.approx(float(x.sum(dtype=np.longdouble)), rel=1e-14)
    assert lockstep("reduce", "x.npy").stdout == printed


def test_reduce_as_json(lockstep, device):
    lockstep.write("x.txt", "1 2 4\n")
    document = lockstep.json("reduce", "x.txt")
    assert document.pop("device")["name"] == device["name"]
    assert document == {"format": 1, "op": "sum", "count": 3, "type": "i64", "result": 7}
    np.save("x.npy", np.array([2**64 - 1], "u8"))
    assert lockstep.json("reduce", "x.npy")["result"] == str(2**64 - 1)


@pytest.mark.parametrize("dtype", TYPES)
def test_transpose_keeps_the_type(lockstep, dtype):
    matrix = sample(dtype, (37, 101))
    assert_same(transpose(lockstep, matrix), matrix.T)


@pytest.mark.parametrize("dtype, shape", [
    ("f4", ()), ("f4", (7,)), ("f4", (0,)), ("f4", (5, 0)), ("f4", (0, 2**50)), ("f4", (7, 1)),
    ("i8", (2047, 2049)), ("i8", (2049, 2048)),  # either side of one slab
    ("u2", (257, 32771)),  # blocks in both directions
    ("i8", (3, 1398107)), ("i8", (1398107, 3))])
def test_transpose_takes_any_shape(lockstep, dtype, shape):
    matrix = sample(dtype, math.prod(shape)).reshape(shape)
    assert_same(transpose(lockstep, matrix), np.atleast_2d(matrix).T)


def test_transpose_in_place_and_to_standard_output(lockstep):
    path = lockstep.write("m.csv", "1\n2\n3\n")
    assert lockstep("transpose", "m.csv", "-o", "-").stdout == "1 2 3\n"
    assert lockstep.json("transpose", "m.csv", "-o", "m.csv")["output"]["shape"] == [1, 3]
    assert path.read_text() == "1,2,3\n"


def check_refusal(lockstep, arguments, words, status=2, env=None):
    """The command must say why, and leave the folder as it was."""
    (lockstep.folder / "z.npy").write_bytes(OLD_OUTPUT)
    before = sorted(os.listdir())
    done = lockstep(*arguments, status=status, env=env)
    assert all(word in done.stderr for word in words), done.stderr
    assert done.stdout == ""
    assert lockstep.json(*arguments, status=status, env=env)["error"]["message"]
    assert (lockstep.folder / "z.npy").read_bytes() == OLD_OUTPUT
    assert sorted(os.listdir()) == before


@pytest.mark.parametrize("line, words", [
    ("daxpy -a 2 x.npy gone.npy -o z.npy", ["gone.npy: error", "No such file"]),
    ("daxpy -a 2 x.npy wide.npy -o z.npy", ["x.npy has 5 elements", "wide.npy has 6"]),
    ("daxpy -a 2 wide.npy tall.npy -o z.npy", ["(2, 3)", "(3, 2)"]),
    ("daxpy -a 2 cut.npy x.npy -o z.npy", ["cut.npy: error", "promises 40 bytes", "33 were found"]),
    ("daxpy x.npy x.npy -o z.npy", ["-a NUMBER"]),
    ("daxpy -a 1,5 x.npy x.npy -o z.npy", ["not '1,5'"]),
    ("daxpy -a 2 x.npy x.npy", ["-o FILE"]),
    ("reduce --op mean x.npy", ["'mean'", "sum, min, max"]),
    ("reduce --op min empty.npy", ["empty.npy: error", "no min"]),
    ("reduce x.npz", ["'.npz'", ".npy"]),
    ("transpose cube.npy -o z.npy", ["cube.npy: error", "(2, 2, 2)"]),
    ("transpose x.npy -o z.png", ["z.png: error", "'.png'"]),
    ("transpose x.npy -o gone/z.npy", ["gone/z.npy: error", "No such file"]),
])
def test_bad_input_is_refused_before_a_device_is_needed(lockstep, line, words):
    shapes = {"x": 5, "cut": 5, "wide": (2, 3), "tall": (3, 2), "cube": (2, 2, 2), "empty": 0}
    for name, shape in shapes.items():
        np.save(name, np.ones(shape))
    os.truncate("cut.npy", os.path.getsize("cut.npy") - 7)
    check_refusal(lockstep, line.split(), words, env={"LOCKSTEP_DEVICE": "no such device"})


def test_a_device_that_is_not_there(lockstep, device):
    np.save("x.npy", np.ones(3))
    check_refusal(lockstep, ["transpose", "x.npy", "-o", "z.npy", "--device", "abacus"],
                  ["'abacus'", device["name"]])


def test_json_and_the_array_cannot_share_standard_output(lockstep):
    np.save("x.npy", np.ones(3))
    assert "-o -" in lockstep.json("transpose", "x.npy", "-o", "-", status=2)["error"]["message"]


@pytest.mark.parametrize("name, n", [("full.npy", 3), ("full.npy", 9000), ("full.csv", 9000)])
def test_a_full_disk(lockstep, name, n):
    if not os.path.exists("/dev/full"):
        pytest.skip("this system has no /dev/full")
    os.symlink("/dev/full", name)
    np.save("x.npy", np.ones(n))
    check_refusal(lockstep, ["transpose", "x.npy", "-o", name], [f"{name}: error", "No space left"])
