import numpy as np
import pytest
from PIL import Image

from samehand import corpus as corpus_module
from samehand.batch import in_parallel
from samehand.corpus import by_writer, read_corpora, read_corpus, read_ink
from samehand.errors import InputError
from samehand.simulation.synthetic import synthetic_page

CLEAN = "file\twriter\tcharacters\tfold\tpen\n007/a.png\t007\t1338\t3\tfelt\n008/b.png\t008\t\t1\t\n"


@pytest.fixture
def folder(tmp_path):
    for name in ("007/a.png", "008/b.png", "008/C.PNG", "008/Thumbs.db", "008/._b.png", ".trash/d.png"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    return tmp_path


def facts(folder):
    return [(page.name, page.writer, page.characters, page.fold, page.pen) for page in read_corpus(folder)]


def test_without_a_table_folders_are_writers_in_different_folds(folder):
    assert facts(folder) == [
        ("007/a.png", "007", None, 0, ""),
        ("008/C.PNG", "008", None, 1, ""),
        ("008/b.png", "008", None, 1, ""),
    ]


@pytest.mark.parametrize(
    "table",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace("\t", ";").replace("1338", "1.338").encode(),
        CLEAN.replace("\t", ",").replace("1338", '"1,338"').encode(),
        CLEAN.replace("1338", "1338.0").replace("\t00", "\t").encode(),
        CLEAN.replace("1338", "1.338E+03").encode(),
        CLEAN.upper().replace("/", "\\").encode(),
        CLEAN.replace("007/", "").replace("008/", "./008/").encode(),
        ("Our pages\t\t\n\n" + CLEAN.replace("\n", "\n\t\t\n")).encode(),
        CLEAN.replace(".png", "").encode(),
        (CLEAN + "Total\t\t1338\t\t\n").encode(),
        (CLEAN + "Summe:\t8\t1338\nMean\t\t669.5\t2.0\n\n* Counted on 1/2/2026 by Examiner A.\n").encode(),
        (CLEAN + CLEAN).encode(),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(folder, table):
    (folder / "pages.tsv").write_bytes(table)
    assert facts(folder) == [
        ("007/a.png", "007", 1338, 3, "felt"),
        ("008/C.PNG", "008", None, 1, ""),
        ("008/b.png", "008", None, 1, ""),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("writer", ["é", "Müller", "Søren", "Maë Nîbô"])
def test_accents_in_a_table_stay_as_typed(folder, writer, encoding):
    (folder / "pages.tsv").write_bytes(CLEAN.replace("\t007", f"\t{writer}").encode(encoding))
    assert facts(folder)[0] == ("007/a.png", writer, 1338, 3, "felt")


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (CLEAN.replace("1338", "many"), "line 2: characters.*'many'"),
        (CLEAN.replace("1338", "13.5"), "line 2: characters"),
        (CLEAN.replace("file", "scan"), "no header"),
        (CLEAN + "008/C.PNG\t008\t\t2\t\n", "two folds"),
        (CLEAN + "007/a.png\t007\t12\t3\tfelt\n", "line 4: line 2 says otherwise"),
        (CLEAN + "../other/a.png\t009\t\t\t\n", "line 4.*not a scan in a writer's folder"),
        (CLEAN + "lost.png\t\t\t\t\n", "line 4.*'lost.png' is not a scan"),
        (
            CLEAN + "008/C.PNG\tAnna\t\t\t\n" + "007/c.png\tBo\n007/d.png\n",
            "line 5.*'Bo'.*writer of 007/d.png",
        ),
        ("file\tcharacters\nfirst\t12\nsecond\t13\n", "line 2.*'first' is not a scan"),
    ],
)
def test_a_table_in_doubt_names_the_cause(folder, table, cause):
    (folder / "pages.tsv").write_text(table)
    with pytest.raises(InputError, match=cause):
        read_corpus(folder)


@pytest.mark.parametrize(
    "other", ["zoë m", "ZOË M", " Zoë  M ", "Zoë M.", "Ｚoë M\u200b", "Zoe\u0308\u00a0M"]
)
def test_one_writer_stays_one_however_the_name_is_typed(folder, other):
    table = f"file;writer;sitting\na.png;Zoë M;Day 1\nC.PNG;{other};day 1\nb.png;{other};DAY  1\n"
    (folder / "pages.csv").write_text(table, "utf-8")
    assert {(page.writer, page.fold, page.sitting) for page in read_corpus(folder)} == {("Zoë M", 0, "day 1")}


def test_a_misfiled_scan_joins_the_writer_of_another_folder(folder):
    (folder / "pages.csv").write_text("file,writer\nb.png,7\n")
    assert [page.writer for page in read_corpus(folder)] == ["007", "008", "007"]


def test_folders_that_differ_in_letter_case_alone_need_a_table(tmp_path):
    for name in "Anna/a.png", "anna/b.png":
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    if len(list(tmp_path.iterdir())) == 1:
        pytest.skip("this file system ignores letter case")
    with pytest.raises(InputError, match="Anna and anna may be one writer's"):
        read_corpus(tmp_path)
    (tmp_path / "pages.csv").write_text("file,writer\nb.png,Anna\n")
    assert [page.writer for page in read_corpus(tmp_path)] == ["Anna", "Anna"]


def test_a_batch_lists_a_missing_or_unreadable_scan_and_goes_on(folder):
    (folder / "pages.tsv").write_text(CLEAN + "009/gone.png\t009\t\t\t\n")
    Image.fromarray(synthetic_page(1, 0, characters=40).pixels).save(folder / "008/b.png", dpi=(300, 300))
    results = list(in_parallel(read_ink, read_corpus(folder), "Reading"))
    assert [isinstance(result, InputError) for result in results] == [True, True, False, True]
    assert "gone.png" in str(results[-1])


def test_kept_ink_is_the_same_ink_and_a_damaged_copy_is_found_again(folder, monkeypatch):
    sheets = [Image.fromarray(synthetic_page(1, seed, characters=60).pixels) for seed in (0, 1)]
    sheets[0].save(folder / "007/two.tif", save_all=True, append_images=sheets[1:], dpi=(300, 300))
    page, cache = read_corpus(folder)[1], folder / ".cache"
    first = read_ink(page, cache)
    assert first.characters.count == pytest.approx(120, rel=0.3)

    (kept,) = cache.iterdir()
    kept.write_bytes(kept.read_bytes()[:100])
    assert read_ink(page, cache).area == first.area

    monkeypatch.delattr(corpus_module, "read_page")
    again = read_ink(page, cache)
    assert np.array_equal(again.picture(), first.picture())
    assert np.array_equal(again.mask(), first.mask())
    assert (again.file, again.characters) == ("two.tif", first.characters)


def test_what_a_file_server_leaves_among_the_scans_is_no_page(tmp_path):
    for name in "w1/a.jpg", "w1/@eaDir/a.jpg/thumbnail.jpg", "__MACOSX/w1/a.jpg", "w2/day 2.jpg/b.jpg":
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).touch()
    assert [page.name for page in read_corpus(tmp_path)] == ["w1/a.jpg", "w2/day 2.jpg/b.jpg"]


def test_corpora_of_one_name_keep_their_writers_apart(tmp_path):
    folders = [tmp_path / lab / "pages" for lab in ("north", "south")]
    for folder in folders:
        (folder / "w1").mkdir(parents=True)
        (folder / "w1" / "a.png").touch()
    writers = by_writer(read_corpora([*folders, folders[0]]))
    assert [len(pages) for pages in writers.values()] == [1, 1]
