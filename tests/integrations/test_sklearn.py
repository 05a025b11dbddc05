import pickle

import numpy as np
import pytest

import madkhal
from madkhal.errors import MadkhalError

TEXTS = ["الطلاب في مدارسهم", "أسعار النفط", "مدرسة الطالب", "سعر للنفط"] * 2
LABELS = [0, 1] * 4


@pytest.fixture
def integration(import_library):
    import_library("sklearn")
    return import_library("madkhal.integrations.sklearn")


@pytest.fixture(params=["transformer__output", "tfidfvectorizer__analyzer__output"])
def pipeline_and_option(integration, request):
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.naive_bayes import MultinomialNB
    from sklearn.pipeline import make_pipeline

    lemmatizer = madkhal.Lemmatizer(overrides={"البترول": "نَفْط"})
    if request.param.startswith("transformer"):
        steps = [integration.Transformer(lemmatizer=lemmatizer), TfidfVectorizer()]
    else:
        steps = [TfidfVectorizer(analyzer=integration.Analyzer(lemmatizer=lemmatizer))]
    return make_pipeline(*steps, MultinomialNB()), request.param


def test_a_grid_searches_in_processes_and_the_best_estimator_pickles(pipeline_and_option):
    from sklearn.model_selection import GridSearchCV

    pipeline, option = pipeline_and_option
    grid = GridSearchCV(pipeline, {option: ["lemmas", "terms"]}, cv=2, n_jobs=2, error_score="raise")
    assert grid.fit(TEXTS, LABELS).cv_results_["mean_test_score"].tolist() == [1, 1]
    restored = pickle.loads(pickle.dumps(grid.best_estimator_))
    assert restored.predict(["بالمدارس", "البترول"]).tolist() == [0, 1]
    assert list(restored[-2].get_feature_names_out()) == ["سعر", "طالب", "في", "مدرسة", "نفط"]


def test_a_clone_has_its_own_options_and_the_same_model(integration):
    from sklearn.base import clone

    original = integration.Transformer("stems", lemmatizer=madkhal.get_default_lemmatizer())
    copy = clone(original).set_params(output="lemmas", vowels=True)
    assert copy.lemmatizer is original.lemmatizer
    assert [*original.transform(["بالمدارس"]), *copy.transform(["بالمدارس"])] == ["مدارس", "مَدْرَسَة"]


def test_the_analyzer_drops_punctuation_alone(integration):
    assert integration.Analyzer()("«المدارس»، OPEC 12 😀 ...؟") == ["مدرسة", "opec", "12", "😀"]


def test_the_transformer_takes_any_one_column(integration, import_library):
    pd = import_library("pandas")
    pl = import_library("polars")
    cells = ["المدارس", None]
    frames = pd.DataFrame({"text": cells}, dtype="string"), pl.DataFrame({"text": cells})
    for rows in cells, iter(cells), np.array(cells)[:, None], *frames, *(f["text"] for f in frames):
        assert integration.Transformer().fit_transform(rows).tolist() == ["مدرسة", ""]


def test_the_transformer_works_in_a_column_transformer(integration, import_library):
    from sklearn.compose import ColumnTransformer
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.pipeline import make_pipeline

    frame = import_library("pandas").DataFrame({"text": ["المدارس", "مدرستنا"], "stars": [1, 5]})
    steps = [("words", make_pipeline(integration.Transformer(), CountVectorizer()), "text")]
    columns = ColumnTransformer(steps, remainder="passthrough")
    assert columns.fit_transform(frame).tolist() == [[1, 1], [1, 5]]
    assert list(columns.get_feature_names_out()) == ["words__مدرسة", "remainder__stars"]


def test_errors_name_their_cause(integration):
    with pytest.raises(TypeError, match="put it in a list"):
        integration.Transformer().transform("كتاب")
    with pytest.raises(MadkhalError, match="select the column"):
        integration.Transformer().transform(np.array([["كتاب", "قلم"]]))
    with pytest.raises(MadkhalError, match="not 'roots'"):
        integration.Transformer("roots").fit(TEXTS)


def test_the_docs(integration, run_page):
    run_page("integrations.md", "scikit-learn")


@pytest.mark.parametrize("container", ["pandas", "polars"])
def test_data_frame_output_does_not_reach_a_vectorizer(integration, import_library, container):
    from sklearn import config_context
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.pipeline import make_pipeline

    import_library(container)
    with config_context(transform_output=container):
        transformer = integration.Transformer().set_output(transform=container)
        assert make_pipeline(transformer, CountVectorizer()).fit_transform(TEXTS).shape == (8, 5)
