import pytest

from engine import Knowledge, Store

FILMS = """
Inception|directed_by|Christopher Nolan; Inception|starred_actors|Tom Hardy; Inception|release_year|2010
Inception|has_genre|Thriller; Dunkirk|directed_by|Christopher Nolan; Dunkirk|starred_actors|Tom Hardy
Dunkirk|starred_actors|Mark Rylance; Titanic|directed_by|James Cameron; Titanic|release_year|1997
Titanic|starred_actors|Kate Winslet; Avatar|directed_by|James Cameron; Christopher Nolan|born in|London
Mark Rylance|born in|Ashford; London|capital of|UK; Paris|capital of|France; Berlin|capital of|Germany
盗梦空间|导演|克里斯托弗·诺兰; 盗梦空间|上映时间|2010年; 泰坦尼克号|导演|詹姆斯·卡梅隆
克里斯托弗·诺兰|出生地|伦敦
"""


@pytest.fixture
def store_of():
    stores = []

    def build(text=""):
        stores.append(store := Store(":memory:"))
        store.add(fact.strip().split("|") for fact in text.replace("\n", ";").split(";") if fact.strip())
        return store

    yield build
    for store in stores:
        store.close()


@pytest.fixture
def films(store_of):
    return store_of(FILMS)


@pytest.fixture
def ann(films):
    return Knowledge(films, user="ann")
