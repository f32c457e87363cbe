import numpy as np
import pytest
from sklearn.metrics import f1_score, precision_score, recall_score

from pipeline.evaluation.classifiers import as_vectors, has_chain
from pipeline.evaluation.measures import agreement, client_folds, paired_bootstrap


@pytest.fixture
def trial():
    random = np.random.default_rng(0)
    truth = random.random(300) < 0.3
    ours, theirs = (truth ^ (random.random(300) < errors) for errors in (0.08, 0.12))
    return truth, ours, theirs, np.arange(300) // 5


def test_agreement_matches_scikit_learn(trial):
    expected = [score(*trial[:2]) for score in (f1_score, precision_score, recall_score)]
    assert list(agreement(*trial[:2]).model_dump().values()) == pytest.approx(expected)


def test_a_client_stays_in_one_fold_and_a_rare_label_reaches_every_fold():
    client, labels = np.arange(500) // 5 * 3, np.isin(np.arange(500), [0, 7, 90, 200, 499])
    fold = client_folds(client, labels, 5, seed=0)
    assert len(set(zip(client, fold, strict=True))) == 100
    assert np.bincount(fold).tolist() == [100] * 5
    assert sorted(fold[labels]) == [0, 1, 2, 3, 4]


def test_the_bootstrap_matches_drawing_clients_one_by_one(trial):
    truth, ours, theirs, _ = trial
    draws = np.arange(300).reshape(60, 5)[np.random.default_rng(1).integers(60, size=(4000, 60))]
    leads = np.array(
        [agreement(truth[at], ours[at]).f1 - agreement(truth[at], theirs[at]).f1 for at in draws]
    )
    result = paired_bootstrap(*trial, seed=0)
    assert result.resamples == 200_000
    assert result.p == pytest.approx((leads >= 2 * result.lead).mean(), abs=0.02)
    assert result.interval == pytest.approx(np.percentile(leads, [2.5, 97.5]), abs=0.01)


def test_equal_classifiers_show_no_lead(trial):
    truth, ours, _, client = trial
    result = paired_bootstrap(truth, ours, ours, client, seed=0)
    assert (result.lead, result.p) == (0, 1)


def test_a_chain_runs_either_way_and_a_vector_is_in_date_order():
    images = np.zeros((3, 7, 40, 3), np.float32)
    images[0, 4:, 1] = images[1, 2, 37:] = images[2, 5:, 0] = images[2, 0, 1] = 1
    assert has_chain(images[..., 0] > 0).tolist() == [True, True, False]
    assert np.flatnonzero(as_vectors(images)[2]).tolist() == [5, 6, 7]
