"""What a link shows in a chat, which runs no script."""

from urllib.parse import urlsplit

from bs4 import BeautifulSoup

from components.views.catalog import VIEWS


def head(client, address, **headers):
    page = BeautifulSoup(client.get(address, headers=headers).text, "html.parser")
    tags = {one.get("property") or one.get("name"): one.get("content") for one in page("meta")}
    return tags | {"title": page.title.text}


def test_each_view_has_its_own_title_description_and_picture(client):
    heads = {name: head(client, f"/{name}") for name in VIEWS}
    pictures = set()
    for name, tags in heads.items():
        assert tags["og:title"] == VIEWS[name].question and VIEWS[name].question in tags["title"]
        assert tags["description"] == tags["og:description"] and "](" not in tags["description"]
        picture = client.get(urlsplit(tags["og:image"]).path)
        assert picture.mimetype == "image/jpeg" and 10_000 < len(picture.data) < 200_000
        pictures.add(picture.data)
    assert len(pictures) == len({tags["description"] for tags in heads.values()}) == len(VIEWS)
    assert client.get("/previews/nothing.jpg").status_code == 404


def test_the_picture_has_the_address_that_the_visitor_used(client):
    tags = head(client, "/weights", **{"Host": "lab.example", "X-Forwarded-Proto": "https"})
    assert tags["og:image"] == "https://lab.example/previews/weights.jpg"


def test_a_lessons_link_gives_no_prediction_away(client):
    tags, own = head(client, "/weights?lesson=tour&step=9"), head(client, "/weights")
    assert all(tags[key] != own[key] for key in ("title", "og:title", "description", "og:image"))
