import json
import re

from tests.editing import plain


def bring(app, content, name="data.csv"):
    return app.file_uploader[0].set_value((name, content, "text/csv")).run()


def upload(app, content, name="data.csv"):
    """Bring a file, and accept the response if one is proposed."""
    proposed = [button for button in bring(app, content, name).button if button.key == "explain"]
    return proposed[0].click().run() if proposed else app


def widget(app, name):
    """The widget for this value. A change from elsewhere gives its key a suffix."""
    (found,) = (
        each
        for each in app.main
        if re.fullmatch(re.escape(name) + "( [0-9a-f]{32})?", str(getattr(each, "key", "")))
        and hasattr(each, "set_value")
    )
    return found


def choose(app, name, value):
    return widget(app, name).set_value(value).run()


def show(app, tab):
    app.query_params["tab"] = tab
    return app.run()


def address(app):
    return {name: "".join(value) for name, value in app.query_params.items()}


def said(app):
    """The page's questions, sentences and messages."""
    boxes = [*app.markdown, *app.info, *app.warning, *app.error]
    texts = [plain(each.proto.body) for each in app.get("html")] + [each.value for each in boxes]
    return " ".join(texts).replace("\\", "")


def notes(source):
    """The HTML under the chart, of an AppTest's page or of a Visitor's."""
    if hasattr(source, "picture"):
        return source.picture.notes
    places = [json.loads(each.proto.bytes) for each in source.get("bidi_component")]
    return "".join(
        each["data"]["picture"]["notes"] for each in places if each["place"] == "picture"
    )


def table(source, name):
    body = re.search(f'(?s)aria-label="{re.escape(name)}".*?</table>', notes(source))[0]
    rows = re.findall("(?s)<tr>(.*?)</tr>", body)
    return [
        [plain(cell) for cell in re.findall("(?s)<t[dh] [^>]*>(.*?)</t[dh]>", row)] for row in rows
    ]


def estimate(source, category, term):
    return {tuple(row[:2]): row[2] for row in table(source, "Coefficients")}[category, term]
