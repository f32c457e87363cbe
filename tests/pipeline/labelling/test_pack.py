import numpy as np
import pandas as pd
import pytest

from pipeline.core.errors import InputError
from pipeline.labelling.clusters import cluster_heatmaps
from pipeline.labelling.label_file import read_labels
from pipeline.labelling.pack import MEMBERS, SHEET, write_pack
from pipeline.patterns.labels import is_tetris


def test_an_unedited_file_labels_every_heatmap_as_the_rule_does(book, label_file):
    labels = read_labels(label_file)
    assert labels.labelled.all()
    assert np.array_equal(labels.tetris, is_tetris(labels.members.images[..., 0] > 0))
    assert sorted(map(bytes, labels.members.images)) == sorted(map(bytes, book[0]))
    assert sorted(np.bincount(labels.members.client)) == sorted(pd.Series(book[1]).value_counts())


def test_the_sheet_shows_every_cluster_and_names_no_client(label_file):
    sheet = label_file.with_name(SHEET).read_text(encoding="utf-8")
    assert sheet.count('alt="Mean"') == len(pd.read_csv(label_file)) == 12
    assert "CLIENT-" not in sheet + label_file.read_text()
    assert sheet.count("src=") == sheet.count('src="data:')


def test_like_shapes_share_a_cluster_wherever_they_lie():
    images = np.zeros((4, 7, 40, 3), np.float32)
    images[0, 1, :20] = images[1, 5, 20:] = images[2, 0, 0] = images[3, 6, 9] = 1
    assert cluster_heatmaps(images).tolist() == [2, 2, 1, 1]


def test_edits_are_never_overwritten(book, label_file):
    label_file.write_text("edited")
    with pytest.raises(InputError, match="another folder"):
        write_pack(*book, label_file.parent)
    assert label_file.read_text() == "edited"


def test_a_tiny_book_is_refused(book, tmp_path):
    with pytest.raises(InputError, match="10 clients"):
        write_pack(book[0][:20], book[1][:20], tmp_path)


@pytest.mark.parametrize(
    "text",
    [
        "cluster,label\n1,Tetris\n2,Non-Tetris\n3,\n",
        "\ufeffCluster;Label;Note\r\n2;NO;a, b\r\n;;\r\n1; yes \r\n3;;\r\n",
        "sep=;\nOur labels\n\nLABEL;CLUSTER\nTRUE;1,0\nnot tetris;2\n",
        "cluster\trule-made label\tlabel\n1\tNon-Tetris\t1\n2\tTetris\t0\n2\tTetris\tnon–tetris\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_label_file_reads_the_same_however_it_is_saved(label_file, text, encoding):
    label_file.write_bytes((text if encoding == "utf-8" else text.lstrip("\ufeff")).encode(encoding))
    assert read_labels(label_file).verdicts == {1: True, 2: False}


def test_a_label_file_may_be_saved_as_a_workbook(label_file):
    workbook = label_file.with_suffix(".xlsx")
    pd.read_csv(label_file).to_excel(workbook, index=False)
    assert read_labels(workbook).verdicts == read_labels(label_file).verdicts


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cluster,label\n1,yes\n2,maybe\n", "Line 3 .* “maybe”"),
        ("cluster,label\n1,yes\n2,-1\n", "Line 3 .* “-1”"),
        ("cluster,label\n13,yes\n", "from 1 to 12"),
        ("cluster,label\n1,yes\n1,no\n", "again, and differently"),
        ("cluster,heatmaps,label\n1,99999,yes\n", "written together"),
        ("cluster,label\n1,yes\n2,\n", "one labelled Non-Tetris"),
        ("group,verdict\n1,yes\n", "columns cluster and label"),
        ("", "empty"),
    ],
)
def test_a_faulty_label_file_names_the_cause(label_file, text, message):
    label_file.write_text(text)
    with pytest.raises(InputError, match=message):
        read_labels(label_file)


def test_a_damaged_or_missing_members_file_is_named(label_file):
    members = label_file.with_name(MEMBERS)
    members.write_bytes(members.read_bytes()[:500])
    with pytest.raises(InputError, match="damaged"):
        read_labels(label_file)
    members.unlink()
    with pytest.raises(InputError, match="missing"):
        read_labels(label_file)
